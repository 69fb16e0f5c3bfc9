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
from .threads import one_thread


@one_thread
def ols(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖². Where many β do, return the one of least norm."""
    X, y = as_data(X, y)
    problem = compress(X, y, intercept)
    fit = solve(problem, 0, 0)
    if problem.triangular and cholesky(problem.A.T @ problem.A, NINE_DIGITS) is None:
        return refine(X, y, problem, fit, intercept)
    return fit


@one_thread
def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖² + λ‖β‖₂²."""
    return solve(compress(*as_data(X, y), intercept), 0, as_penalty(lam))


@one_thread
def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, max_iter: int = MAX_ITER) -> Fit:
    """Minimise ‖y − β₀ − Xβ‖² + λ‖β‖₁. Zeros are exact. Of identical columns, the first gets the weight."""
    fit = solve(compress(*as_data(X, y), intercept), as_penalty(lam), 0, None, as_count(max_iter, "max_iter"))
    report(fit.converged)
    return fit


@one_thread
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


@one_thread
def ridge_path(
    X: ArrayLike, y: ArrayLike, lambdas: ArrayLike | None = None, *, intercept: bool = True
) -> Path:
    """Ridge fits at `lambdas`, in the order given; by default at 100 falling values and then 0."""
    problem = compress(*as_data(X, y), intercept)
    grid = np.append(linear_grid(problem, 0), 0) if lambdas is None else as_lambdas(lambdas)
    spectrum = decompose(problem)
    coefs = spectrum.ridge(grid)
    return Path(grid, coefs, problem.intercepts(coefs), True, lambda lam: problem.fit(spectrum.ridge(lam)))


@one_thread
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
    if l1 == 0:
        coef = ridge_directly(problem, l2)
        return problem.fit(decompose(problem).ridge(l2) if coef is None else coef)
    A, b = problem.A, problem.b
    plain_lasso = l2 == 0 and start is None and max_iter == MAX_ITER
    if not plain_lasso or A.shape[1] < problem.n:
        solver = ActiveSet(A, b)
        coef, converged = solver.solve(l1, l2, np.zeros(A.shape[1]) if start is None else start, max_iter)
        if not plain_lasso or (converged and not solver.near_tie(coef, l1)):
            return problem.fit(coef, converged)
    # Following the path suits wide tables, tells near copies apart, and settles ties alike on every machine.
    _lambdas, coefs, converged = knots(A, b, l1)
    return problem.fit(coefs[-1], converged)


def ridge_directly(problem: Problem, lam: float) -> Array | None:
    """β = (AᵀA + λI)⁻¹Aᵀb, or None where that system is too close to singular."""
    A, b = problem.A, problem.b
    if lam == 0 and problem.triangular:
        return back_solve(A, b)
    if len(A) == A.shape[1] < problem.n:
        return cholesky_solve(A.T @ A, lam, b @ A)
    # With fewer rows than columns, the same β is Aᵀ(AAᵀ + λI)⁻¹b.
    if lam == 0 or not len(A) or (R := cholesky(A @ A.T + lam * np.eye(len(A)), 5e3)) is None:
        return None
    dual = back_solve(R, forward_solve(R, b))
    coef = dual @ A
    return coef + back_solve(R, forward_solve(R, b - A @ coef - lam * dual)) @ A  # Less its rounding error.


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
