"""The explorer's mechanism, on a scene whose caption repeats its setting."""

import pytest
from playwright.sync_api import expect

SET_UP = """
import gc, ipywidgets
from lecture_lib.explorer import explore
from lecture_lib.scenes import Scene, Slider, draw, looks

def point():
    with Scene("A point", x=Slider.linear("x", 0, 60, 1, 20), y=Slider.linear("y", 0, 60, 1, 30)) as scene:
        ax = scene.figure.subplots()
        ax.set(xlim=(0, 60), ylim=(0, 60))
    scene.layer(lambda x, y: [draw.label(ax, x, y, f"{x} {y}")])
    scene.caption(lambda x, y: f"{x} {y}")
    return scene

def census():
    gc.collect()
    return len(ipywidgets.widgets.widget._instances), sum(type(o) is Scene for o in gc.get_objects())
"""


@pytest.fixture
def notebook(run_cells):
    return run_cells(SET_UP, "explore(point())")


def agreed_setting(page):
    """Wait until the picture and the caption both say what the readouts say."""
    expect(page.locator(".ll-stale")).to_have_count(0, timeout=30_000)
    readouts = " ".join(page.locator(".widget-readout").all_inner_texts())
    expect(page.locator(".ll-moving text")).to_have_text(readouts)
    expect(page.locator(".ll-caption")).to_have_text(readouts)
    return readouts


def test_one_slider_straight_after_another_ends_on_the_frame_of_the_readouts(notebook):
    notebook.slide_to(notebook.sliders.nth(0), 1)
    notebook.slide_to(notebook.sliders.nth(1), 0)
    assert agreed_setting(notebook.page) == "60 0"


def test_the_keyboard_moves_a_slider_and_reset_returns(notebook):
    notebook.sliders.nth(1).click()
    notebook.page.keyboard.press("ArrowRight")
    expect(notebook.page.locator(".ll-moving text")).to_have_text("20 31")
    notebook.page.get_by_role("button", name="Reset", exact=True).click()
    expect(notebook.page.locator(".ll-moving text")).to_have_text("20 30")


def test_a_picture_that_the_kernel_cannot_draw_says_so(notebook):
    notebook.evaluate("Scene.__setattr__(_.scene, 'frames', None)")
    notebook.slide_to(notebook.sliders.nth(0), 1)
    notebook.slide_to(notebook.sliders.nth(1), 0)
    expect(notebook.page.locator(".ll-stale .ll-stack")).to_have_css("opacity", "0.25")


def test_running_a_cell_again_leaves_nothing_behind(run_cells):
    notebook = run_cells(SET_UP, "display(explore(point()))")
    before = notebook.evaluate("census()")
    for _again in range(25):
        notebook.command("notebook:run-cell")
    for move in range(25):
        notebook.slide_to(notebook.sliders.nth(move % 2), move * 0.37 % 1)  # eight moves each
    agreed_setting(notebook.page)
    assert notebook.evaluate("census()") == before
