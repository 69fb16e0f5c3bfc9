"""`python start.py` opens the course, and `python start.py test` tests it. Both first install it in .venv.

Other arguments go to the `lecture` command, or after `test` to pytest.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The course needs Python 3.11 or later: https://www.python.org/downloads/")

root = Path(__file__).resolve().parent
python = str(root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
testing = sys.argv[1:2] == ["test"]

receipt = root / ".venv" / ("installed-for-tests" if testing else "installed")
wanted = os.fsencode(root) + (root / "pyproject.toml").read_bytes()
if not (Path(python).exists() and receipt.exists() and receipt.read_bytes() == wanted):
    print("Installing the course in .venv. This takes a few minutes, once.", flush=True)
    make = [sys.executable, "-m", "venv", ".venv"]
    install = [python, "-m", "pip", "install", "--quiet", "--editable", ".[test]" if testing else "."]
    if subprocess.call(make, cwd=root) or subprocess.call(install, cwd=root):
        sys.exit("The installation failed, for the reason above. Run this again once that is mended.")
    receipt.write_bytes(wanted)

if testing:
    sys.exit(subprocess.call([python, "-m", "pytest", *sys.argv[2:]], cwd=root))
lecture = [python, "-m", "lecture_lib.command", *sys.argv[1:]]
if os.name != "nt":
    os.execv(python, lecture)
signal.signal(signal.SIGINT, lambda *details: None)  # Ctrl+C is for JupyterLab to answer
sys.exit(subprocess.call(lecture))
