"""Try deploy/jupyterhub_config.py on loopback with ten students, and measure what each one costs.

    sudo python -m benchmarks.hub /opt/regularization

The argument is an environment with the course and JupyterHub that every account can read. This makes
temporary Unix accounts, and removes them with their home folders when it ends.
"""

import argparse
import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from tests.browser.harness import PATIENCE, Notebook, chromium, free_port, request, wait_until

CONFIGURATION = Path(__file__).resolve().parents[1] / "deploy" / "jupyterhub_config.py"
LESSON = "02_ridge_lasso.ipynb"
STUDENTS = 10
PASSWORD = secrets.token_urlsafe(24)
TOKEN = secrets.token_hex(24)


def system(*command: str, **options: str) -> None:
    subprocess.run(command, check=True, text=True, **options)


def processes(user: str) -> list[psutil.Process]:
    return [p for p in psutil.process_iter(["username"]) if p.info["username"] == user]


@contextmanager
def accounts() -> Iterator[tuple[str, list[str], str]]:
    """A group, its students, and one account outside it."""
    group = f"trial{secrets.token_hex(2)}"
    *students, outsider = names = [f"{group}-{number}" for number in range(STUDENTS + 1)]
    with ExitStack() as undo:
        system("groupadd", group)
        undo.callback(system, "groupdel", group)
        for name in names:
            system("useradd", "--create-home", *(["--groups", group] if name in students else []), name)
            undo.callback(subprocess.run, ["userdel", "--remove", name])
            undo.callback(lambda user: psutil.wait_procs(processes(user), timeout=30), name)
            system("chpasswd", input=f"{name}:{PASSWORD}")
        yield group, students, outsider


@contextmanager
def jupyterhub(environment: Path, group: str) -> Iterator[str]:
    """The shipped configuration, on free ports, with what the measurement needs added."""
    address = f"http://127.0.0.1:{free_port()}"
    scopes = ["admin:servers", "read:users", "list:users"]
    additions = f"""
c.JupyterHub.bind_url = {address!r}
c.JupyterHub.hub_port = {free_port()}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.PAMAuthenticator.allowed_groups = {{{group!r}}}
c.Spawner.args += ["--LabApp.expose_app_in_browser=True"]
c.JupyterHub.services = [{{"name": "trial", "api_token": {TOKEN!r}}}]
c.JupyterHub.load_roles = [{{"name": "trial", "services": ["trial"], "scopes": {scopes}}}]
"""
    variables = os.environ | {"PATH": f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as state:
        Path(state, CONFIGURATION.name).write_bytes(CONFIGURATION.read_bytes() + additions.encode())
        program = environment / "bin" / "jupyterhub"
        with subprocess.Popen([program], cwd=state, env=variables, stdout=sys.stderr) as hub:
            try:
                wait_until(lambda: request(f"{address}/hub/api/users", TOKEN) is not None, "the hub")
                yield address
            finally:
                hub.terminate()


def log_in(browser: Browser, address: str, user: str) -> Page:
    page = browser.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(f"{address}/hub/login?next=/hub/user-redirect/lab/tree/{LESSON}")
    page.fill("[name=username]", user)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    return page


def processor_seconds(user: str) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes(user))


def attend(browser: Browser, address: str, user: str, classmate: str, claim: int) -> dict[str, float]:
    """Log in, run the lesson, drag a slider and answer one claim. The server and its kernel stay up."""
    folder = Path(f"~{user}/regularization-notebooks").expanduser()
    start = time.perf_counter()
    page = log_in(browser, address, user)
    lesson = Notebook(page, folder / LESSON).ready()
    cost = {"Login to a running notebook, s": time.perf_counter() - start}
    cost["Processor time of the login, s"] = before = processor_seconds(user)
    cost["Run All, s"] = lesson.run_all()
    drag = lesson.drag(lesson.sliders.first)
    assert drag.frames > 0, "the picture did not move"
    cost["Drag, frames a second"] = drag.fps
    for action in ("go", "true"):
        page.locator(f"[data-action='{action} {claim}']").first.click()
    progress = wait_until(lambda: json.loads((folder / "progress.json").read_bytes()), "saved progress")
    cost["Processor time of Run All, a drag and an answer, s"] = processor_seconds(user) - before

    assert len(progress["claims"]) == 1, "progress is shared"
    assert folder.owner() == user and not folder.stat().st_mode & 0o077, "the copy is not private"
    assert page.request.get(f"{address}/user/{classmate}/api/contents").status != 200, "a classmate's files"
    assert "/00_start.ipynb" in page.request.get(f"{address}/user/{user}/").url, "the landing page"
    assert lesson.evaluate("get_ipython().kernel.parent.transport") == "'ipc'", "the kernel is on TCP"
    page.close()
    return cost


def footprint(user: str) -> dict[str, float]:
    """Proportional set size: a library that several processes share is split between them."""
    kernels, server = [], []
    for process in processes(user):
        is_kernel = "ipykernel_launcher" in process.cmdline()
        (kernels if is_kernel else server).append(process.memory_full_info().pss / 1e6)
    home = Path(f"~{user}").expanduser()
    return {
        "Server, MB": sum(server),
        "Kernel that ran the lesson, MB": sum(kernels),
        "Home folder, MB": sum(path.lstat().st_size for path in home.rglob("*")) / 1e6,
    }


def restart_together(address: str, students: list[str]) -> float:
    """Seconds until every server is up, when all are asked for at once."""

    def servers(method: str, state: str) -> None:
        with ThreadPoolExecutor(len(students)) as pool:
            list(pool.map(lambda s: request(f"{address}/hub/api/users/{s}/server", TOKEN, method), students))
        users = f"{address}/hub/api/users?state={state}"
        wait_until(lambda: len(request(users, TOKEN)) == len(students), f"{state} servers")

    servers("DELETE", "inactive")
    start = time.perf_counter()
    servers("POST", "ready")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("environment", type=Path)
    environment = parser.parse_args().environment.resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the accounts are removed then too
    load = os.getloadavg()[0]
    with (
        accounts() as (group, students, outsider),
        jupyterhub(environment, group) as address,
        chromium() as browser,
    ):
        log_in(browser, address, outsider).get_by_text("Invalid username or password").wait_for()
        costs = [attend(browser, address, user, students[i - 1], i % 2) for i, user in enumerate(students)]
        costs = [cost | footprint(user) for cost, user in zip(costs, students, strict=True)]
        together = restart_together(address, students)

    print("| For each student | Median | Least | Most |\n|---|--:|--:|--:|")
    for name in costs[0]:
        values = [cost[name] for cost in costs]
        print(f"| {name} | {median(values):.1f} | {min(values):.1f} | {max(values):.1f} |")
    print(f"\nAll {STUDENTS} servers, started at once, were ready in {together:.0f} s.")
    print(f"{os.cpu_count()} cores. Load average: {load:.1f} before, {os.getloadavg()[0]:.1f} after.")


if __name__ == "__main__":
    main()
