"""The student's own table."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lecture_lib.i18n import _
from lecture_lib.tables.course import DEADLINE
from lecture_lib.tables.limits import check_bytes
from lecture_lib.tables.table import Table


def read_table(
    data: Any,
    target: str | None = None,
    *,
    source: str = "local",
    decimal: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    missing: Iterable[str | float] = (),
    categories: Iterable[str] = (),
    drop: Iterable[str] = (),
    keep: Iterable[str] = (),
    skip: Iterable[int] = (),
    config: str = "",
    deadline: float = DEADLINE,
) -> Table:
    """Read a CSV, Excel or Parquet file (its path or bytes), a DataFrame or, with source="hub", a data set.

    target      the column to predict; the last one by default
    decimal     "," or ".", for a file in which 1.234 could be either
    separator   the character between cells
    header      the row with the names, counted from 1; 0 if there is none
    sheet       the name of a workbook's sheet
    missing     words or codes that mean "no value", such as ["?", -999]
    categories  columns that become indicators even if they hold numbers
    drop, keep  columns to leave out, and columns to use although they look useless
    skip        rows to leave out, counted from 1
    config, deadline   the configuration of a Hub data set, and the seconds to wait for it

    The result's `notes` say all that was left out or changed. Only source="hub" uses the network.
    """
    import pandas as pd

    from lecture_lib.tables import features, files, hub

    if source not in ("local", "hub"):
        raise ValueError(_('source must be "local" or "hub".'))
    if decimal not in (None, ".", ","):
        raise ValueError(_('decimal must be "," or ".".'))
    if separator is not None and len(separator) != 1:
        raise ValueError(_("separator must be one character."))
    if source == "hub":
        cells = files.from_frame(hub.fetch(str(data), deadline, config))
    elif isinstance(data, pd.DataFrame):
        cells = files.from_frame(data)
    else:
        cells = files.from_bytes(_content(data), separator, header, sheet)
    lists: dict[str, Any] = {
        "missing": [files.cell_text(word) for word in _as_list(missing)],
        "categories": _as_list(categories),
        "drop": _as_list(drop),
        "keep": _as_list(keep),
        "skip": [int(row) for row in _as_list(skip)],
    }
    table = features.build(cells, target, decimal, **lists)
    if not isinstance(data, str | os.PathLike):
        return table
    given = {"target": table.target, "decimal": decimal, "separator": separator, "header": header}
    given |= {"sheet": sheet, "source": source if source == "hub" else None, "config": config, **lists}
    options = ", ".join(f"{key}={value!r}" for key, value in given.items() if value not in (None, "", []))
    return replace(table, call=f"ll.read_table({os.fspath(data)!r}, {options})")


def _as_list(items: Any) -> list:
    return [items] if isinstance(items, str | int | float) else list(items)


def _content(data: Any) -> bytes:
    """The file is opened here, never by pandas, which would follow a URL."""
    if isinstance(data, bytes | memoryview):
        check_bytes(len(data))
        return bytes(data)
    if not isinstance(data, str | os.PathLike):
        raise ValueError(_("Give a file's path or a DataFrame, not {kind}.").format(kind=type(data).__name__))
    path = Path(data).expanduser()
    try:
        if not path.is_file():
            message = _(
                "There is no file “{path}”. Paths start from {folder}. For a data set on the Hugging Face "
                'Hub, add source="hub".'
            )
            raise ValueError(message.format(path=data, folder=Path.cwd()))
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        message = _("“{path}” could not be opened ({cause}). Is it open in another program?")
        raise ValueError(message.format(path=data, cause=error.strerror)) from None
