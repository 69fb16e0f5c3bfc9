"""Shrink a least-squares problem to at most p rows, so that the solvers need not touch X again."""

from dataclasses import dataclass

import numpy as np

from .columns import centre, noise, squares
from .factor import cholesky, forward_solve, qr_triangle
from .inputs import Array
from .results import Fit

NINE_DIGITS = 500  # Forming XᵀX squares the condition number. Up to this one, nine digits survive.


@dataclass(frozen=True)
class Problem:
    """With the best intercept, ‖y − β₀ − Xβ‖² over n rows equals ‖b − Aβ‖² plus a constant."""

    A: Array
    b: Array
    x_mean: Array
    y_mean: float
    n: int
    triangular: bool = False  # A is square, upper triangular and of full rank.

    def intercepts(self, coefs: Array) -> Array:
        return self.y_mean - coefs @ self.x_mean

    def scaled(self, scale: Array) -> "Problem":
        """The problem with each column divided by its `scale`, whose coefficients are scale·β."""
        return Problem(self.A / scale, self.b, self.x_mean / scale, self.y_mean, self.n)

    def fit(self, coef: Array, converged: bool = True) -> Fit:
        return Fit(coef, float(self.intercepts(coef)), converged)


def compress(X: Array, y: Array, intercept: bool = True) -> Problem:
    """Take the quickest route that loses no accuracy."""
    n, p = X.shape
    y, y_mean = centre(y, intercept)
    if n <= p:
        X, x_mean = centre(X, intercept)
        return Problem(X, y, x_mean, float(y_mean), n)
    x_mean = np.ones(n) @ X / n if intercept else np.zeros(p)
    gram = X.T @ X
    near_zero = (2 * n * x_mean**2 <= gram.diagonal()).all()  # Then centring needs no copy of X.
    if near_zero and (R := cholesky(gram - n * x_mean * x_mean[:, None], NINE_DIGITS)) is not None:
        return Problem(R, forward_solve(R, y @ X), x_mean, float(y_mean), n, True)
    X, x_mean = centre(X, intercept)
    return from_centred(X, y, x_mean, float(y_mean))


def from_centred(X: Array, y: Array, x_mean: Array, y_mean: float) -> Problem:
    n, p = X.shape
    if n <= p:
        return Problem(X, y, x_mean, y_mean, n)
    R = cholesky(X.T @ X, NINE_DIGITS)
    if R is not None and (R.diagonal() > 1e3 * noise(R.diagonal(), x_mean, n)).all():
        return Problem(R, forward_solve(R, y @ X), x_mean, y_mean, n, True)
    R = qr_triangle(np.column_stack([X, y]))[:p]
    A, b = independent_rows(R[:, :p], R[:, p], x_mean, n)
    return Problem(A, b, x_mean, y_mean, n, len(A) == p)


def independent_rows(A: Array, b: Array, x_mean: Array, n: int) -> tuple[Array, Array]:
    """Drop the directions in which A is only rounding error, whatever the units of its columns."""
    U, s = np.linalg.svd(A / noise(np.sqrt(squares(A)), x_mean, n), full_matrices=False)[:2]
    if s[-1] > 1:
        return A, b
    keep = U[:, s > 1].T
    return keep @ A, keep @ b
