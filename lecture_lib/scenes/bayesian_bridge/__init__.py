"""Notebook 03: a penalty is minus the logarithm of a prior."""

from .one_coefficient import mean_and_map, minus_log, posteriors
from .two_features import central

__all__ = ["central", "mean_and_map", "minus_log", "posteriors"]
