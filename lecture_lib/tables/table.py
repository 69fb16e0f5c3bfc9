"""What every way of getting data returns."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Table:
    """Features `X` (a column for each of `names`) and the target `y`, unscaled, as float64."""

    X: NDArray[np.float64] = field(repr=False)
    y: NDArray[np.float64] = field(repr=False)
    names: list[str]
    target: str
