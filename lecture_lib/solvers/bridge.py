"""The bridge penalty λ·Σ|βⱼ|^q, which runs from Ridge (q = 2) through the Lasso towards a count."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .columns import squares
from .inputs import Array, as_count, as_data, as_numbers, as_penalty
from .linear import solve
from .problem import compress
from .results import ConvergenceWarning, Fit, report
from .threads import one_thread

MAX_FEATURES = 500


class LocalOptimumWarning(ConvergenceWarning):
    """No small change improves the fit, but a distant one might."""


@dataclass(frozen=True, eq=False)
class BridgeFit(Fit):
    """`local` marks a fit that is not known to be the global optimum."""

    local: bool = False


def bridge_threshold(z: ArrayLike, lam: float, q: float) -> Array:
    """The global minimiser of (z − β)² + λ|β|^q for each z, with 0 ≤ q ≤ 2. A tie goes to 0.

    At q = 0 the penalty is λ for any β other than 0, which gives hard thresholding.
    """
    if as_penalty(q, "q") > 2:
        raise ValueError(_("q must lie between 0 and 2, but it is {q}.").format(q=q))
    return shrink(as_numbers(z, "z"), as_penalty(lam), float(q))[()]


@one_thread
def bridge(
    X: ArrayLike, y: ArrayLike, lam: float, q: float, *, intercept: bool = True, max_iter: int = 1000
) -> BridgeFit:
    """Minimise ‖y − β₀ − Xβ‖² + λ·Σ|βⱼ|^q for 0 < q ≤ 2, with at most 500 features.

    The optimum is global if q ≥ 1 or there are at most two features. Otherwise it is the best of three
    local searches, and `.local` and a LocalOptimumWarning say so.
    """
    X, y = as_data(X, y)
    lam, q, max_iter = as_penalty(lam), as_penalty(q, "q"), as_count(max_iter, "max_iter")
    if not 0 < q <= 2:
        message = _("q must be above 0 and at most 2, but it is {q}. For q = 0, use best_subset.")
        raise ValueError(message.format(q=q))
    if X.shape[1] > MAX_FEATURES:
        message = _("bridge takes at most {limit} features, but X has {p}.")
        raise ValueError(message.format(limit=MAX_FEATURES, p=X.shape[1]))
    problem = compress(X, y, intercept)
    if lam == 0 or q in (1, 2):
        fit = solve(problem, lam * (q == 1), lam * (q == 2))
        report(fit.converged)
        return BridgeFit(fit.coef, fit.intercept, fit.converged)

    A, b = problem.A, problem.b
    varying = np.count_nonzero(squares(A))
    if q > 1:
        starts = [solve(problem, lam * (q < 1.5), lam * (q >= 1.5)).coef]
    elif varying == 2:
        starts = [search_plane(A, b, lam, q)]
    else:
        starts = [np.zeros(X.shape[1]), solve(problem, 0, 0).coef, solve(problem, lam, 0).coef]
    ends = [descend(A, b, lam, q, start, max_iter) for start in starts]
    coef, converged = min(ends, key=lambda end: objective(A, b, lam, q, end[0]))
    local = bool(q < 1 and varying > 2)
    report(converged)
    if local and converged:
        message = _("With q < 1 and over two features this is a local optimum. A better fit may exist.")
        warnings.warn(message, LocalOptimumWarning, stacklevel=3)
    return BridgeFit(coef, float(problem.intercepts(coef)), converged, local=local)


def penalty(beta: ArrayLike, q: float) -> Array:
    """|β|^q, entry by entry, with 0 for β = 0 even at q = 0."""
    return np.abs(beta) ** q * np.not_equal(beta, 0)


def objective(A: Array, b: Array, lam: float | Array, q: float, coefs: Array) -> Array:
    """J for one vector of coefficients, or for each row of many."""
    return ((b - coefs @ A.T) ** 2).sum(axis=-1) + lam * penalty(coefs, q).sum(axis=-1)


def jump(lam: float | Array, q: float) -> tuple[Array, Array]:
    """For q < 1: the |z| up to which the estimate is 0, and the size to which it then jumps."""
    size = np.power(lam * (1 - q), 1 / (2 - q))
    return size * (2 - q) / (2 - 2 * q), size


def shrink(z: Array, lam: float | Array, q: float) -> Array:
    """`bridge_threshold` without the checks, and for many λ at once."""
    z, lam = np.broadcast_arrays(z, lam)
    cutoff = jump(lam, q)[0] if q < 1 else lam / 2 * (q == 1)
    beta = np.where(np.abs(z) > cutoff, z, 0.0)
    moved = (beta != 0) & (lam * q > 0)
    size, pull = np.abs(z[moved]), lam[moved] * q / 2
    beta[moved] = np.sign(z[moved]) * (size - pull if q == 1 else largest_root(size, pull, q))
    return beta


def largest_root(size: Array, pull: Array, q: float) -> Array:
    """Solve β + pull·β^(q−1) = size. The left side is convex in log β, so Newton from above is safe."""
    log = np.log(size)
    if q > 1:
        log = np.minimum(log, (log - np.log(pull)) / (q - 1))
    for _step in range(100):
        beta, force = np.exp(log), pull * np.exp((q - 1) * log)
        excess = beta + force - size
        log = log - excess / (beta + (q - 1) * force)
        if (excess <= 1e-12 * size).all():
            break
    return np.exp(log)


def search_plane(A: Array, b: Array, lam: float, q: float) -> Array:
    """The global optimum for q < 1 when two columns, i and j, are not zero.

    Given βᵢ, the best βⱼ is a threshold, so only βᵢ is searched. On either side of 0, J then curves up no
    faster than ‖aᵢ‖²βᵢ². So a grid of spacing h has a point within ‖aᵢ‖²h²/4 of the optimum, and only
    points that close to the best need a finer grid around them.
    """
    norms = squares(A)
    i, j = np.flatnonzero(norms)
    # ‖Aβ‖ ≤ 2‖b‖ at the optimum, which bounds βᵢ. Of parallel columns, only one is ever used.
    inverse = np.linalg.pinv(A[:, [i, j]] / np.sqrt(norms[[i, j]]), rtol=1e-13)
    kept, h = np.zeros(1), 4 * np.linalg.norm(b) * np.linalg.norm(inverse[0]) / np.sqrt(norms[i])
    while True:
        h /= 16
        grid = np.unique(np.append(np.add.outer(16 * kept, np.arange(-16, 17)), 0))
        coefs = np.zeros((len(grid), len(norms)))
        coefs[:, i] = grid * h
        coefs[:, j] = shrink((b - coefs @ A.T) @ A[:, j] / norms[j], lam / norms[j], q)
        values = objective(A, b, lam, q, coefs)
        order = np.argsort(values, kind="stable")[:2000]
        kept = grid[order[values[order] <= values.min() + norms[i] * h**2 / 4]]
        if norms[i] * h**2 <= 1e-14 * (b @ b):
            return coefs[order[0]]


def descend(A: Array, b: Array, lam: float, q: float, start: Array, max_iter: int) -> tuple[Array, bool]:
    """Coordinate sweeps, which can reach and leave 0, between Newton steps, which follow valleys."""
    coef, norms = start.copy(), squares(A)
    for _sweep in range(max_iter):
        residual, before = b - A @ coef, coef.copy()
        for j in np.flatnonzero(norms):
            coef[j] = shrink(coef[j] + A[:, j] @ residual / norms[j], lam / norms[j], q)
            residual -= A[:, j] * (coef[j] - before[j])
        if norms @ (coef - before) ** 2 <= 1e-22 * (b @ b) + 1e-28 * (norms @ coef**2):
            return coef, True
        coef = newton_step(A, b, lam, q, coef)
    return coef, False


def newton_step(A: Array, b: Array, lam: float, q: float, coef: Array) -> Array:
    """Move the coefficients that are clear of 0. The step is shortened to wherever J is least."""
    free = np.abs(coef) * np.sqrt(squares(A)) > 1e-12 * np.linalg.norm(b)
    if not free.any():
        return coef
    beta, columns = coef[free], A[:, free]
    weight = lam * q / 2 * np.abs(beta) ** (q - 2)
    hessian = columns.T @ columns + np.diag((q - 1) * weight)
    unit = np.sqrt(squares(columns) + weight)
    values, vectors = np.linalg.eigh(hessian / unit / unit[:, None])
    downhill = (columns.T @ (b - A @ coef) - weight * beta) / unit
    step = vectors @ (downhill @ vectors / np.maximum(np.abs(values), 1e-14)) / unit
    # Try halving the step, and stopping where a coefficient meets 0; none may pass through it.
    meets = -beta[step * beta < 0] / step[step * beta < 0]
    moved = beta + np.outer(np.r_[0.5 ** np.arange(30), meets[meets < 1], 0], step)
    trials = np.tile(coef, (len(moved), 1))
    trials[:, free] = np.where(moved * beta > 0, moved, 0)
    return trials[np.argmin(objective(A, b, lam, q, trials))]
