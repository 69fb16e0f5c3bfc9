"""Least squares, Ridge, Lasso and the elastic net."""

import numpy as np
from numpy.typing import ArrayLike

from .active_set import MAX_ITER, ActiveSet
from .columns import centre, squares
from .factor import back_solve, cholesky, cholesky_solve, forward_solve
from .grids import default_grid
from .homotopy import interpolate, knots
from .inputs import Array, as_classes, as_count, as_data, as_lambdas, as_mix, as_penalty
from .problem import NINE_DIGITS, Problem, compress
from .refine import refine
from .results import Fit, Path, report
from .spectrum import decompose


def ols(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖². Where many β do, return the one of least norm."""
    X, y = as_data(X, y)
    problem = compress(X, y, intercept)
    fit = solve(problem, 0, 0)
    if problem.triangular and cholesky(problem.A.T @ problem.A, NINE_DIGITS) is None:
        return refine(X, y, problem, fit, intercept)
    return fit


def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖² + λ‖β‖₂²."""
    return solve(compress(*as_data(X, y), intercept), 0, as_penalty(lam))


def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, max_iter: int = MAX_ITER) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖² + λ‖β‖₁. Zeros are exact. Of identical columns, the first gets the weight."""
    fit = solve(compress(*as_data(X, y), intercept), as_penalty(lam), 0, None, as_count(max_iter, "max_iter"))
    report(fit.converged)
    return fit


def elastic_net(
    X: ArrayLike, y: ArrayLike, l1: float, l2: float, *, intercept: bool = True, max_iter: int = MAX_ITER
) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖² + λ₁‖β‖₁ + λ₂‖β‖₂²."""
    l1, l2 = as_penalty(l1, "l1"), as_penalty(l2, "l2")
    fit = solve(compress(*as_data(X, y), intercept), l1, l2, None, as_count(max_iter, "max_iter"))
    report(fit.converged)
    return fit


def lambda_max(X: ArrayLike, y: ArrayLike, *, logistic: bool = False, intercept: bool = True) -> float:
    """The least λ₁ at which every coefficient is zero: 2·max|xⱼᵀ(y − ȳ)|, or half that if logistic."""
    X, y = as_data(X, y)
    residual = as_classes(y) - 0.5 if logistic else 2 * y
    return float(np.abs(centre(residual, intercept)[0] @ centre(X, intercept)[0]).max())


def ridge_path(
    X: ArrayLike, y: ArrayLike, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> Path:
    """Ridge fits at `lambdas`, in the order given; by default at 100 falling values and then 0."""
    problem = compress(*as_data(X, y), intercept)
    grid = np.append(linear_grid(problem, 0), 0) if lambdas is None else as_lambdas(lambdas)
    spectrum = decompose(problem)
    coefs = spectrum.ridge(grid)
    return Path(grid, coefs, problem.intercepts(coefs), True, lambda lam: problem.fit(spectrum.ridge(lam)))


def elastic_net_path(
    X: ArrayLike, y: ArrayLike, mix: float = 0.5, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> Path:
    """Fits with λ₁ = mix·λ and λ₂ = (1 − mix)·λ at `lambdas`; by default at 100 falling values."""
    problem, mix = compress(*as_data(X, y), intercept), as_mix(mix)
    grid = linear_grid(problem, mix) if lambdas is None else as_lambdas(lambdas)
    coefs, converged = solve_grid(problem, grid, mix)
    report(converged)
    intercepts = problem.intercepts(coefs)
    return Path(grid, coefs, intercepts, converged, lambda lam: solve(problem, mix * lam, (1 - mix) * lam))


def linear_grid(problem: Problem, mix: float) -> Array:
    return default_grid(2 * problem.b @ problem.A, squares(problem.A), problem.n, mix, 100)


def solve(
    problem: Problem, l1: float, l2: float, start: Array | None = None, max_iter: int = MAX_ITER
) -> Fit:
    """One fit, by the simplest method that is accurate for it."""
    A, b = problem.A, problem.b
    if l1 > 0:
        solver = ActiveSet(A, b)
        found, converged = solver.solve(l1, l2, np.zeros(A.shape[1]) if start is None else start, max_iter)
        if (
            l2 == 0
            and start is None
            and max_iter == MAX_ITER
            and (not converged or solver.near_tie(found, l1))
        ):
            _lambdas, coefs, converged = knots(A, b, l1)  # The path is slower, but tells near copies apart.
            found = coefs[-1]
        return problem.fit(found, converged)
    coef = None
    if l2 == 0 and problem.triangular:
        coef = back_solve(A, b)
    elif len(A) == A.shape[1] < problem.n:
        coef = cholesky_solve(A.T @ A, l2, b @ A)
    elif len(A) and l2 > 0 and (R := cholesky(A @ A.T + l2 * np.eye(len(A)), 5e3)) is not None:
        coef = back_solve(R, forward_solve(R, b)) @ A  # Wide: (AᵀA + λI)⁻¹Aᵀ equals Aᵀ(AAᵀ + λI)⁻¹.
    return problem.fit(decompose(problem).ridge(l2) if coef is None else coef)


def solve_grid(problem: Problem, lambdas: Array, mix: float) -> tuple[Array, bool]:
    """A row of coefficients for each λ, and whether every fit converged."""
    if mix == 0:
        return decompose(problem).ridge(lambdas), True
    if mix == 1:
        corners, coefs, converged = knots(problem.A, problem.b, lambdas.min())
        coefs = interpolate(corners, coefs, lambdas)
    else:
        solver, converged = ActiveSet(problem.A, problem.b), True
        coefs = np.zeros((len(lambdas), problem.A.shape[1]))
        coef = coefs[0]
        for i in np.argsort(-lambdas)[: np.count_nonzero(lambdas)]:  # Each fit starts from the last.
            coef, done = solver.solve(mix * lambdas[i], (1 - mix) * lambdas[i], coef)
            coefs[i], converged = coef, converged and done
    if not lambdas.all():
        coefs[lambdas == 0] = solve(problem, 0, 0).coef
    return coefs, converged
