"""Newton's method for logistic regression: each step is a penalised, weighted least-squares fit."""

import numpy as np

from .columns import centre
from .factor import cholesky, cholesky_solve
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
    miss = np.maximum(sigmoid(-sign * score), 1e-200)
    return sign * miss, miss * np.maximum(1 - miss, 1e-8)


def distance(score: Array, other: Array) -> float:
    """The largest change d in a score, short of where weights underflow. They change by a factor up to eᵈ."""
    change = np.abs(score - other)
    i = change.argmax()
    if max(abs(score[i]), abs(other[i])) < 700:
        return float(change[i])
    return float(np.abs(score.clip(-700, 700) - other.clip(-700, 700)).max())


def close_enough(coef: Array, step: Array, moved: float, drift: float) -> bool:
    """Whether a step leaves a negligible error: at most about its own size times the drift of its weights."""
    size = max(np.abs(step).max() / (np.abs(coef).max() + 1e-300), moved / 5)
    return drift < 1 and size * drift < TOLERANCE


class Newton:
    """Fits one table at any penalties. Scores are offset + X·coef, with X moved near zero."""

    def __init__(self, X: Array, y: Array, intercept: bool = True) -> None:
        n, p = X.shape
        X = np.asfortranarray(X) if p < 20 else X  # NumPy is slow along short rows.
        self.X, self.shift = near_zero(X) if intercept else (X, np.zeros(p))
        self.sign, self.intercept = 2 * y - 1, intercept
        self.log_odds = float(np.log(y.sum() / (n - y.sum()))) if intercept else 0.0
        self.basis = Basis.plain(self.X, np.zeros(p)) if n > p else None
        # A Hessian is kept, as its factor R, while the scores stay near the anchor where it was formed.
        self.R: Array | None = None
        self.anchor, self.patience = np.zeros(n), 0.8 if n * p * p > 1e7 else 0.02

    def fit(
        self, l1: float, l2: float, start: Fit | None = None, max_iter: int = MAX_STEPS, rough: bool = False
    ) -> Fit:
        """The optimum or, if `rough`, the first iterate that a short step leads to."""

        def objective(coef: Array, score: Array) -> float:
            return log_loss(self.sign * score).sum() + l1 * np.abs(coef).sum() + l2 * coef @ coef

        coef, offset = np.zeros(self.X.shape[1]), self.log_odds
        if start is not None:
            coef, offset = start.coef, float(start.intercept + self.shift @ start.coef)
        score = offset + self.X @ coef
        if start is not None and (self.sign * score).min() < -30 and objective(coef, score) > len(score):
            return self.fit(l1, l2, None, max_iter, rough)  # That start is worse than none.
        converged = separated = False
        moved, drift, slow = np.inf, distance(score, self.anchor), False
        for count in range(max_iter):
            goal = self.goal(coef, offset, score, l1, l2, renew=slow or drift > self.patience)
            step, shift = goal.coef - coef, goal.intercept - offset
            change = shift + self.X @ step
            before, moved = moved, distance(new := score + change, score)
            drift = moved if self.anchor is score else max(drift, distance(new, self.anchor))
            slow = moved > before / 10
            converged = goal.converged and close_enough(goal.coef, step, moved, drift)
            if drift > 0.69:  # Until a weight doubles, the step is sure to go downhill.
                limit = objective(coef, score) * (1 + 1e-14)
                while objective(coef + step, new) > limit:
                    step, shift, change = step / 2, shift / 2, change / 2
                    new = score + change
            coef, offset, score = coef + step, offset + shift, new
            if l1 == l2 == 0 and not converged:
                # On separated classes, margins grow by about 1 a step until rounding hides them, near 36.
                separated = (self.sign * score).min() > 1e-3 or separates(self.sign * change)
                separated = separated or (
                    count == 30 and is_separated(self.X + self.shift, self.sign, self.intercept)
                )
            if converged or separated or (rough and moved < 0.5):
                break
        return Fit(coef, float(offset - self.shift @ coef), bool(converged), True, bool(separated))

    def goal(self, coef: Array, offset: float, score: Array, l1: float, l2: float, renew: bool) -> Fit:
        """The optimum once the loss is replaced by its parabola at `score`."""
        residuals, weights = residuals_and_weights(self.sign, score)
        if l1 == 0 < l2 and self.intercept and len(coef) < len(score) < 2 * len(coef):
            # With so few rows, factoring a Hessian costs as much as forming it, so put λ₂ in it first.
            pull = np.append(residuals.sum(), residuals @ self.X - 2 * l2 * coef)
            step = cholesky_solve(moments(self.X, weights), np.append(0, np.full(len(coef), 2 * l2)), pull)
            if step is not None:
                self.R, self.anchor = None, score
                return Fit(coef + step[1:], offset + step[0])
        if renew or self.R is None:
            self.R, self.anchor = self.hessian(weights), score
        if self.basis and self.R is not None:
            pull = np.concatenate([[residuals.sum() * self.intercept], residuals @ self.basis.U])
            problem = around(self.basis.problem(self.R, pull, len(score)), coef, offset)
            return solve(problem, 2 * l1, 2 * l2, coef)
        # Without a Hessian, fit the working response on the weighted rows themselves.
        use = self.candidates(coef, residuals, l1)
        X, x_mean = centre(self.X[:, use], self.intercept, weights)
        y, y_mean = centre(score + residuals / weights, self.intercept, weights)
        root, more = np.sqrt(weights / weights.mean()), 2 / weights.mean()
        problem = from_centred(X * root[:, None], y * root, x_mean + self.shift[use], float(y_mean))
        fit = solve(problem, more * l1, more * l2, coef[use])
        coef, pull = np.zeros_like(coef), np.abs(weights * (y - X @ fit.coef) @ self.X)
        coef[use] = fit.coef
        complete = pull.max() <= max(l1, pull[use].max()) * (1 + 1e-11)  # No column left out wants to enter.
        return Fit(coef, float(y_mean - x_mean @ fit.coef), fit.converged and complete)

    def hessian(self, weights: Array) -> Array | None:
        """Its Cholesky factor, or None where sums of products cannot give that accurately."""
        if not self.basis:
            return None
        sums = moments(self.basis.U, weights)
        if not self.intercept:
            sums[0], sums[:, 0], sums[0, 0] = 0, 0, 1
        R = cholesky(sums, SEVEN_DIGITS)
        if R is None and not self.basis.rotated:
            basis = Basis.orthonormal(self.X + self.shift, self.intercept)
            self.basis = Basis(basis.U, basis.T, basis.mean - self.shift)
            return self.hessian(weights)
        return R

    def candidates(self, coef: Array, residuals: Array, l1: float) -> np.ndarray:
        """The columns that the next step may use: those in use, and those closest to entering."""
        if l1 == 0:
            return np.arange(len(coef))
        pull = np.abs(residuals @ self.X)
        pull[coef != 0] = np.inf
        count = min(np.count_nonzero(pull > 0.97 * l1) + 1, 2 * np.count_nonzero(coef) + 20)
        return np.sort(np.argsort(-pull)[:count])


def around(problem: Problem, coef: Array, offset: float) -> Problem:
    """Turn least squares on a fit's residuals into least squares for the fit itself."""
    y_mean = float(problem.y_mean + offset + problem.x_mean @ coef)
    return Problem(problem.A, problem.b + problem.A @ coef, problem.x_mean, y_mean, problem.n)
