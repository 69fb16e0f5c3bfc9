"""Logistic regression: one fit, or a path."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .columns import centre, squares
from .factor import back_solve, cholesky, forward_solve
from .grids import default_grid
from .inputs import Array, as_classes, as_count, as_data, as_lambdas, as_mix, as_penalty
from .moments import SEVEN_DIGITS
from .newton import MAX_STEPS, Newton
from .results import Fit, Path, report
from .threads import one_thread


@one_thread
def logistic(
    X: ArrayLike,
    y: ArrayLike,
    l1: float = 0,
    l2: float = 0,
    *,
    intercept: bool = True,
    max_iter: int = MAX_STEPS,
) -> Fit:
    """Minimise the summed negative log-likelihood plus λ₁‖β‖₁ + λ₂‖β‖₂².

    y holds two labels, of which the larger is class 1, and `.predict` gives its probability. With no
    penalty on separated classes there is no finite estimate: the fit then has `.separated` true and
    `.converged` false, and a SeparationWarning says so.
    """
    X, y = as_data(X, y)
    y, l1, l2 = as_classes(y), as_penalty(l1, "l1"), as_penalty(l2, "l2")
    max_iter, start = as_count(max_iter, "max_iter"), None
    if len(X) > 1000 * X.shape[1] and 0 < y[::16].mean() < 1 and l1 + l2 > 0:
        start = Newton(X[::16].copy(), y[::16], intercept).fit(l1 / 16, l2 / 16, max_iter=6)  # A head start.
    X, restore = row_space(X, intercept) if l1 == 0 else (X, unchanged)
    fit = restore(Newton(X, y, intercept).fit(l1, l2, start, max_iter))
    report(fit.converged, fit.separated)
    return fit


@one_thread
def logistic_path(
    X: ArrayLike, y: ArrayLike, mix: float = 1.0, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> Path:
    """Logistic fits with λ₁ = mix·λ and λ₂ = (1 − mix)·λ at `lambdas`; by default at 30 falling values."""
    X, y = as_data(X, y)
    X, y, mix = X.copy(), as_classes(y), as_mix(mix)
    grid = (
        logistic_grid(centre(X, intercept)[0], y, mix, intercept) if lambdas is None else as_lambdas(lambdas)
    )
    found = dict(follow(X, y, grid, mix, intercept))
    fits = [found[lam] for lam in grid]
    converged = all(fit.converged for fit in fits)
    report(converged, any(fit.separated for fit in fits))

    def solve(lam: float) -> Fit:
        return found[lam] if lam in found else Newton(X, y, intercept).fit(mix * lam, (1 - mix) * lam)

    return Path(
        grid, np.array([f.coef for f in fits]), np.array([f.intercept for f in fits]), converged, solve
    )


def logistic_grid(centred: Array, y: Array, mix: float, intercept: bool = True) -> Array:
    return default_grid(centre(y - 0.5, intercept)[0] @ centred, squares(centred) / 8, len(y), mix, 30)


def follow(
    X: Array, y: Array, lambdas: Array, mix: float, intercept: bool = True
) -> Iterator[tuple[float, Fit]]:
    """Each distinct λ with its fit, from the largest down, so that the last fits predict the next."""
    X, restore = row_space(X, intercept) if mix == 0 else (X, unchanged)
    newton, past = Newton(X, y, intercept), list[tuple[float, Fit]]()
    for lam in np.unique(lambdas)[::-1]:
        start = extrapolate(past, lam, newton.shift) if lam else None
        past.append((lam, newton.fit(mix * lam, (1 - mix) * lam, start)))
        yield lam, restore(past[-1][1])


def row_space(X: Array, intercept: bool) -> tuple[Array, Callable[[Fit], Fit]]:
    """A wide X on orthonormal axes that span its rows, where a fit without λ₁ lies, and the way back."""
    rank = len(X) - intercept
    if len(X) >= X.shape[1]:
        return X, unchanged
    centred, mean = centre(X, intercept)
    products = centred @ centred.T
    sizes = squares(centred)  # Products of rows would lose a column that is far smaller than the others.
    R = cholesky(products[:rank, :rank], SEVEN_DIGITS)
    if R is None or sizes.max() > 1e4 * sizes[sizes > 0].min():
        return X, unchanged

    def restore(fit: Fit) -> Fit:
        coef = back_solve(R, fit.coef) @ centred[:rank]
        return replace(fit, coef=coef, intercept=float(fit.intercept - mean @ coef))

    return np.vstack([R.T, forward_solve(R, products[:rank, rank:]).T]), restore


def unchanged(fit: Fit) -> Fit:
    return fit


def extrapolate(past: list[tuple[float, Fit]], lam: float, typical: Array) -> Fit | None:
    """Continue the last two fits in a straight line in log λ, letting no coefficient cross zero."""
    if len(past) < 2:
        return past[0][1] if past else None
    (high, older), (low, last) = past[-2:]
    reach = min(np.log(low / lam) / np.log(high / low), 1) if high > low * 1.000001 else 0
    line = last.coef + reach * (last.coef - older.coef)
    coef = np.where(line * last.coef > 0, line, 0)
    return Fit(coef, last.intercept + reach * (last.intercept - older.intercept) + typical @ (line - coef))
