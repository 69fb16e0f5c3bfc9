"""Shrink a least-squares problem to at most p rows, so that the solvers need not touch X again."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from .columns import centre, noise, squares
from .inputs import Array
from .results import Fit


@dataclass(frozen=True)
class Problem:
    """With the best intercept, ‖y − β₀ − Xβ‖² equals ‖b − Aβ‖² plus a constant."""

    A: Array
    b: Array
    x_mean: Array
    y_mean: float
    n: int
    triangular: bool = False  # A is square, upper triangular and of full rank.

    def intercepts(self, coefs: Array) -> Array:
        return self.y_mean - coefs @ self.x_mean

    def fit(self, coef: Array, converged: bool = True) -> Fit:
        return Fit(coef, float(self.intercepts(coef)), converged)


def compress(X: Array, y: Array, intercept: bool = True) -> Problem:
    """Take the quickest route that loses no accuracy."""
    n, p = X.shape
    y, y_mean = centre(y, intercept)
    if n > p:  # Columns near zero can be centred within XᵀX, which saves a copy of X.
        x_mean = np.ones(n) @ X / n if intercept else np.zeros(p)
        gram = X.T @ X
        if (2 * n * x_mean**2 <= gram.diagonal()).all():
            gram -= n * x_mean * x_mean[:, None]
            if root := square_root(gram, y @ X):
                return Problem(*root, x_mean, float(y_mean), n, True)
    X, x_mean = centre(X, intercept)
    return from_centred(X, y, x_mean, float(y_mean))


def from_centred(X: Array, y: Array, x_mean: Array, y_mean: float) -> Problem:
    n, p = X.shape
    if n <= p:
        return Problem(X, y, x_mean, y_mean, n)
    if root := square_root(X.T @ X, y @ X):
        return Problem(*root, x_mean, y_mean, n, True)
    R = np.linalg.qr(np.column_stack([X, y]), mode="r")[:p]
    A, b = independent_rows(R[:, :p], R[:, p], x_mean, n)
    return Problem(A, b, x_mean, y_mean, n, len(A) == p)


def square_root(gram: Array, xy: Array) -> tuple[Array, Array] | None:
    """A and b with AᵀA = XᵀX and Aᵀb = Xᵀy, or None if forming XᵀX has cost too many digits."""
    A, failed = lapack.dpotrf(gram)
    if failed or lapack.dpocon(A / np.sqrt(gram.diagonal()), 1.0)[0] < 1e-5:
        return None
    return A, lapack.dtrtrs(A, xy, trans=1)[0]


def independent_rows(A: Array, b: Array, x_mean: Array, n: int) -> tuple[Array, Array]:
    """Drop the directions in which A is only rounding error, whatever the units of its columns."""
    U, s = np.linalg.svd(A / noise(np.sqrt(squares(A)), x_mean, n), full_matrices=False)[:2]
    if s[-1] > 1:
        return A, b
    keep = U[:, s > 1].T
    return keep @ A, keep @ b
