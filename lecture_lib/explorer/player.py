"""What player.js needs to show a scene, in a notebook or on a web page."""

from pathlib import Path
from typing import Any

from lecture_lib.scenes import Scene


def source(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


def describe(scene: Scene) -> dict[str, Any]:
    names = list(scene.sliders)
    return {
        "alt": scene.alt,
        "size": [scene.figure.bbox.width, scene.figure.bbox.height],
        "background": scene.background(),
        "layers": [
            {"sliders": [names.index(name) for name in layer.sliders], "caption": layer.is_caption}
            for layer in scene.layers
        ],
    }


def drawn(scene: Scene, wanted: list[list[int]]) -> dict[str, str]:
    """Frames under the names by which the browser looks them up."""
    names = (",".join(map(str, frame)) for frame in wanted)
    return dict(zip(names, scene.frames(wanted), strict=True))
