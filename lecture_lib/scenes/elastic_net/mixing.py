"""The mix slider, whose two ends are Ridge and Lasso."""

from lecture_lib.i18n import _
from lecture_lib.scenes import Slider
from lecture_lib.scenes.looks import ELASTIC_NET, LASSO, RIDGE, Look


def mix_slider(start: float) -> Slider:
    """Finer near 1, where a little Ridge changes much."""
    hundredths = [*range(0, 80, 2), *range(80, 101)]
    return Slider.of(_("mix"), [value / 100 for value in hundredths], start)


def method(mix: float) -> tuple[str, Look]:
    """The name and the look of the penalty at this mix."""
    return ("Ridge", RIDGE) if mix == 0 else ("Lasso", LASSO) if mix == 1 else (_("Elastic net"), ELASTIC_NET)
