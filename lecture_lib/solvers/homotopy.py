"""The exact Lasso path.

While the non-zero coefficients keep their signs, they are straight lines in the threshold t = λ/2, and
so is each column's pull xⱼᵀ(y − Xβ). Follow the lines down to the next knot, where a pull reaches ±t
and its column enters, or a coefficient reaches zero and leaves.

Ties are settled one column at a time, lowest index first, which cannot cycle (Murty's rule). A column
that depends on the active ones has no pull left at t = 0, so it never enters.
"""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .columns import squares
from .factor import back_solve, forward_solve
from .inputs import Array, as_data
from .problem import compress
from .results import Fit, Path, report
from .threads import one_thread

TIE = 1 - 1e-12


@one_thread
def lasso_path(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Path:
    """Every knot of the Lasso path, from λ_max down to 0. Between knots the path is straight."""
    problem = compress(*as_data(X, y), intercept)
    lambdas, coefs, converged = knots(problem.A, problem.b)
    report(converged)

    def solve(lam: float) -> Fit:
        return problem.fit(interpolate(lambdas, coefs, np.array([lam]))[0], converged)

    return Path(lambdas, coefs, problem.intercepts(coefs), converged, solve)


def knots(A: Array, b: Array, lowest: float = 0.0) -> tuple[Array, Array, bool]:
    """The falling λ of each knot down to `lowest`, the coefficients there, and whether all went well."""
    m, p = A.shape
    norms = np.sqrt(squares(A))
    rounding = 1e-13 * np.sqrt(b @ b)
    least_coef = rounding / (norms + 1e-150)
    Q, R = np.eye(m, order="F"), np.empty((m, 0), order="F")  # The active columns are Q·R.
    active, signs = np.zeros(0, int), np.zeros(p)
    thresholds, coefs, t = [], [], np.inf
    for _step in range(50 * (m + p)):
        k, z, s = len(active), b @ Q, signs[active]
        # On this stretch the active coefficients are end − t·slope, and the pulls are pull + t·lean.
        w = forward_solve(R, s)
        end, slope = back_solve(R, z[:k]), back_solve(R, w)
        pull, lean = Q[:, k:] @ z[k:] @ A, Q[:, :k] @ w @ A
        # Whatever would be wrong at t = 0 must change on the way there, at t = gap/rate.
        gap, rate = np.abs(pull), 1 - np.sign(pull) * lean
        unfitted = math.sqrt(z[k:] @ z[k:])
        least = (
            1e-13 * unfitted if unfitted > rounding else 2 * rounding
        ) * norms  # A smaller gap is only rounding.
        gap[active], rate[active], least[active] = -s * end, -s * slope, least_coef[active]
        when = np.divide(gap, np.maximum(rate, gap / t), out=np.zeros(p), where=gap > least)
        first = max(when[when.argmax()], lowest / 2)
        tied = when > first * TIE
        if first < t * TIE:
            t, coef = first, np.zeros(p)
            coef[active] = end - t * slope
            coef[(signs * coef <= least_coef) | tied] = 0
            thresholds.append(t)
            coefs.append(coef)
        if first <= lowest / 2:
            return 2 * np.array(thresholds), np.array(coefs), True
        j = tied.argmax()
        if signs[j]:
            Q, R = scipy.linalg.qr_delete(Q, R, (active == j).argmax(), 1, "col", True, False)
            active, signs[j] = active[active != j], 0
        else:
            Q, R = scipy.linalg.qr_insert(Q, R, A[:, j].copy(), k, "col", None, True, False)
            active, signs[j] = np.concatenate([active, [j]]), np.sign(pull[j])
    return 2 * np.array(thresholds), np.array(coefs), False


def interpolate(lambdas: Array, coefs: Array, wanted: Array) -> Array:
    """A row of coefficients for each wanted λ, on the straight line between the knots around it."""
    if len(lambdas) == 1:
        return coefs[np.zeros(len(wanted), int)]
    below = np.searchsorted(-lambdas, -wanted).clip(1, len(lambdas) - 1)
    share = ((wanted - lambdas[below]) / (lambdas[below - 1] - lambdas[below])).clip(0, 1)[:, None]
    return share * coefs[below - 1] + (1 - share) * coefs[below]
