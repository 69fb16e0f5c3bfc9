"""Make a notebook its own deck for jupyterlab-slideshow.

The look travels in the notebook's metadata, where jupyterlab-fonts reads it, so it holds however the
notebook is opened.
"""

from typing import Any

DECK = "jupyterlab-slideshow"
FONTS = "@deathbeds/jupyterlab-fonts"

_SHOWN = ".jp-Cell.jp-deck-mod-onscreen"
_PICTURE = f"{_SHOWN}:has(.ll-explorer, .jp-RenderedImage)"

# Selector, then declarations. `&` is the notebook while it is presented. One em is 24 px at 1280 × 720, and
# grows with the screen.
_STYLE = {
    "&": """
        --slide-text: min(1.875vw, 3.3334vh); --slide-small: calc(0.84 * var(--slide-text));
        --jp-content-font-size1: var(--slide-text); --jp-content-line-height: 1.35;
        --jp-ui-font-size1: var(--slide-small); --jp-code-font-size: var(--slide-small);
        --jp-widgets-font-size: var(--slide-small); --ll-text: var(--slide-small); --ll-width: 100%;
        font-size: var(--slide-text); place-content: start""",
    "& .jp-WindowedPanel-outer": "padding: 0; scrollbar-gutter: auto",
    "& .jp-WindowedPanel-viewport": """
        display: flex; flex-direction: column; position: static; box-sizing: border-box;
        height: 100vh; padding: 0.8em 0.7em 0.6em; font-size: var(--slide-text)""",
    "& .jp-Collapser, & .jp-collapseHeadingButton, & .jp-InternalAnchorLink": "display: none",
    "& .jp-OutputArea-promptOverlay, & [data-jpf-cell-tags*=',hide-input,'] .jp-Cell-inputWrapper": (
        "display: none"
    ),
    f"& {_SHOWN}": """
        position: static; flex: none; padding: 0 0 0.4em; content-visibility: visible !important;
        contain: none !important""",
    "& .jp-Cell-outputWrapper, & .jp-RenderedHTMLCommon > :last-child": "margin-block: 0",
    "& .jp-RenderedHTMLCommon": "padding: 0",
    "& .jp-RenderedHTMLCommon :is(p, ul, ol, blockquote, table, pre)": "margin-bottom: 0.5em",
    "& .jp-RenderedHTMLCommon :is(h1, h2, h3, h4)": "font-size: 1.45em; line-height: 1.15; margin: 0 0 0.35em",
    "& .jp-RenderedHTMLCommon h1": "font-size: 2.1em; margin: 0.4em 0 0.5em",
    "& .jp-RenderedHTMLCommon :is(table, code)": "font-size: var(--slide-small)",
    "& .jp-RenderedHTMLCommon :is(td, th)": "padding: 0.25em 0.6em",
    "& mjx-container[display]": "margin: 0.45em 0 !important",
    # A picture takes the height that the words leave, down to the least that can be read from the back.
    f"& {_PICTURE}": "display: flex; flex-direction: column; flex: 1 1 0; min-height: min-content",
    f"& {_PICTURE} .jp-Cell-outputWrapper": "container-type: size; flex: 1; min-height: 13em",
    f"& {_PICTURE}:has(.ll-explorer) .jp-Cell-outputWrapper": "min-height: 17em",
    "& .jp-RenderedImage img": "display: block; width: 100%; height: 100cqh; margin: 0; object-fit: contain",
    "& .ll-explorer": "height: 100cqh",
    "& .ll-explorer > *": "flex: none",
    "& .ll-explorer .ll-picture": "container-type: size; flex: 1; --ll-height: calc(100cqh - 3em)",
    # The arrows and the design tools keep to the margins.
    "body:has(&) .jp-Deck-Remote": "zoom: 0.4",
    "body:has(&) .jp-Deck-DesignTools:not(:hover)": "opacity: 0",
    # Started on a skipped last cell, as after Run All, a deck has no slide. Offer its title to click on.
    f"&:not(:has({_SHOWN})) .jp-Cell:has(h1)": """
        visibility: visible; height: auto; max-height: none; pointer-events: auto; cursor: pointer""",
}


def prepare(notebook: dict[str, Any]) -> None:
    """Stamp the look of the slides on `notebook`, and make each key press show something new."""
    rules = {
        selector.replace("&", "&.jp-Deck"): dict(map(str.strip, line.split(":")) for line in block.split(";"))
        for selector, block in _STYLE.items()
    }
    notebook["metadata"][FONTS] = {"styles": {":root": rules}}

    # A cell that continues a slide would cost a key press that changes nothing. As a layer it comes with
    # the cell before it. The extension ends a layer at the next slide, and so shows none on the last.
    slide_follows = False
    for cell in reversed(notebook["cells"]):
        metadata = cell["metadata"]
        metadata.pop(DECK, None)
        kind = _slide_type(metadata)
        if kind:
            metadata["slideshow"] = {"slide_type": kind}
        else:
            metadata.pop("slideshow", None)
            if slide_follows and cell is not notebook["cells"][0]:
                metadata[DECK] = {"layer": "slide"}
        slide_follows |= kind == "slide"


def _slide_type(metadata: dict[str, Any]) -> str | None:
    """One straight line of slides: the right arrow would jump over subslides, and notes are never shown."""
    if "exercise" in metadata or "exercises" in metadata.get("tags", []):
        return "skip"
    kinds = {"slide": "slide", "subslide": "slide", "fragment": "fragment", "skip": "skip", "notes": "skip"}
    return kinds.get(metadata.get("slideshow", {}).get("slide_type"))
