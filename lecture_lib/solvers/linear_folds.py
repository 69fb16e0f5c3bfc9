"""The held-out squared error of every fold at every λ."""

import numpy as np

from lecture_lib.i18n import _

from .columns import spread, squares
from .factor import cholesky
from .inputs import Array
from .linear import linear_grid, solve_grid
from .moments import SEVEN_DIGITS, Basis, moments, near_zero, others
from .problem import Problem, compress
from .progress import Progress, steps


def standardised(problem: Problem) -> tuple[Problem, Array]:
    """The same problem on standardised columns, and their scales. Its coefficients are scale·β."""
    scale = spread(squares(problem.A), problem.n)
    return problem.scaled(scale), scale


class LinearFolds:
    """Fits a fold from the sums of the other folds or, where that would lose accuracy, from their rows."""

    def __init__(self, X: Array, y: Array, parts: list[np.ndarray]) -> None:
        self.X, self.y, self.parts = X, near_zero(y[:, None])[0][:, 0], parts
        self.basis: Basis | None = None
        if len(X) - max(map(len, parts)) > X.shape[1] and len(parts) * X.shape[1] ** 2 < 1e7:
            self.add_up(Basis.plain(*near_zero(X)))
            if cholesky(self.sums.sum(axis=0)[:-1, :-1], SEVEN_DIGITS) is None:
                self.add_up(Basis.orthonormal(X))

    def add_up(self, basis: Basis) -> None:
        """One pass over the rows gives each fold's sums of products of 1, the columns and y."""
        self.basis, self.sums = basis, np.empty((len(self.parts), len(basis.T) + 2, len(basis.T) + 2))
        for sums, rows in zip(self.sums, self.parts, strict=True):
            U, y = basis.U.take(rows, axis=0), self.y[rows]
            sums[:-1, :-1] = moments(U)
            sums[-1] = sums[:, -1] = np.concatenate([[y.sum()], y @ U, [y @ y]])
        self.rest = others(self.sums)

    def training(self, without: int | None = None) -> Problem:
        """Least squares on all rows but those of one fold."""
        out = self.parts[without] if without is not None else np.zeros(0, int)
        if self.basis:
            sums = self.sums.sum(axis=0) if without is None else self.rest[without]
            if (R := cholesky(sums[:-1, :-1], SEVEN_DIGITS)) is not None:
                return self.basis.problem(R, sums[-1, :-1], len(self.y) - len(out))
        return compress(np.delete(self.X, out, axis=0), np.delete(self.y, out))

    def default_grid(self, mix: float) -> Array:
        return linear_grid(standardised(self.training())[0], mix)

    def losses(self, lambdas: Array, mix: float, progress: Progress) -> tuple[Array, bool]:
        """The summed loss, with a row for each fold, and whether every fit converged."""
        losses, converged = [], True
        for k in steps(len(self.parts), progress, _("Cross-validation")):
            problem, scale = standardised(self.training(k))
            coefs, done = solve_grid(problem, lambdas, mix)
            losses.append(self.held_out(k, coefs / scale, problem.intercepts(coefs)))
            converged &= done
        return np.array(losses), converged

    def held_out(self, k: int, coefs: Array, intercepts: Array) -> Array:
        rows = self.parts[k]
        if self.basis and len(rows) > 4 * len(self.sums[k]):
            weights = np.column_stack([self.basis.weights(coefs, intercepts), -np.ones(len(coefs))])
            loss = (weights @ self.sums[k] * weights).sum(axis=1)
            if (loss > 1e-6 * weights**2 @ self.sums[k].diagonal()).all():  # Or else it has cancelled out.
                return loss
        return squares(self.y[rows, None] - intercepts - self.X[rows] @ coefs.T)
