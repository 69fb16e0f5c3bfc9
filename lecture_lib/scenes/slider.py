"""The values that one control of a scene can take."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lecture_lib.i18n import number

# A hand crosses a slider in about a second, and the screen shows 60 frames in that time.
POSITIONS = 61


@dataclass(frozen=True)
class Slider:
    label: str
    values: tuple[float, ...]
    start: int
    """The index of the opening value."""

    @classmethod
    def of(cls, label: str, values: Iterable[float], start: float) -> Self:
        """Any values, opening at the one nearest to `start`."""
        grid = tuple(np.asarray(list(values)).tolist())
        return cls(label, grid, int(np.argmin(np.abs(np.subtract(grid, start)))))

    @classmethod
    def linear(cls, label: str, low: float, high: float, step: float, start: float) -> Self:
        steps = np.arange(round((high - low) / step) + 1)
        return cls.of(label, np.round(low + step * steps, 10) + 0, start)

    @classmethod
    def log(cls, label: str, low: float, high: float, start: float, zero: bool = False) -> Self:
        """Nearly equal ratios, rounded to few digits, with `start` among them; `zero` puts 0 in front."""
        digits = 2 if high / low >= 1000 else 3
        values = [float(f"{value:.{digits}g}") for value in np.geomspace(low, high, POSITIONS)]
        values = [0.0] * zero + values
        values[cls.of(label, values, start).start] = float(f"{start:.3g}")
        return cls.of(label, values, start)

    @property
    def readouts(self) -> list[str]:
        """Each value in full, so that what is read is what is used."""
        return [number(value, ",.10g") for value in self.values]
