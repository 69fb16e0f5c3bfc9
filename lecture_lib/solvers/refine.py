"""Win back the digits that least squares loses on nearly dependent columns."""

import numpy as np

from .factor import back_solve, forward_solve
from .inputs import Array
from .problem import Problem
from .results import Fit


def refine(X: Array, y: Array, problem: Problem, fit: Fit, intercept: bool) -> Fit:
    """Fit the residuals and add that fit on. It works because they are computed with extra precision."""
    table = np.column_stack([np.full(len(X), float(intercept)), X, y])
    unit = 2.0 ** np.frexp(np.abs(table).max(axis=0))[1]  # Dividing by a power of two is exact.
    bits = (52 - max(table.shape).bit_length()) // 2
    high, low = split(table / unit, bits)

    def product(high: Array, low: Array, vector: Array) -> Array:
        head, tail = split(vector, bits)
        return high @ head + (high @ tail + low @ vector)  # The first term has no rounding error at all.

    coef, offset = fit.coef, fit.intercept
    for _round in range(2):
        residual = product(high, low, np.concatenate([[-offset], -coef, [1]]) * unit)
        shift = residual.mean() * intercept
        pull = product(high.T, low.T, residual - shift) * unit
        step = back_solve(problem.A, forward_solve(problem.A, pull[1:-1] - pull[0] * problem.x_mean))
        coef, offset = coef + step, offset + shift - problem.x_mean @ step
    return Fit(coef, float(offset))


def split(values: Array, bits: int) -> tuple[Array, Array]:
    """Two parts that add up to `values`. The first is rounded to `bits` binary digits of the largest."""
    unit = 2.0 ** (np.frexp(np.abs(values).max())[1] - bits)
    high = np.round(values / unit) * unit
    return high, values - high
