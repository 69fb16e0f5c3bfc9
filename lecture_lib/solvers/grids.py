"""The default grids of λ."""

import numpy as np

from .inputs import Array


def default_grid(pull: Array, size: Array, n: int, mix: float, count: int) -> Array:
    """Falling, evenly spaced in log λ, from a fit that is all or nearly zero to one barely penalised.

    At β = 0 the loss has slope ∓`pull` and curvature 2·`size` along each coefficient.
    """
    wide = n <= len(pull)
    size = size[size > 0] if size.any() else np.ones(1)
    ridge_top, ridge_bottom = 1e3 * size.sum(), (1e-3 if wide else 1e-5) * size.min()
    top = np.abs(pull).max()
    if mix == 0 or top == 0:
        return np.geomspace(ridge_top, ridge_bottom, count)
    bottom = top * (1e-2 if wide else 1e-4) / mix
    if mix < 1:
        bottom = min(bottom, 1e2 * ridge_bottom / (1 - mix))
    return np.geomspace(top / mix, bottom, count)
