"""Penalised regression in NumPy and SciPy.

Linear fits minimise ‖y − β₀ − Xβ‖² + λ₁‖β‖₁ + λ₂‖β‖₂², with no ½ and no 1/n. Logistic fits put the
summed negative log-likelihood in place of the squares. β₀ is never penalised. Where a function takes
a `mix`, λ₁ = mix·λ and λ₂ = (1 − mix)·λ.
"""

from .bridge import LocalOptimumWarning, bridge, bridge_threshold
from .classify import logistic, logistic_path
from .columns import standardize, vif
from .homotopy import lasso_path
from .iterations import coordinate_descent, irls, proximal_gradient, soft_threshold
from .leave_one_out import ridge_loo
from .linear import elastic_net, elastic_net_path, lambda_max, lasso, ols, ridge, ridge_path
from .results import ConvergenceWarning, CrossValidation, EdgeWarning, Fit, Iterates, Path, SeparationWarning
from .sampling import Posterior, SamplingWarning, posterior
from .subset import best_subset
from .validation import cross_validate

__all__ = [
    "ConvergenceWarning",
    "CrossValidation",
    "EdgeWarning",
    "Fit",
    "Iterates",
    "LocalOptimumWarning",
    "Path",
    "Posterior",
    "SamplingWarning",
    "SeparationWarning",
    "best_subset",
    "bridge",
    "bridge_threshold",
    "coordinate_descent",
    "cross_validate",
    "elastic_net",
    "elastic_net_path",
    "irls",
    "lambda_max",
    "lasso",
    "lasso_path",
    "logistic",
    "logistic_path",
    "ols",
    "posterior",
    "proximal_gradient",
    "ridge",
    "ridge_loo",
    "ridge_path",
    "soft_threshold",
    "standardize",
    "vif",
]
