"""Ridge at every λ from one singular value decomposition."""

from dataclasses import dataclass

import numpy as np
import scipy

from .columns import squares
from .inputs import Array
from .problem import Problem, independent_rows


@dataclass(frozen=True)
class Spectrum:
    """A = U·diag(s)·Vt with every s positive, and z = Uᵀb."""

    s: Array
    Vt: Array
    z: Array

    def ridge(self, lam: float | Array) -> Array:
        """The coefficients at one λ, or a row for each of many. λ = 0 gives the minimum-norm fit."""
        return (self.s * self.z / np.add.outer(lam, self.s**2)) @ self.Vt


def decompose(problem: Problem) -> Spectrum:
    A, b = problem.A, problem.b
    if len(A):
        # The eigenvectors of AAᵀ are quick to find, and accurate if the eigenvalues are not far apart.
        values, U = np.linalg.eigh(A @ A.T)
        centred = len(A) == problem.n and (np.abs(A.sum(axis=0)) <= 1e-14 * np.abs(A).sum(axis=0)).all()
        values, U = values[int(centred) :], U[:, int(centred) :]  # Centring makes one of them zero.
        if len(values) and values[0] > 1e-6 * values[-1]:
            s = np.sqrt(values)
            return Spectrum(s, (U / s).T @ A, b @ U)
        A, b = independent_rows(A, b, problem.x_mean, problem.n)
    if not len(A):
        return Spectrum(b, A, b)
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if s[-1] < 1e-6 * s[0]:
        U, s, Vt = careful_svd(A)
    return Spectrum(s, Vt * A.any(axis=0), b @ U)


def careful_svd(A: Array) -> tuple[Array, Array, Array]:
    """An SVD of independent rows that stays accurate when the columns' units are many powers of ten apart."""
    norms = np.sqrt(squares(A))
    order = np.argsort(-norms)
    # Rotate A into a staircase, largest column first. Rounding error left below a large, dependent column
    # would pass for a small feature, so make it exactly zero.
    stairs, left, k = A[:, order], np.eye(len(A)), 0
    for j, norm in enumerate(norms[order]):
        if k == len(A):
            break
        if np.linalg.norm(stairs[k:, j]) > 1e-14 * norm:
            turn = np.linalg.qr(stairs[k:, j : j + 1], mode="complete")[0]
            stairs[k:, j:], left[:, k:] = turn.T @ stairs[k:, j:], left[:, k:] @ turn
            k += 1
        stairs[k:, j] = 0
    right, R, pivots = scipy.linalg.qr(stairs[:k].T, mode="economic", pivoting=True)
    s, U, V, scale = scipy.linalg.lapack.dgejsv(R.T, joba=0, jobr=0, jobp=0)[:4]  # Jacobi's method.
    return left[:, pivots] @ U, s * scale[0] / scale[1], (right @ V)[np.argsort(order)].T
