"""Small tables on which the checks call a student's function. Every call gives new arrays."""

import numpy as np


def tables() -> list[dict[str, np.ndarray]]:
    """From one column to four, with numbers that can be followed by hand. None is centred or scaled."""
    rng = np.random.default_rng(0)
    correlated = (rng.normal(size=(9, 4)) + rng.normal(size=(9, 1)) + 1).round(1)
    return [
        {"X": np.array([[1.0], [3.0]]), "y": np.array([2.0, 5.0])},
        {"X": np.array([[1.0, 0.0], [2.0, 1.0], [0.0, 3.0]]), "y": np.array([4.0, 1.0, -5.0])},
        {"X": correlated, "y": (correlated @ [2, 0, -3, 0.2] + 4 + rng.normal(size=9)).round(1)},
    ]


def with_settings(**settings: list) -> list[dict]:
    """The tables, each with its own value of every setting."""
    return [
        table | {name: values[place] for name, values in settings.items()}
        for place, table in enumerate(tables())
    ]


def starts() -> list[np.ndarray]:
    """Coefficients for each of the tables."""
    return [np.array([1.0]), np.array([0.5, -1.0]), np.array([1.0, 0.1, -2.0, 0.0])]
