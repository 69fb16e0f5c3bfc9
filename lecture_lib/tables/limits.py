"""How large a table may be."""

from lecture_lib.i18n import _, number

MAX_BYTES = 1_500_000_000
MAX_CELLS = 60_000_000
MAX_COLUMNS = 10_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The file holds {size} MB, and the limit is {limit} MB. Save fewer rows or columns.")
        raise ValueError(message.format(size=number(size / 1e6), limit=number(MAX_BYTES / 1e6)))


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = _(
            "The table has {rows} rows and {columns} columns. The limits are {most} columns and "
            "{cells} cells, indicators included. Keep fewer rows or columns."
        )
        counts = {"rows": rows, "columns": columns, "most": MAX_COLUMNS, "cells": MAX_CELLS}
        raise ValueError(message.format(**{key: number(count, ",.0f") for key, count in counts.items()}))
