"""The exact Lasso or elastic-net fit at one penalty.

Once the signs of the coefficients are known, ‖β‖₁ is linear and one linear system gives the optimum.
So guess the signs, solve, drop the coefficients that cross zero, and add the columns that the residual
still pulls on. The objective falls every round, so no guess comes back.
"""

import numpy as np

from .columns import squares
from .factor import back_solve, cholesky_solve, forward_solve, qr_triangle
from .inputs import Array

MAX_ITER = 10_000


class ActiveSet:
    """Minimises ‖b − Aβ‖² + λ₁‖β‖₁ + λ₂‖β‖₂² for one A and b, at any penalties."""

    def __init__(self, A: Array, b: Array) -> None:
        self.columns, self.b = np.ascontiguousarray(A.T), b
        self.norms = np.sqrt(squares(A))
        self.rounding = 1e-14 * np.sqrt(b @ b) * self.norms

    def solve(self, l1: float, l2: float, start: Array, max_iter: int = MAX_ITER) -> tuple[Array, bool]:
        """The coefficients, and whether they are the optimum."""
        coef, threshold = start.copy(), l1 / 2
        active = coef.nonzero()[0]
        signs, limit, seen, slack = np.sign(coef[active]), threshold + self.rounding, set(), 1
        for _round in range(max_iter + 1):
            active = self.descend(coef, active, signs, threshold, l2)
            guess = np.sign(coef).tobytes()
            if guess in seen:  # Only rounding brings a guess back, so allow for more of it.
                if (slack := 10 * slack) > 1e4:
                    break
                limit = threshold + slack * self.rounding
            seen.add(guess)
            pull = self.columns @ (self.b - coef @ self.columns)
            excess = np.abs(pull) - limit
            excess[active] = 0
            new = (excess > 0).nonzero()[0]
            if not len(new):
                return coef, True
            # Take the strongest few. Rounding to float32 leaves copies of a column in their order.
            new = new[np.argsort((excess[new] / -excess.max()).astype(np.float32), kind="stable")]
            room = len(new) if l2 else max(len(self.b) - len(active) - 1, 1)
            new = new[: min(10 + len(active), room)]
            signs = np.sign(np.concatenate([coef[active], pull[new]]))
            active = np.concatenate([active, new])
        return coef, False

    def near_tie(self, coef: Array, l1: float) -> bool:
        """Whether the pull on an unused column is too close to the threshold to tell which is larger."""
        pull = self.columns @ (self.b - coef @ self.columns)
        return bool((np.abs(pull) > l1 / 2 - 1e3 * self.rounding)[coef == 0].any())

    def descend(
        self, coef: Array, active: np.ndarray, signs: Array, threshold: float, l2: float
    ) -> np.ndarray:
        """Move `coef` downhill until it is optimal on the columns that it still uses, and return those."""
        while len(active):
            now = coef[active]
            target, dependent = self.with_signs(active, signs * threshold, l2)
            if dependent and np.count_nonzero(now[:dependent]) < dependent:
                # Several columns came in at once and made the set dependent: let the later ones wait.
                active, signs = active[:dependent], signs[:dependent]
                continue
            if dependent:  # `target` is a direction that changes no prediction: follow it to lower ‖β‖₁.
                step = target if signs @ target < 0 else -target
                wrong = signs * step < 0
            else:
                step = target - now
                wrong = signs * target <= 0
                if not wrong.any():
                    coef[active] = target
                    break
            stop = wrong & (now == 0)
            if not dependent and np.count_nonzero(wrong) > 2:
                leap = np.where(wrong, 0, target)  # Dropping them all at once saves many solves, if it helps.
                if self.objective(active, leap, threshold, l2) < self.objective(active, now, threshold, l2):
                    coef[active], stop = leap, wrong
            if not stop.any():
                reach = np.full(len(now), np.inf)
                reach[wrong] = -now[wrong] / step[wrong]
                stop = reach == reach.min()
                coef[active] = np.where(stop, 0, now + reach.min() * step)
            active, signs = active[~stop], signs[~stop]
        return active

    def objective(self, active: np.ndarray, values: Array, threshold: float, l2: float) -> float:
        residual = self.b - values @ self.columns[active]
        return residual @ residual + 2 * threshold * np.abs(values).sum() + l2 * values @ values

    def with_signs(self, active: np.ndarray, push: Array, l2: float) -> tuple[Array, int]:
        """Solve (AᵀA + λ₂I)β = Aᵀb − push on the active columns, and return β and 0.

        If column k depends on those before it, return a vector that A maps to zero, and k.
        """
        C, b = self.columns[active], self.b
        k, m = C.shape
        if k > m and l2 > 0:  # More columns than rows: Woodbury's identity gives a smaller system.
            dual = cholesky_solve(C.T @ C, l2, l2 * b + push @ C) if l2 > 1e-8 * np.vdot(C, C) else None
            if dual is not None:
                return (C @ dual - push) / l2, 0
        elif k <= m and (coef := cholesky_solve(C @ C.T, l2, C @ b - push)) is not None:
            return coef, 0
        # Nearly dependent columns: QR never forms AᵀA, and so keeps twice the digits.
        stacked = np.block([[C.T, b[:, None]], [np.sqrt(l2) * np.eye(k, k + 1)]])
        R = qr_triangle(stacked)
        small = np.abs(R.diagonal()[:k]) <= 1e-11 * self.norms[active]
        if small.any():
            j = int(small.argmax())
            null = np.zeros(k)
            null[:j], null[j] = back_solve(R[:j, :j], R[:j, j]), -1
            null[np.abs(null) * self.norms[active] < 1e-11 * self.norms[active[j]]] = 0
            return null, j
        return back_solve(R[:k, :k], R[:k, k] - forward_solve(R[:k, :k], push)), 0
