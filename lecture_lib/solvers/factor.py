"""Triangular factors straight from LAPACK: on small matrices the usual wrappers cost more than the work."""

import numpy as np
import scipy  # It loads scipy.linalg on first use, which keeps our own import quick.

from .inputs import Array


def back_solve(R: Array, right: Array) -> Array:
    """R⁻¹·right, for the square upper triangle at the top of R."""
    return scipy.linalg.lapack.dtrtrs(R, right)[0] if len(right) else right


def forward_solve(R: Array, right: Array) -> Array:
    """R⁻ᵀ·right, for the same triangle."""
    return scipy.linalg.lapack.dtrtrs(R, right, 0, 1)[0] if len(right) else right


def qr_triangle(A: Array) -> Array:
    """The R of A = QR."""
    size = min(A.shape)
    return np.triu(scipy.linalg.lapack.dgeqrt(min(size, 16), A)[0][:size])


def cholesky(gram: Array, limit: float) -> Array | None:
    """R with RᵀR = gram, or None if R's condition number, with its columns scaled alike, is past `limit`."""
    R, failed = scipy.linalg.lapack.dpotrf(gram)
    if failed or scipy.linalg.lapack.dpocon(R / np.sqrt(gram.diagonal()), 1.0)[0] < limit**-2:
        return None
    return R


def cholesky_solve(gram: Array, l2: float | Array, right: Array) -> Array | None:
    """Add λ₂I to `gram` in place and solve, or return None if the columns are nearly dependent."""
    diagonal = gram.ravel()[:: len(gram) + 1]
    diagonal += l2
    R, x, failed = scipy.linalg.lapack.dposv(gram.T, right, 1)
    if failed or (least := (R.diagonal() ** 2 / diagonal).min()) < 1e-6:
        return None
    # Several columns can be far closer to dependent together than any one is to those before it.
    if least < 1e-3 and scipy.linalg.lapack.dpocon(R / np.sqrt(diagonal)[:, None], 1.0, "L")[0] < 1e-9:
        return None
    return x
