"""The course as a static site that needs no kernel and no network."""

from lecture_lib.web.site import export

__all__ = ["export"]
