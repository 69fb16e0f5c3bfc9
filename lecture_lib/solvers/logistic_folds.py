"""The held-out log-loss of every fold at every λ."""

import numpy as np

from lecture_lib.i18n import _

from .classify import follow, logistic_grid
from .columns import standardize
from .inputs import Array
from .progress import Progress, steps
from .results import log_loss
from .together import Together


class LogisticFolds:
    """Fits the folds together where the table is tall enough, and whatever that leaves one by one."""

    def __init__(self, X: Array, y: Array, parts: list[np.ndarray]) -> None:
        order, ends = np.concatenate(parts), np.cumsum([len(rows) for rows in parts])
        self.X, self.y = X.take(order, axis=0), y[order]  # Each fold's rows now lie together.
        self.parts = [slice(end - len(rows), end) for end, rows in zip(ends, parts, strict=True)]
        self.Z, self.separated = standardize(self.X), False

    def default_grid(self, mix: float) -> Array:
        return logistic_grid(self.Z, self.y, mix)

    def losses(self, lambdas: Array, mix: float, progress: Progress) -> tuple[Array, bool]:
        """The summed loss, with a row for each fold, and whether every fit converged."""
        distinct, place = np.unique(lambdas, return_inverse=True)
        losses, converged = np.full((len(self.parts), len(distinct)), np.nan), True
        shared, together = np.flatnonzero(distinct)[::-1], None
        if len(self.X) > 100 * (self.X.shape[1] + 10) and len(self.parts) <= 20:
            together = Together(self.Z, self.y, self.parts, mix)
        first = len(shared) if together else 0
        for step in steps(first + len(self.parts), progress, _("Cross-validation")):
            if together and step < first:
                losses[:, shared[step]] = together.losses(distinct[shared[step]])
            elif (left := np.isnan(losses[step - first])).any():
                losses[step - first, left], done = self.alone(self.parts[step - first], distinct[left], mix)
                converged &= done
        return losses[:, place], converged

    def alone(self, out: slice, rising: Array, mix: float) -> tuple[list[float], bool]:
        """One fold's loss at each λ, from a path of its own."""
        train = np.delete(self.X, out, axis=0)
        test, sign = standardize(self.X[out], like=train), 2 * self.y[out] - 1
        fits = [fit for _lam, fit in follow(standardize(train), np.delete(self.y, out), rising, mix)][::-1]
        losses = [log_loss(sign * (fit.intercept + test @ fit.coef)).sum() for fit in fits]
        self.separated |= any(fit.separated for fit in fits)
        return losses, all(fit.converged for fit in fits)
