"""Choose λ by K-fold cross-validation."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .columns import standardize
from .inputs import as_classes, as_count, as_data, as_lambdas, as_mix
from .linear import linear_grid, solve_grid
from .newton import logistic_grid, newton_grid
from .problem import compress
from .results import CrossValidation, log_loss, report, report_edge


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
    progress: bool | Callable[[int, int], object] = True,
) -> CrossValidation:
    """The held-out error of "ridge", "lasso" or "elastic_net" at each λ: squared error, or log-loss.

    Pass X unscaled: each fold is standardised on its own training rows, and uses λ unchanged. So the
    chosen λ belongs to a fit on `standardize(X)`. The elastic net has λ₁ = mix·λ and λ₂ = (1 − mix)·λ.

    `folds` is a count, for rows shuffled by `seed`, or one label per row. If the best λ is at an end of
    the default grid, `.edge` and an EdgeWarning say so. Work that lasts over two seconds shows a bar,
    unless `progress` is False, or a function to call with (steps done, steps in all).
    """
    X, y = as_data(X, y)
    mix = {"ridge": 0.0, "lasso": 1.0, "elastic_net": as_mix(mix)}[penalty]
    y = as_classes(y) if logistic else y
    if np.ndim(folds) == 0:
        labels = np.random.default_rng(seed).permutation(len(y)) % as_count(folds, "folds", 2)
    else:
        labels = np.unique(folds, return_inverse=True)[1]
    if lambdas is not None:
        grid = as_lambdas(lambdas)
    else:
        grid = (
            logistic_grid(standardize(X), y, mix)
            if logistic
            else linear_grid(compress(standardize(X), y), mix)
        )
    errors, counts = [], np.bincount(labels)
    for k in range(len(counts)):
        out = labels == k
        train, test = standardize(X[~out]), standardize(X[out], like=X[~out])
        if logistic:
            fits = newton_grid(train, y[~out], grid, mix)
            errors.append([log_loss((2 * y[out] - 1) * f.linear_predictor(test)).mean() for f in fits])
        else:
            problem = compress(train, y[~out])
            coefs = solve_grid(problem, grid, mix)[0]
            errors.append(((y[out, None] - problem.intercepts(coefs) - test @ coefs.T) ** 2).mean(axis=0))
        if callable(progress):
            progress(k + 1, len(counts))
    result = CrossValidation(
        grid, counts @ errors / len(y), np.std(errors, axis=0, ddof=1) / np.sqrt(len(counts))
    )
    if lambdas is None:
        report_edge(result)
    return result
