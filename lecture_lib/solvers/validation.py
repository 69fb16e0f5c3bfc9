"""Choose λ by K-fold cross-validation."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .folds import split
from .inputs import as_classes, as_data, as_lambdas, as_mix
from .linear_folds import LinearFolds
from .logistic_folds import LogisticFolds
from .progress import Progress
from .results import CrossValidation, report, report_edge
from .threads import one_thread


@one_thread
def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "lasso",
    lambdas: ArrayLike | None = None,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    *,
    mix: float = 0.5,
    logistic: bool = False,
    progress: Progress = True,
) -> CrossValidation:
    """The held-out error of "ridge", "lasso" or "elastic_net" at each λ: squared error, or log-loss.

    Pass X unscaled: each fold is standardised on its own training rows, and uses λ unchanged. So the
    chosen λ belongs to a fit on `standardize(X)`. The elastic net has λ₁ = mix·λ and λ₂ = (1 − mix)·λ.

    `folds` is a count, for rows shuffled by `seed`, or one label per row. If the best λ is at an end of
    the default grid, `.edge` and an EdgeWarning say so. Work that lasts over two seconds shows a bar,
    unless `progress` is False, or a function to call with (steps done, steps in all).
    """
    X, y = as_data(X, y)
    mixes = {"ridge": 0.0, "lasso": 1.0, "elastic_net": as_mix(mix)}
    if not isinstance(penalty, str) or penalty not in mixes:
        message = _("Unknown penalty {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=penalty, known=", ".join(mixes)))
    y = as_classes(y) if logistic else y
    parts = split(y, folds, seed, logistic)
    model = (LogisticFolds if logistic else LinearFolds)(X, y, parts)
    grid = model.default_grid(mixes[penalty]) if lambdas is None else as_lambdas(lambdas)
    losses, converged = model.losses(grid, mixes[penalty], progress)
    means = losses / np.array([[len(rows)] for rows in parts])
    se = means.std(axis=0, ddof=1) / np.sqrt(len(parts))
    result = CrossValidation(grid, losses.sum(axis=0) / len(y), se, converged)
    report(converged, isinstance(model, LogisticFolds) and model.separated)
    if lambdas is None:
        report_edge(result)
    return result
