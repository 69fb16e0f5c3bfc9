"""Notebook 04: why a corner, or a kink, gives exact zeros."""

from .budget import budgets, corners, inflate
from .contact import contact
from .descent import descent
from .kink import subgradients, threshold

__all__ = ["budgets", "contact", "corners", "descent", "inflate", "subgradients", "threshold"]
