"""The textbook iterations, with every iterate kept so that a lesson can draw the route.

They take exactly the steps asked for and do not test for convergence. For the optimum itself, call
`lasso`, `elastic_net` or `logistic`.
"""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .columns import centre, squares
from .inputs import Array, as_classes, as_count, as_data, as_numbers, as_penalty
from .results import Iterates, log_loss, sigmoid


def soft_threshold(z: ArrayLike, threshold: ArrayLike) -> Array:
    """S(z, t) = sign(z)·max(|z| − t, 0): move z towards zero by t, and stop at zero."""
    z, threshold = as_numbers(z, "z"), as_numbers(threshold, "threshold")
    as_penalty(threshold.min(initial=0), "threshold")
    return _shrink(z, threshold)


def coordinate_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    steps: int = 20,
    *,
    l2: float = 0,
    start: ArrayLike | None = None,
    per_coordinate: bool = False,
    intercept: bool = True,
) -> Iterates:
    """Lasso, one coefficient at a time: βⱼ ← S(xⱼᵀrⱼ, λ/2)/(‖xⱼ‖² + λ₂), where rⱼ leaves column j out.

    A step is a sweep over all columns or, with `per_coordinate`, the update of a single one.
    """
    X, y = as_data(X, y)
    (X, x_mean), (y, y_mean) = centre(X, intercept), centre(y, intercept)
    lam, l2, coef = as_penalty(lam), as_penalty(l2, "l2"), _first(start, X)
    p, size, residual = len(coef), squares(X) + l2, y - X @ coef
    route = [coef.copy()]
    for update in range(as_count(steps, "steps") * (1 if per_coordinate else p)):
        j = update % p
        residual += X[:, j] * coef[j]
        coef[j] = _shrink(X[:, j] @ residual, lam / 2) / size[j] if size[j] else 0
        residual -= X[:, j] * coef[j]
        if per_coordinate or j == p - 1:
            route.append(coef.copy())
    coefs = np.array(route)
    return Iterates(coefs, y_mean - coefs @ x_mean, _objective(X, y, coefs, lam, l2))


def proximal_gradient(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    steps: int = 20,
    *,
    l2: float = 0,
    start: ArrayLike | None = None,
    step_size: float | None = None,
    intercept: bool = True,
) -> Iterates:
    """Lasso by a gradient step and a threshold: β ← S(β + 2η·Xᵀ(y − Xβ), ηλ)/(1 + 2ηλ₂).

    The step size η defaults to 1/(2·largest eigenvalue of XᵀX), with which the objective never rises.
    """
    X, y = as_data(X, y)
    (X, x_mean), (y, y_mean) = centre(X, intercept), centre(y, intercept)
    lam, l2, route = as_penalty(lam), as_penalty(l2, "l2"), [_first(start, X)]
    if step_size is None:
        step_size = 0.5 / float(np.linalg.norm(X, 2) or 1) ** 2
    eta = as_penalty(step_size, "step_size")
    for _step in range(as_count(steps, "steps")):
        downhill = route[-1] + 2 * eta * (y - X @ route[-1]) @ X
        route.append(_shrink(downhill, eta * lam) / (1 + 2 * eta * l2))
    coefs = np.array(route)
    return Iterates(coefs, y_mean - coefs @ x_mean, _objective(X, y, coefs, lam, l2))


def irls(X: ArrayLike, y: ArrayLike, steps: int = 20, *, l2: float = 0, intercept: bool = True) -> Iterates:
    """Newton's method for logistic regression from zero: β ← β + (XᵀWX + 2λ₂I)⁻¹(Xᵀ(y − p) − 2λ₂β).

    W holds the weights p(1 − p). A step that would raise the objective is halved. On separated classes
    with λ₂ = 0 the iterates grow step after step, and stay finite.
    """
    X, y = as_data(X, y)
    sign, l2 = 2 * as_classes(y) - 1, as_penalty(l2, "l2")
    X, x_mean = centre(X, intercept)
    X = np.column_stack([np.full(len(X), float(intercept)), X])
    penalty = np.append(0, np.full(len(x_mean), l2))

    def objective(beta: Array) -> float:
        return log_loss(sign * (X @ beta)).sum() + penalty @ beta**2

    route = [np.zeros(X.shape[1])]
    values = [objective(route[0])]
    for _step in range(as_count(steps, "steps")):
        beta = route[-1]
        margin = sign * (X @ beta)
        miss = sigmoid(-margin)  # |y − p|, accurate even where p rounds to 0 or 1.
        hessian = (X.T * (miss * sigmoid(margin))) @ X + np.diag(2 * penalty)
        gradient = 2 * penalty * beta - (sign * miss) @ X
        unit = np.sqrt(hessian.diagonal()) + 1e-150  # So that no column's unit makes it look singular.
        step = np.linalg.lstsq(hessian / unit / unit[:, None], -gradient / unit)[0] / unit
        step[hessian.diagonal() == 0] = 0
        while (value := objective(beta + step)) > values[-1] * (1 + 1e-12):
            step /= 2
        route.append(beta + step)
        values.append(value)
    betas = np.array(route)
    return Iterates(betas[:, 1:], betas[:, 0] - betas[:, 1:] @ x_mean, np.array(values))


def _shrink(z: Array, threshold: Array | float) -> Array:
    return z - np.minimum(np.maximum(z, -threshold), threshold)


def _first(start: ArrayLike | None, X: Array) -> Array:
    coef = np.zeros(X.shape[1]) if start is None else as_numbers(start, "start").flatten()
    if len(coef) != X.shape[1]:
        raise ValueError(_("start must have one value for each column of X."))
    return coef


def _objective(X: Array, y: Array, coefs: Array, l1: float, l2: float) -> Array:
    return squares(y[:, None] - X @ coefs.T) + l1 * np.abs(coefs).sum(axis=1) + l2 * squares(coefs.T)
