"""One browser and one JupyterLab for the whole test run."""

import os
from contextlib import ExitStack

import pytest

from tests.browser import harness


@pytest.fixture(scope="package")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(harness.chromium())
        except harness.NoBrowser as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture(scope="package")
def lab(browser):
    with harness.jupyter_lab(browser) as running:
        yield running


@pytest.fixture
def run_cells(lab):
    """`run_cells("code", "more code")` opens the cells as a notebook, runs them and returns it."""
    with ExitStack() as stack:

        def run(*cells):
            notebook = stack.enter_context(lab.open(lab.write(*cells)))
            notebook.run_all()
            return notebook

        yield run
