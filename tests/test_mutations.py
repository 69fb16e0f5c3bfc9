"""The tests can fail: plant a fault in a copy of the library, and see a test catch it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GEOMETRY = "tests/scenes/test_geometry.py"
FAULTS = {
    "a flipped sign": ("scenes/plane.py", "return middle[:, None] +", "return -middle[:, None] +", GEOMETRY),
    "lambda for half of it": ("scenes/geometry/kink.py", "(z, lam / 2)", "(z, lam)", GEOMETRY),
    "a dead observer": ("explorer/live.py", "self.on_msg(self._answer)", "pass", "tests/test_explorer.py"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(fault, tmp_path):
    file, right, wrong, tests = FAULTS[fault]
    for folder in ("lecture_lib", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / tests, tmp_path / "test_copy.py")
    source = tmp_path / "lecture_lib" / file
    text = source.read_text(encoding="utf-8")
    assert right in text
    source.write_text(text.replace(right, wrong), encoding="utf-8")
    command, environment = [sys.executable, "-m", "pytest", "-x"], os.environ | {"PYTHONUTF8": "1"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert "1 failed" in result.stdout and "AssertionError" in result.stdout, result.stdout
