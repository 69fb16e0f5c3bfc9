"""The held-out log-loss of every fold at every λ."""

from collections.abc import Callable

import numpy as np

from .classify import extrapolate, follow, logistic_grid
from .columns import spread, squares, standardize
from .factor import cholesky
from .inputs import Array
from .linear import solve
from .moments import SEVEN_DIGITS, Basis, moments, total
from .newton import Newton, around, close_enough, residuals_and_weights
from .results import Fit, log_loss, sigmoid


class LogisticFolds:
    def __init__(self, X: Array, y: Array, parts: list[np.ndarray]) -> None:
        order, ends = np.concatenate(parts), np.cumsum([len(rows) for rows in parts])
        self.X, self.y = X.take(order, axis=0), y[order]  # Each fold's rows now lie together.
        self.parts = [slice(end - len(rows), end) for end, rows in zip(ends, parts, strict=True)]
        self.sign, self.Z = 2 * self.y - 1, standardize(self.X)

    def default_grid(self, mix: float) -> Array:
        return logistic_grid(self.Z, self.y, mix)

    def losses(self, lambdas: Array, mix: float, tick: Callable[[int, int], object]) -> tuple[Array, bool]:
        """The summed loss, with a row for each fold, and whether every fit converged."""
        distinct, place = np.unique(lambdas, return_inverse=True)
        losses, converged = np.full((len(self.parts), len(distinct)), np.nan), True
        steps = len(distinct) + len(self.parts)
        if len(self.X) > 100 * (self.X.shape[1] + 10) and len(self.parts) <= 20:
            together = Together(self.Z, self.sign, self.parts)
            for i in np.flatnonzero(distinct)[::-1]:
                losses[:, i] = together.losses(mix * distinct[i], (1 - mix) * distinct[i], distinct[i])
                tick(len(distinct) - int(i), steps)
        for k, out in enumerate(self.parts):
            if (left := np.flatnonzero(np.isnan(losses[k]))).size:
                train = np.delete(self.X, out, axis=0)
                test, train = standardize(self.X[out], like=train), standardize(train)
                fits = follow(train, np.delete(self.y, out), distinct[left], mix)
                for i, (_lam, fit) in zip(left[::-1], fits, strict=True):
                    losses[k, i] = log_loss(self.sign[out] * (fit.intercept + test @ fit.coef)).sum()
                    converged &= fit.converged
            tick(len(distinct) + k + 1, steps)
        return losses[:, place], converged


class Together:
    """Newton's method on all folds at once, for tables so tall that the folds' fits nearly agree.

    All start from the fit on every row and keep its weights, so one pass over the table forms every
    Hessian, and one more every gradient. A fold for which that is not accurate gets NaN.
    """

    def __init__(self, Z: Array, sign: Array, parts: list[slice]) -> None:
        self.Z, self.sign, self.parts = Z, sign, parts
        self.newton = Newton(Z, (sign + 1) / 2)
        self.past: list[tuple[float, Fit]] = []
        self.sizes = [len(Z) - len(Z[rows]) for rows in parts]
        self.basis = Basis.plain(Z)
        if cholesky(moments(Z), SEVEN_DIGITS) is None:
            self.basis = Basis.orthonormal(Z)
        sums = np.array([moments(self.basis.U[rows]) for rows in parts])
        roots = [cholesky(total(sums, k), SEVEN_DIGITS / 10) for k in range(len(parts))]
        self.scales = {
            k: spread(squares(R[1:, 1:] @ self.basis.T), self.sizes[k])
            for k, R in enumerate(roots)
            if R is not None
        }

    def losses(self, l1: float, l2: float, lam: float) -> Array:
        more = len(self.Z) / np.mean(self.sizes)  # On all rows, it takes this much more λ to shrink as much.
        start = self.newton.fit(
            more * l1, more * l2, extrapolate(self.past, lam, self.newton.shift), rough=True
        )
        self.past.append((lam, start))
        anchor = start.intercept + self.Z @ start.coef
        residuals, weights = residuals_and_weights(self.sign, anchor)
        U, count = self.basis.U, len(self.parts)
        sums = np.array([moments(U[rows], weights[rows]) for rows in self.parts])
        pulls = np.array([np.append(residuals[rows].sum(), residuals[rows] @ U[rows]) for rows in self.parts])
        pulls = np.array([total(pulls, k) for k in range(count)])
        roots = {k: R for k in self.scales if (R := cholesky(total(sums, k), SEVEN_DIGITS)) is not None}
        coefs, offsets = np.tile(start.coef, (count, 1)), np.full(count, start.intercept)
        drift, done = np.full(count, np.inf), np.zeros(count, bool)
        for _step in range(8):
            for k, R in roots.items():
                scale = self.scales[k]
                problem = around(self.basis.problem(R, pulls[k], self.sizes[k]), coefs[k], offsets[k])
                fit = solve(problem.scaled(scale), 2 * l1, 2 * l2, coefs[k] * scale)
                step, coefs[k] = fit.coef / scale - coefs[k], fit.coef / scale
                done[k] = fit.converged and close_enough(
                    coefs[k], step, abs(fit.intercept - offsets[k]), drift[k]
                )
                offsets[k] = fit.intercept
            roots = {k: R for k, R in roots.items() if not done[k]}
            if not roots:
                break
            live = list(roots)
            pulls[live], drift[live] = self.gradients(
                self.basis.weights(coefs[live], offsets[live]), live, anchor
            )
            roots = {k: R for k, R in roots.items() if drift[k] < 1}
        margins = [
            self.sign[rows] * (offsets[k] + self.Z[rows] @ coefs[k]) for k, rows in enumerate(self.parts)
        ]
        return np.where(done, [log_loss(margin).sum() for margin in margins], np.nan)

    def gradients(self, weights: Array, folds: list[int], anchor: Array) -> tuple[Array, Array]:
        """Each fold's Σ(y − p)·v over its training rows, and how far its scores are from `anchor`."""
        pulls, drift = np.zeros_like(weights), np.zeros(len(folds))
        for k, rows in enumerate(self.parts):
            U, trains = self.basis.U[rows], np.not_equal(folds, k)
            scores = weights[:, 1:] @ U.T + weights[:, :1]
            residuals = (self.sign[rows] + 1) / 2 - sigmoid(scores)
            pulls[trains] += np.column_stack([residuals.sum(axis=1), residuals @ U])[trains]
            drift = np.maximum(drift, trains * np.abs(scores - anchor[rows]).max(axis=1))
        return pulls, drift
