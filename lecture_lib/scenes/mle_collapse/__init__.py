"""Notebook 01: two ways in which maximum likelihood fails."""

from .collinearity import simulate, valley
from .separation import classes, newton, overlap, scaling

__all__ = ["classes", "newton", "overlap", "scaling", "simulate", "valley"]
