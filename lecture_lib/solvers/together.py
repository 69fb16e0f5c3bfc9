"""Newton's method on all folds at once, for tables so tall that the folds' fits nearly agree.

All folds start from a fit on every row and keep its weights. One pass over the table then forms every
Hessian, and one more every gradient.
"""

import numpy as np

from .classify import extrapolate
from .columns import spread, squares
from .factor import cholesky
from .inputs import Array
from .linear import solve
from .moments import SEVEN_DIGITS, moments, others
from .newton import Newton, around, close_enough, residuals_and_weights
from .results import Fit, log_loss, sigmoid


class Together:
    def __init__(self, Z: Array, y: Array, parts: list[slice], mix: float) -> None:
        self.y, self.parts, self.mix = y, parts, mix
        self.sizes = [len(y) - len(y[rows]) for rows in parts]
        self.newton, self.past = Newton(Z, y), list[tuple[float, Fit]]()
        self.newton.hessian(np.ones(len(y)))  # This settles on a basis.
        assert self.newton.basis
        self.basis = self.newton.basis
        self.scales = {
            k: spread(squares(R[1:, 1:] @ self.basis.T), self.sizes[k])
            for k, R in self.hessians(np.ones(len(y))).items()
        }

    def losses(self, lam: float) -> Array:
        """Each fold's held-out loss, or NaN for a fold that strays too far from the others. λ must fall."""
        newton, l1, l2 = self.newton, self.mix * lam, (1 - self.mix) * lam
        more = len(self.y) / np.mean(self.sizes)  # On all rows it takes this much more λ to shrink as much.
        start = newton.fit(more * l1, more * l2, extrapolate(self.past, lam, newton.shift), rough=True)
        self.past.append((lam, start))
        coefs = np.tile(start.coef, (len(self.parts), 1))
        offsets = np.full(len(coefs), start.intercept + newton.shift @ start.coef)
        anchor = offsets[0] + newton.X @ start.coef
        residuals, weights = residuals_and_weights(newton.sign, anchor)
        live = {k: R for k, R in self.hessians(weights).items() if k in self.scales}
        own = np.array([np.append(residuals[i].sum(), residuals[i] @ self.basis.U[i]) for i in self.parts])
        pulls = others(own)
        drift, losses = np.full(len(coefs), np.inf), np.full(len(coefs), np.nan)
        for _step in range(12):
            for k, R in list(live.items()):
                problem = around(self.basis.problem(R, pulls[k], self.sizes[k]), coefs[k], offsets[k])
                fit = solve(problem.scaled(self.scales[k]), 2 * l1, 2 * l2, coefs[k] * self.scales[k])
                step, moved = fit.coef - coefs[k] * self.scales[k], abs(fit.intercept - offsets[k])
                coefs[k], offsets[k] = fit.coef / self.scales[k], fit.intercept
                if fit.converged and close_enough(fit.coef, step, moved, drift[k]):
                    out = self.parts[k]
                    losses[k] = log_loss(newton.sign[out] * (offsets[k] + newton.X[out] @ coefs[k])).sum()
                    del live[k]
            if not (folds := list(live)):
                break
            fits = self.basis.weights(coefs[folds], offsets[folds])
            pulls[folds], drift[folds] = self.gradients(fits, folds, anchor)
            live = {k: R for k, R in live.items() if drift[k] < 2}
        return losses

    def hessians(self, weights: Array) -> dict[int, Array]:
        """The Cholesky factor for each fold's training rows, where it is accurate."""
        sums = np.array([moments(self.basis.U[rows], weights[rows]) for rows in self.parts])
        factors = [cholesky(rest, SEVEN_DIGITS) for rest in others(sums)]
        return {k: R for k, R in enumerate(factors) if R is not None}

    def gradients(self, fits: Array, folds: list[int], anchor: Array) -> tuple[Array, Array]:
        """Each fold's Σ(y − p)·v over its training rows, and how far their scores are from `anchor`."""
        pulls, drift = np.zeros_like(fits), np.zeros(len(folds))
        size = 100_000 // fits.shape[1]  # So many rows stay in the processor's cache for their second use.
        for k, rows in enumerate(self.parts):
            trains = np.not_equal(folds, k)
            for i in range(rows.start, rows.stop, size):
                piece = slice(i, min(i + size, rows.stop))
                U = self.basis.U[piece]
                scores = fits[trains, 1:] @ U.T + fits[trains, :1]
                residuals = self.y[piece] - sigmoid(scores)
                pulls[trains] += np.column_stack([residuals.sum(axis=1), residuals @ U])
                drift[trains] = np.maximum(drift[trains], np.abs(scores - anchor[piece]).max(axis=1))
        return pulls, drift
