"""The exact Lasso path.

While the non-zero coefficients keep their signs, they are straight lines in the threshold t = λ/2, and
so is each column's pull xⱼᵀ(y − Xβ). Follow the lines down to the next knot, where a pull reaches ±t
and its column enters, or a coefficient reaches zero and leaves.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack, qr_delete, qr_insert

from .columns import squares
from .inputs import Array, as_data
from .problem import compress
from .results import Fit, Path, report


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
    Q, R = np.eye(m, order="F"), np.empty((m, 0), order="F")
    active: list[int] = []
    signs = np.zeros(p)
    thresholds, coefs, t = [], [], np.inf
    for _step in range(50 * (m + p)):
        k = len(active)
        z = b @ Q
        end, slope, lean = np.zeros((3, p))
        if k:
            w = lapack.dtrtrs(R[:k], signs[active], trans=1)[0]
            end[active] = lapack.dtrtrs(R[:k], z[:k])[0]
            slope[active] = lapack.dtrtrs(R[:k], w)[0]
            lean = Q[:, :k] @ w @ A
        pull = Q[:, k:] @ z[k:] @ A
        enters = (np.abs(pull) > rounding * norms) & (signs == 0)
        leaves = signs * end * norms < -rounding
        when = np.zeros(p)
        np.divide(
            np.abs(pull), np.maximum(1 - np.sign(pull) * lean, np.abs(pull) / t), out=when, where=enters
        )
        np.divide(np.abs(end), np.maximum(np.abs(slope), np.abs(end) / t), out=when, where=leaves)
        first = max(when.max(), lowest / 2)
        tied = when >= first * (1 - 1e-12)
        if first < t * (1 - 1e-12):
            t = first
            coef = end - t * slope
            coef[(tied & leaves) | (signs * coef * norms <= rounding)] = 0
            thresholds.append(t)
            coefs.append(coef)
        if first <= lowest / 2:
            return 2 * np.array(thresholds), np.array(coefs), True
        j = int(tied.argmax())
        if signs[j]:
            Q, R = qr_delete(Q, R, active.index(j), which="col", overwrite_qr=True, check_finite=False)
            active.remove(j)
            signs[j] = 0
        else:
            Q, R = qr_insert(Q, R, A[:, j], k, which="col", check_finite=False)
            active.append(j)
            signs[j] = np.sign(pull[j])
    return 2 * np.array(thresholds), np.array(coefs), False


def interpolate(lambdas: Array, coefs: Array, wanted: Array) -> Array:
    """A row of coefficients for each wanted λ, on the straight line between the knots around it."""
    if len(lambdas) == 1:
        return coefs[np.zeros(len(wanted), int)]
    below = np.searchsorted(-lambdas, -wanted).clip(1, len(lambdas) - 1)
    share = ((wanted - lambdas[below]) / (lambdas[below - 1] - lambdas[below])).clip(0, 1)[:, None]
    return share * coefs[below - 1] + (1 - share) * coefs[below]
