"""What the solvers return, and the warnings that go with it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.i18n import _

from .inputs import Array, as_matrix, as_numbers, as_penalty
from .threads import one_thread


class ConvergenceWarning(UserWarning):
    """The result is not the optimum."""


class SeparationWarning(ConvergenceWarning):
    """A plane separates the classes, so there is no optimum to find."""


class EdgeWarning(UserWarning):
    """The best λ is the first or the last of the default grid."""


def report(converged: bool, separated: bool = False) -> None:
    """Warn whoever called the public function, unless all went well."""
    if separated:
        message = _("The classes are separated, so no finite estimate exists. Add a penalty.")
        warnings.warn(message, SeparationWarning, stacklevel=4)
    elif not converged:
        message = _("The solver did not converge. This is its last iterate, not the optimum.")
        warnings.warn(message, ConvergenceWarning, stacklevel=4)


def sigmoid(score: Array) -> Array:
    """1/(1 + e⁻ˢ), without overflow."""
    return 1 / (1 + np.exp(np.minimum(-score, 700)))


def log_loss(margin: Array) -> Array:
    """−log sigmoid(margin), where a row's margin is its score, negated for class 0."""
    return np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)


@dataclass(frozen=True, eq=False)
class Fit:
    """One fitted model. `separated` marks a logistic fit for which no finite estimate exists."""

    coef: Array
    intercept: float = 0.0
    converged: bool = True
    logistic: bool = False
    separated: bool = False

    def linear_predictor(self, X: ArrayLike) -> Array:
        """β₀ + Xβ. A flat X is one row, or one column if the model has a single feature."""
        X = as_numbers(X, "X")
        X = as_matrix(X[None] if X.ndim == 1 and len(self.coef) > 1 else X)
        if X.shape[1] != len(self.coef):
            message = _("X has {given} columns, but the model was fitted on {fitted}.")
            raise ValueError(message.format(given=X.shape[1], fitted=len(self.coef)))
        return self.intercept + X @ self.coef

    def predict(self, X: ArrayLike) -> Array:
        """The predicted y of each row; for a logistic model, the probability of class 1."""
        score = self.linear_predictor(X)
        return sigmoid(score) if self.logistic else score


@dataclass(frozen=True, eq=False)
class Path:
    """Fits along λ: row i of `coefs` and `intercepts` belongs to `lambdas[i]`."""

    lambdas: Array
    coefs: Array
    intercepts: Array
    converged: bool
    _solve: Callable[[float], Fit] = field(repr=False)

    @one_thread
    def at(self, lam: float) -> Fit:
        """The optimum at any λ ≥ 0, whether or not it is one of `lambdas`."""
        fit = self._solve(as_penalty(lam))
        report(fit.converged, fit.separated)
        return fit


@dataclass(frozen=True, eq=False)
class Iterates:
    """A solver's route. Row 0 is the start, and row k the state after k steps."""

    coefs: Array
    intercepts: Array
    objective: Array


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The held-out `error` at each of `lambdas`, as a mean over all rows, and its standard error `se`."""

    lambdas: Array
    error: Array
    se: Array
    converged: bool = True

    @property
    def best(self) -> float:
        """The λ with the least error; of equals, the largest."""
        return float(self.lambdas[self.error == self.error.min()].max())

    @property
    def one_se(self) -> float:
        """The largest λ whose error is within one standard error of the least."""
        limit = (self.error + self.se)[self.lambdas == self.best][0]
        return float(self.lambdas[self.error <= limit].max())

    @property
    def edge(self) -> Literal["low", "high"] | None:
        """Which end of the grid `best` lies at, or None if the grid brackets it."""
        if self.best == self.lambdas.max():
            return "high"
        return "low" if self.best == self.lambdas.min() else None


def report_edge(result: CrossValidation) -> None:
    if result.edge == "low":
        message = _("The error is least at the grid's lower edge: a smaller λ may do better still.")
        warnings.warn(message, EdgeWarning, stacklevel=4)
    if result.edge == "high":
        message = _("The error is least at the grid's upper edge: these features barely predict y.")
        warnings.warn(message, EdgeWarning, stacklevel=4)
