"""The student's progress file. docs/self-study.md gives its format."""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from lecture_lib.i18n import LANGUAGES, _

FORMAT = "lecture-progress"
VERSION = 1
KINDS = ("claims", "exercises")
MAX_BYTES = 5_000_000
LOCK_SECONDS = 2

Progress = dict[str, Any]
Change = tuple[str, str, dict[str, Any]]  # kind, id, and the fields to set

_start = Path.cwd()  # the notebook's folder, whatever the student's code does later
_unsaved: defaultdict[Path, list[Change]] = defaultdict(list)  # written with the next answer that can be


class Unreadable(ValueError):
    """A file that this release must leave alone. The message says why."""


def location() -> Path:
    """One file for all editions: a translated notebook lives in a subfolder named after its language."""
    folder = _start.parent if _start.name in LANGUAGES else _start
    return Path(os.environ.get("LECTURE_PROGRESS") or folder / "progress.json")


def _is_entry(entry: Any) -> bool:
    if not isinstance(entry, dict) or ("first" in entry) != ("latest" in entry):
        return False
    attempts = [entry[key] for key in ("first", "latest") if key in entry]
    return isinstance(entry.get("solution_shown", False), bool) and all(
        isinstance(attempt, dict)
        and isinstance(attempt.get("right"), bool)
        and isinstance(attempt.get("mistake", ""), str)
        for attempt in attempts
    )


def parse(path: Path) -> Progress:
    """The contents of a progress file, with any fields that this release does not know."""
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(_("It is too large to be a progress file."))
    try:
        found = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise Unreadable(_("It is damaged.")) from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Unreadable(_("It is not a progress file."))
    version = found.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(_("It comes from a newer release of the course."))
    groups = [found.get(kind) for kind in KINDS]
    if version != VERSION or not all(isinstance(g, dict) and all(map(_is_entry, g.values())) for g in groups):
        raise Unreadable(_("It is damaged."))
    return found


def _empty() -> Progress:
    return {"format": FORMAT, "version": VERSION, "claims": {}, "exercises": {}}


def _stored(path: Path) -> Progress:
    try:
        return parse(path)
    except FileNotFoundError:
        return _empty()


def _apply(progress: Progress, changes: list[Change]) -> Progress:
    for kind, name, fields in changes:
        entry = progress[kind].setdefault(name, {})
        if "latest" in fields:
            entry.setdefault("first", fields["latest"])
        entry.update(fields)
    return progress


def _notice(path: Path, error: Exception) -> str:
    if isinstance(error, Unreadable):
        text = _("Nothing is saved, and {file} is left as it is. {cause} Rename it to start a new one.")
        return text.format(file=path, cause=error)
    return _("Nothing is saved: {file} is read-only or in use. The lesson works all the same.").format(
        file=path
    )


def read() -> tuple[Progress, str]:
    """The progress so far, and what to tell the student if the file is of no use."""
    path = location()
    try:
        progress, notice = _stored(path), ""
    except (Unreadable, OSError) as error:
        progress, notice = _empty(), _notice(path, error)
    return _apply(progress, _unsaved[path]), notice


def record(kind: str, name: str, **fields: Any) -> str:
    """Save `latest` or `solution_shown` for one item. Returns what to tell the student if that failed."""
    path = location()
    _unsaved[path].append((kind, name, fields))
    draft = path.with_name(f".{path.name}.new")
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
            progress = _apply(_stored(path), _unsaved[path])
            if path.exists() and not os.access(path, os.W_OK):  # a rename would replace it regardless
                raise PermissionError(path)
            with draft.open("w", encoding="utf-8") as file:
                json.dump(progress, file, indent=1)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except (Unreadable, OSError) as error:  # the lock's Timeout is an OSError
        return _notice(path, error)
    _unsaved[path].clear()
    return ""
