"""Ridge leave-one-out error from a single fit."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .columns import centre
from .inputs import as_data, as_lambdas
from .linear import linear_grid
from .problem import compress
from .results import CrossValidation, report_edge
from .spectrum import decompose
from .threads import one_thread


@one_thread
def ridge_loo(
    X: ArrayLike, y: ArrayLike, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> CrossValidation:
    """Leave-one-out error of Ridge by formula: row i's held-out residual is rᵢ/(1 − hᵢᵢ).

    It equals n refits on X as given, intercept included. The scaling is therefore held fixed, whereas
    `cross_validate` standardises again in each fold. Standardise X first.
    """
    X, y = as_data(X, y)
    n = len(y)
    if n < 2:
        raise ValueError(_("Cross-validation needs at least two rows."))
    problem = compress(X, y, intercept)
    grid = linear_grid(problem, 0) if lambdas is None else as_lambdas(lambdas)
    spectrum, centred = decompose(problem), centre(y, intercept)[0]
    U, values = centre(X, intercept)[0] @ (spectrum.Vt.T / spectrum.s), spectrum.s[:, None] ** 2
    condition = values.max() / values.min() if len(values) else 1
    if condition > 1e4:  # Rounding has tilted the last columns of U towards the first: straighten them.
        U = np.linalg.qr(np.column_stack([np.ones((n, int(intercept))), U]))[0][:, int(intercept) :]
    z = (centred @ U)[:, None]
    if U.shape[1] == n - intercept:  # Least squares would fit every row, and a factor λ cancels.
        residual, slack = U @ (z / (values + grid)), U**2 @ (1 / (values + grid))
        doubtful = np.zeros(n, bool)
    else:
        kept = values / (values + grid)
        residual, slack = centred[:, None] - U @ (z * kept), 1 - intercept / n - U**2 @ kept
        doubtful = slack[:, grid.argmin()] < np.clip(1e-12 * condition, 1e-7, 1e-3)
    for i in doubtful.nonzero()[0]:  # With hᵢᵢ this near 1 the formula is close to 0/0, so refit.
        rest = compress(np.delete(X, i, axis=0), np.delete(y, i), intercept)
        residual[i], slack[i] = y[i] - rest.y_mean - decompose(rest).ridge(grid) @ (X[i] - rest.x_mean), 1
    losses = (residual / slack) ** 2
    result = CrossValidation(grid, losses.mean(axis=0), losses.std(axis=0, ddof=1) / np.sqrt(n))
    if lambdas is None:
        report_edge(result)
    return result
