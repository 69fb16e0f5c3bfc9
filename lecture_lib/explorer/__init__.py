"""Join any scene to sliders."""

from lecture_lib.explorer.live import Explorer, explore

__all__ = ["Explorer", "explore"]
