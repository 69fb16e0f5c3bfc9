"""The pictures of notebook 08: bias and variance, cross-validation, and honest tests."""

from lecture_lib.scenes.choosing_lambda.folds import error_curve, fold_errors, validation
from lecture_lib.scenes.choosing_lambda.prior import recovered_prior
from lecture_lib.scenes.choosing_lambda.races import race, trial
from lecture_lib.scenes.choosing_lambda.tradeoff import bias_variance

__all__ = ["bias_variance", "error_curve", "fold_errors", "race", "recovered_prior", "trial", "validation"]
