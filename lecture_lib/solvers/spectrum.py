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
    # Jacobi's method keeps the small singular values accurate when columns differ widely in scale.
    s, V, U, scale = scipy.linalg.lapack.dgejsv(A.T, joba=2, jobr=0, jobp=1)[:4]
    return Spectrum(s * scale[0] / scale[1], V.T * (squares(A) > 0), b @ U)
