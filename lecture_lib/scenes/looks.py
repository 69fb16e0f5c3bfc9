"""One look for each idea, the same in every notebook. No two differ by colour alone."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Look:
    color: str
    linestyle: Any = "-"
    marker: str = "o"
    linewidth: float = 2.5

    @property
    def line(self) -> dict[str, Any]:
        """Keywords for `Axes.plot`."""
        return {"color": self.color, "linestyle": self.linestyle, "linewidth": self.linewidth}


RIDGE = Look("#0b62b0", "-", "o")
LASSO = Look("#c8480b", (0, (5, 1.2)), "D")
ELASTIC_NET = Look("#08795b", (0, (5, 1.2, 1, 1.2)), "s")
BRIDGE = Look("#a3307f", (0, (3, 1)), "P")
HORSESHOE = Look("#7a5a00", (0, (4, 1, 1, 1, 1, 1)), "^")
MLE = Look("#1a1a1a", (0, (1, 1.4)), "X")
"""Least squares, and the likelihood."""
PRIOR = Look("#6b6b6b", (0, (2.5, 1.5)), "v")
POSTERIOR = Look("#6436a8", "-", "h", 3.0)
TRUTH = Look("#946c00", (0, (6, 2)), "*", 2.0)
VARIANCE = Look("#5c5c5c", (0, (1, 1.2)), linewidth=2.0)
CONTOUR = Look("#8a949e", linewidth=1.0)
GUIDE = Look("#c4c9ce", linewidth=1.0)
CURSOR = Look("#1a1a1a", linewidth=1.3)

FEATURE_COLORS = (
    "#332288", "#b03a52", "#117733", "#8a6d00", "#1a7fa8",
    "#882255", "#1c7d72", "#a34ea0", "#5c5c5c", "#8c4a14",
)  # fmt: skip

STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.titleweight": "bold",
    "axes.labelsize": 13,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "xtick.minor.size": 0,
    "ytick.minor.size": 0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "figure.constrained_layout.wspace": 0.05,
    "legend.frameon": False,
    "legend.fontsize": 12,
    "lines.linewidth": 2.5,
    "svg.fonttype": "none",
    "text.parse_math": False,  # a column named $x$ is text
}
