"""Centre, scale and diagnose the columns of X."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .inputs import Array, as_matrix
from .threads import one_thread

EPS = float(np.finfo(float).eps)


def squares(X: Array) -> Array:
    """The sum of squares of each column."""
    return np.einsum("ij,ij->j", X, X)


def centre(X: Array, intercept: bool = True, weights: Array | None = None) -> tuple[Array, Array]:
    """A centred copy of a matrix or vector, and its mean. Without an intercept nothing is subtracted."""
    if not intercept:
        return X.copy(), np.zeros(X.shape[1:])
    share = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    mean = share @ X
    centred = X - mean
    rest = share @ centred  # The rounding error of the mean, which matters far from zero.
    centred -= rest
    mean = mean + rest
    return flatten_constants(centred, mean), mean


def flatten_constants(centred: Array, mean: Array) -> Array:
    """Zero, in place, each column that varied only in its last bit, as 0.3 and 0.1 + 0.2 do."""
    table, last_bit = centred.reshape(len(centred), -1), EPS * np.abs(mean)
    for j in (np.abs(table[0]) < last_bit).nonzero()[0]:
        if np.abs(table[:, j]).max() <= np.ravel(last_bit)[j]:
            table[:, j] = 0
    return centred


def spread(sum_of_squares: Array, n: int) -> Array:
    """The standard deviation to divide each centred column by: 1 for a constant one."""
    return np.where(sum_of_squares > 0, np.sqrt(sum_of_squares / n), 1)


def noise(norms: Array, mean: Array, n: int) -> Array:
    """How much of each centred column's length may be rounding error: more if it lay far from zero."""
    return np.where(norms > 0, 1e-13 * norms + 2 * EPS * np.sqrt(n) * np.abs(mean), 1)


def standardize(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """Subtract each column's mean and divide by its standard deviation (with 1/n).

    A constant column becomes zeros. To put test rows on the scale of the training rows, pass those
    as `like`.
    """
    table = as_matrix(X)
    centred, mean = centre(table if like is None else as_matrix(like))
    scale = spread(squares(centred), len(centred))
    if like is not None:
        if table.shape[1] != len(mean):
            raise ValueError(_("X and like must have the same number of columns."))
        centred = table - mean
    centred /= scale
    return centred[:, 0] if np.ndim(X) == 1 else centred


@one_thread
def vif(X: ArrayLike) -> Array:
    """Each column's variance inflation factor 1/(1 − R²), with R² from regressing it on the others.

    It is infinite for a column that is constant or that the others determine exactly.
    """
    X, mean = centre(as_matrix(X))
    norms = np.sqrt(squares(X))
    unit = noise(norms, mean, len(X))
    s, Vt = np.linalg.svd(np.linalg.qr(X / unit, mode="r"))[1:]
    rank = np.count_nonzero(s > 1)
    inflation = squares(Vt[:rank] / s[:rank, None])
    # A column is determined if the directions that are only rounding error would dominate its factor.
    determined = squares(Vt[rank:]) > inflation
    return np.where(determined, np.inf, inflation * (norms / unit) ** 2)
