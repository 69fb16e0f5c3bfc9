"""Newton's method for logistic regression: each step is a penalised, weighted least-squares fit."""

import numpy as np

from .columns import centre
from .factor import cholesky
from .inputs import Array
from .linear import solve
from .moments import SEVEN_DIGITS, Basis, moments, near_zero
from .problem import Problem, from_centred
from .results import Fit, log_loss, sigmoid
from .separation import is_separated, separates

MAX_STEPS = 1000
TOLERANCE = 1e-7


def residuals_and_weights(sign: Array, score: Array) -> tuple[Array, Array]:
    """y − p and p(1 − p). The weights have a floor, which changes the route but not the optimum."""
    miss = sigmoid(-sign * score)
    return sign * miss, miss * np.maximum(1 - miss, 1e-8)


def distance(score: Array, other: Array) -> float:
    """The largest change in a score, short of where its weight underflows. Weights change by at most eᵈ."""
    return float(
        np.abs(np.minimum(np.maximum(score, -700), 700) - np.minimum(np.maximum(other, -700), 700)).max()
    )


def close_enough(coef: Array, step: Array, moved: float, drift: float) -> bool:
    """Whether a step leaves a negligible error: about its own size times the drift in its weights."""
    size = max(np.abs(step).max() / (np.abs(coef).max() + 1e-300), moved)
    return drift < 0.3 and size * drift < TOLERANCE


class Newton:
    """Fits one table at any penalties. Scores are offset + X·coef, with X moved near zero."""

    def __init__(self, X: Array, y: Array, intercept: bool = True) -> None:
        self.X, self.shift = near_zero(X) if intercept else (X, np.zeros(X.shape[1]))
        self.sign, self.intercept = 2 * y - 1, intercept
        self.log_odds = float(np.log(y.mean() / (1 - y.mean()))) if intercept else 0.0
        self.basis = Basis.plain(self.X) if len(X) > X.shape[1] else None
        self.R: Array | None = None  # The Hessian's Cholesky factor, kept while the scores stay near...
        self.anchor = np.zeros(len(X))  # ...these, at which it was formed.

    def fit(
        self, l1: float, l2: float, start: Fit | None = None, max_iter: int = MAX_STEPS, rough: bool = False
    ) -> Fit:
        def objective(coef: Array, score: Array) -> float:
            return log_loss(self.sign * score).sum() + l1 * np.abs(coef).sum() + l2 * coef @ coef

        coef, offset, score = np.zeros(self.X.shape[1]), self.log_odds, np.full(len(self.X), self.log_odds)
        if start is not None:
            guess = start.intercept + self.shift @ start.coef
            if objective(start.coef, scores := guess + self.X @ start.coef) < objective(coef, score):
                coef, offset, score = start.coef, guess, scores
        converged = separated = False
        for count in range(max_iter):
            goal = self.goal(coef, offset, score, l1, l2)
            step, shift = goal.coef - coef, goal.intercept - offset
            change = shift + self.X @ step
            moved = distance(score + change, score)
            converged = goal.converged and close_enough(
                goal.coef, step, moved, distance(score + change, self.anchor)
            )
            share = 1.0
            if moved > 0.3:  # A short step is sure to go downhill; a long one may overshoot.
                before = objective(coef, score) * (1 + 1e-14)
                while objective(coef + share * step, score + share * change) > before:
                    share /= 2
            coef, offset, score = coef + share * step, offset + share * shift, score + share * change
            if l1 == l2 == 0 and not converged:
                # On separated classes the margins grow by about 1 a step until rounding hides them, near 36.
                separated = (self.sign * score).min() > 1e-3 or separates(self.sign * change)
                separated = separated or (count == 30 and is_separated(self.X, self.sign, self.intercept))
            if converged or separated or (rough and moved < 0.3):
                break
        return Fit(coef, float(offset - self.shift @ coef), bool(converged), True, bool(separated))

    def goal(self, coef: Array, offset: float, score: Array, l1: float, l2: float) -> Fit:
        """The optimum once the loss is replaced by its parabola at `score`."""
        residuals, weights = residuals_and_weights(self.sign, score)
        if self.basis and (self.R is None or distance(score, self.anchor) > self.patience()):
            self.R, self.anchor = self.hessian(weights), score
        if self.basis and self.R is not None:
            pull = np.concatenate([[residuals.sum() * self.intercept], residuals @ self.basis.U])
            return solve(
                around(self.basis.problem(self.R, pull, len(score)), coef, offset), 2 * l1, 2 * l2, coef
            )

        self.anchor = score
        use, complete = self.candidates(coef, residuals, l1)
        X, x_mean = centre(self.X[:, use], self.intercept, weights)
        y, y_mean = centre(score + residuals / weights, self.intercept, weights)
        root = np.sqrt(weights)
        fit = solve(
            from_centred(X * root[:, None], y * root, x_mean, float(y_mean)), 2 * l1, 2 * l2, coef[use]
        )
        coef = np.zeros_like(coef)
        coef[use] = fit.coef
        return Fit(coef, fit.intercept, fit.converged and complete)

    def patience(self) -> float:
        """How far the scores may drift before a new Hessian is worth its cost."""
        return 0.2 if self.X.size > 100_000 else 0.003

    def hessian(self, weights: Array) -> Array | None:
        """Its Cholesky factor, or None where sums of products are not accurate enough."""
        assert self.basis
        sums = moments(self.basis.U, weights)
        if not self.intercept:
            sums[0], sums[:, 0], sums[0, 0] = 0, 0, 1
        R = cholesky(sums, SEVEN_DIGITS)
        if R is None and self.basis.U is self.X:
            self.basis = Basis.orthonormal(self.X, self.intercept)
            return self.hessian(weights)
        return R

    def candidates(self, coef: Array, residuals: Array, l1: float) -> tuple[np.ndarray | slice, bool]:
        """The columns that the next step may use, and whether no other has a reason to enter."""
        if l1 == 0:
            return slice(None), True
        pull = np.abs(residuals @ self.X)
        pull[coef != 0] = np.inf
        wanted, room = np.count_nonzero(pull > l1), 2 * np.count_nonzero(coef) + 20
        count = min(max(np.count_nonzero(pull > 0.97 * l1), 1), room)
        return np.sort(np.argsort(-pull)[:count]), bool(wanted <= room)


def around(problem: Problem, coef: Array, offset: float) -> Problem:
    """Turn least squares on a fit's residuals into least squares for the fit itself."""
    y_mean = problem.y_mean + offset + problem.x_mean @ coef
    return Problem(problem.A, problem.b + problem.A @ coef, problem.x_mean, y_mean, problem.n)
