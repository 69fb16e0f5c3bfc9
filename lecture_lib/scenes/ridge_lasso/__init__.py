"""Notebook 02: what a penalty does to the fit."""

from .comparison import comeback, paths, pulls
from .cures import contraction, separation_cured
from .scale import units

__all__ = ["comeback", "contraction", "paths", "pulls", "separation_cured", "units"]
