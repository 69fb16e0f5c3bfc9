"""Notebook 07: penalties sharper than the Lasso's, and whole posteriors."""

from lecture_lib.scenes.beyond_lasso.balls import contact, family
from lecture_lib.scenes.beyond_lasso.posteriors import intervals, one_coefficient, shrinkage
from lecture_lib.scenes.beyond_lasso.priors import densities, shares
from lecture_lib.scenes.beyond_lasso.thresholds import threshold

__all__ = [
    "contact",
    "densities",
    "family",
    "intervals",
    "one_coefficient",
    "shares",
    "shrinkage",
    "threshold",
]
