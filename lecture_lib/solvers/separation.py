"""Decide whether unpenalised logistic regression has a finite estimate.

It has none exactly when some direction raises a margin and lowers none. If every margin rises, the
separation is complete; if some rows stay on the boundary, it is quasi-complete.
"""

import numpy as np
import scipy

from .inputs import Array
from .moments import Basis


def separates(margins: Array) -> bool:
    """Whether a direction that changes the margins like this is one of separation, up to rounding."""
    return bool(margins.max() > 0.5 and margins.min() >= -1e-13 * np.median(margins[margins > 0.5]))


def is_separated(X: Array, sign: Array, intercept: bool) -> bool:
    """Search for such a direction by linear programming."""
    rows = np.column_stack([np.full(len(X), float(intercept)), Basis.orthonormal(X, intercept).U])
    rows *= sign[:, None]
    rows[:, 1:] *= np.sqrt(len(X))
    best = scipy.optimize.linprog(-rows.sum(axis=0), -rows, np.zeros(len(X)), bounds=(-1, 1))
    if best.x is None:
        return False
    margins = rows @ best.x  # The search allows itself more slack than we do.
    return bool(margins.max() > 1e-6 and margins.min() >= -1e-12 * margins.max())
