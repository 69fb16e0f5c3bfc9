"""Turn the artists of one moving layer into a small SVG fragment."""

import io
import re
from collections.abc import Iterable
from itertools import groupby

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

PATH_DATA = re.compile(r'(?<= d=")[^"]*')
SPARE_DIGITS = re.compile(r"(?<=\.\d)\d+|\n")


class LayerRenderer(RendererSVG):
    """Writes no ids, definitions or style sheets, so fragments can share a page with anything."""

    draw_markers = RendererBase.draw_markers  # type: ignore[assignment]
    draw_path_collection = RendererBase.draw_path_collection  # type: ignore[assignment]

    def __init__(self, figure: Figure) -> None:
        self.output = io.StringIO()
        super().__init__(*figure.bbox.size, self.output)
        self.writer.flush()

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def fragment(self, artists: Iterable[Artist]) -> str:
        self.output.seek(0)
        self.output.truncate()
        for box, group in groupby(artists, lambda artist: artist.get_clip_on() and artist.get_clip_box()):
            if box:  # A nested <svg> clips without the id that a clip path needs.
                x, y, w, h = (f"{v:.1f}" for v in (box.x0, self.height - box.y1, box.width, box.height))
                self.output.write(f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">')
            for artist in group:
                artist.set_clip_on(False)
                artist.draw(self)
            if box:
                self.output.write("</svg>")
        return PATH_DATA.sub(lambda data: SPARE_DIGITS.sub("", data[0]), self.output.getvalue())
