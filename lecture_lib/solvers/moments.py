"""Least squares from sums over the rows of a tall table.

Sums can be reused: a fold's training sums are those of the other folds, and a Newton step can keep the
sums of the step before. They lose accuracy on nearly dependent columns, so those are first replaced by
independent ones.
"""

from dataclasses import dataclass

import numpy as np

from .columns import centre, flatten_constants, spread, squares
from .factor import forward_solve
from .inputs import Array
from .problem import Problem, compress

SEVEN_DIGITS = 1e4  # The condition number up to which sums of products keep that many.


def near_zero(X: Array) -> tuple[Array, Array]:
    """X less a typical row, and that row. Unlike the mean, no outlier can drag it away from the rest."""
    sample = np.sort(X[:: len(X) // 16 + 1], axis=0)
    low, middle, high = sample[len(sample) // 4], sample[len(sample) // 2], sample[-1 - len(sample) // 4]
    if (np.abs(middle) <= 4 * (high - low)).all():
        return X, np.zeros_like(middle)
    return flatten_constants(X - middle, middle), middle


def moments(U: Array, weights: Array | None = None) -> Array:
    """Σ wᵢ·vᵢvᵢᵀ, where vᵢ is row i of U with a 1 in front."""
    sums = np.zeros((U.shape[1] + 1,) * 2)
    root = np.ones(len(U)) if weights is None else np.sqrt(weights)
    for i in range(0, len(U), 4096):  # In pieces that stay in the processor's cache.
        rows = slice(i, i + 4096)
        piece = U[rows] if weights is None else U[rows] * root[rows, None]
        sums[1:, 1:] += piece.T @ piece
        sums[0, 1:] += root[rows] @ piece
    sums[0, 0], sums[1:, 0] = root @ root, sums[0, 1:]
    return sums


def others(parts: Array) -> Array:
    """For each part, the sum of all the rest. In the total less that part, an outlier would swamp them."""
    sums = np.zeros_like(parts)
    sums[1:] += parts[:-1].cumsum(axis=0)
    sums[:-1] += parts[:0:-1].cumsum(axis=0)[::-1]
    return sums


@dataclass(frozen=True)
class Basis:
    """Independent columns U with X = mean + U·T."""

    U: Array
    T: Array
    mean: Array
    rotated: bool = True  # Otherwise T is the identity.

    @staticmethod
    def plain(U: Array, mean: Array) -> "Basis":
        return Basis(U, np.eye(len(mean)), mean, False)

    @staticmethod
    def orthonormal(X: Array, intercept: bool = True) -> "Basis":
        T = compress(X, np.zeros(len(X)), intercept).A
        X, mean = centre(X, intercept)
        size = spread(squares(T), 1)
        return Basis(X @ (np.linalg.pinv(T / size) / size[:, None]), T, mean)

    def problem(self, R: Array, pull: Array, n: int) -> Problem:
        """Least squares on X, given the Cholesky factor R of the `moments` and `pull` = Σ wᵢ·yᵢ·vᵢ."""
        z = forward_solve(R, pull)
        rows = R[:, 1:] @ self.T if self.rotated else R[:, 1:]
        return Problem(rows[1:], z[1:], self.mean + rows[0] / R[0, 0], z[0] / R[0, 0], n)

    def weights(self, coefs: Array, intercepts: Array) -> Array:
        """A row for each fit, which gives its predictions when multiplied by vᵢ."""
        return np.column_stack([intercepts + coefs @ self.mean, coefs @ self.T.T])
