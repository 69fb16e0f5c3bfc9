"""Logistic regression by Newton's method: each step is a penalised, weighted least-squares fit."""

import numpy as np
from numpy.typing import ArrayLike

from .columns import centre, squares
from .grids import default_grid
from .inputs import Array, as_classes, as_count, as_data, as_lambdas, as_mix, as_penalty
from .linear import solve
from .problem import from_centred
from .results import Fit, Path, log_loss, report, sigmoid


def logistic(
    X: ArrayLike, y: ArrayLike, l1: float = 0, l2: float = 0, *, intercept: bool = True, max_iter: int = 200
) -> Fit:
    """Minimise the summed negative log-likelihood plus λ₁‖β‖₁ + λ₂‖β‖₂².

    y holds two labels, of which the larger is class 1, and `.predict` gives its probability. With no
    penalty on separated classes there is no finite estimate: the fit then has `.separated` true and
    `.converged` false, and a SeparationWarning says so.
    """
    X, y = as_data(X, y)
    l1, l2 = as_penalty(l1, "l1"), as_penalty(l2, "l2")
    fit = newton(X, as_classes(y), l1, l2, intercept, as_count(max_iter, "max_iter"))
    report(fit.converged, fit.separated)
    return fit


def logistic_path(
    X: ArrayLike, y: ArrayLike, mix: float = 1.0, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> Path:
    """Logistic fits with λ₁ = mix·λ and λ₂ = (1 − mix)·λ at `lambdas`; by default at 30 falling values."""
    X, y = as_data(X, y)
    X, y, mix = X.copy(), as_classes(y), as_mix(mix)
    grid = (
        logistic_grid(centre(X, intercept)[0], y, mix, intercept) if lambdas is None else as_lambdas(lambdas)
    )
    fits = newton_grid(X, y, grid, mix, intercept)
    converged = all(fit.converged for fit in fits)
    report(converged, any(fit.separated for fit in fits))
    coefs, intercepts = np.array([f.coef for f in fits]), np.array([f.intercept for f in fits])
    return Path(
        grid, coefs, intercepts, converged, lambda lam: newton(X, y, mix * lam, (1 - mix) * lam, intercept)
    )


def logistic_grid(X: Array, y: Array, mix: float, intercept: bool = True) -> Array:
    return default_grid(centre(y - 0.5, intercept)[0] @ X, squares(X) / 8, len(X), mix, 30)


def newton_grid(X: Array, y: Array, lambdas: Array, mix: float, intercept: bool = True) -> list[Fit]:
    fits, fit = {}, None
    for lam in np.unique(lambdas)[::-1]:
        fits[lam] = fit = newton(X, y, mix * lam, (1 - mix) * lam, intercept, start=fit if lam else None)
    return [fits[lam] for lam in lambdas]


def newton(X, y, l1, l2, intercept=True, max_iter=200, start=None):
    X, mean = centre(X, intercept)
    sign = 2 * y - 1
    coef, offset = np.zeros(X.shape[1]), np.log(y.mean() / (1 - y.mean())) if intercept else 0.0
    if start is not None:
        coef, offset = start.coef, start.intercept + mean @ start.coef

    def objective(coef, score):
        return log_loss(sign * score).sum() + l1 * np.abs(coef).sum() + l2 * coef @ coef

    converged = separated = False
    for _step in range(max_iter):
        score = offset + X @ coef
        miss = np.maximum(sigmoid(-sign * score), 1e-200)
        weights = miss * np.maximum(1 - miss, 1e-8)
        Z, z_mean = centre(X, intercept, weights)
        target, t_mean = centre(score + sign * miss / weights, intercept, weights)
        root = np.sqrt(weights)
        new = solve(
            from_centred(Z * root[:, None], target * root, z_mean, t_mean), 2 * l1, 2 * l2, start=coef
        )
        change = new.intercept + X @ new.coef - score
        size = np.abs(change).max()
        if size < 1e-7:
            coef, offset, converged = new.coef, new.intercept, new.converged
            break
        t, before = 1.0, objective(coef, score)
        while t * size > 0.1 and objective(coef + t * (new.coef - coef), score + t * change) > before:
            t /= 2
        coef, offset = coef + t * (new.coef - coef), offset + t * (new.intercept - offset)
        if l1 == l2 == 0 and (
            (sign * (score + t * change)).min() > 1e-6 or (sign * change).min() > -1e-11 * size and size > 0.5
        ):
            separated = True
            break
    return Fit(coef, float(offset - mean @ coef), converged, True, separated)
