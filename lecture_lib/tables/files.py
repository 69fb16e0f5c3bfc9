"""From a file to named columns of cells. Rows keep the numbers that a spreadsheet shows beside them."""

import csv
import io
import re
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from statistics import mode

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from lecture_lib.i18n import N_, _
from lecture_lib.tables.limits import check_bytes, check_shape
from lecture_lib.tables.numerals import TEXT, is_number
from lecture_lib.tables.table import listed

SEPARATORS = "\t;|,"  # the comma loses a tie, since it may be a decimal mark
TOP = 60  # the separator and the header are looked for in this many rows
TOTAL = re.compile(r"(grand |sub)?(total|totals|totais|sum|soma|mean|average|média)( geral)?:?", re.I)
TOTALS = N_("Rows left out as totals or remarks: {rows}.")


@dataclass
class Cells:
    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    separator: str | None = None


def from_frame(frame: pd.DataFrame) -> Cells:
    check_shape(*frame.shape)
    notes = []
    if named := [str(name) for name in frame.index.names if name is not None]:
        notes.append(_("Left out, as the DataFrame's index: {names}.").format(names=listed(named)))
    return Cells(frame.set_axis(pd.RangeIndex(1, len(frame) + 1)), notes)


def from_bytes(content: bytes, separator: str | None, header: int | None, sheet: str | None) -> Cells:
    """Tell the format by the first bytes, since a file's name often lies."""
    try:
        if content.startswith(b"PAR1"):
            parquet = pq.ParquetFile(pa.BufferReader(content))
            check_shape(parquet.metadata.num_rows, parquet.metadata.num_columns)
            return from_frame(parquet.read().to_pandas())
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _from_workbook(content, header, sheet)
        return _from_text(content, separator, header)
    except (pa.ArrowException, OSError, CalamineError, zipfile.BadZipFile, csv.Error) as error:
        message = _("The file is damaged, or is not CSV, Excel or Parquet ({cause}).")
        raise ValueError(message.format(cause=error)) from None


def _from_workbook(content: bytes, header: int | None, name: str | None) -> Cells:
    if content.startswith(b"PK"):
        check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    if name is not None and name not in names:
        raise ValueError(
            _("There is no sheet “{name}”, only {names}.").format(name=name, names=listed(names))
        )
    for candidate in names if name is None else [name]:
        sheet = book.get_sheet_by_name(candidate, load_merged_cells=False)
        if sheet.width > 1 and sheet.height > 2:  # not a cover page
            break
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row, last_column + 1)
    grid = pd.DataFrame(sheet.to_python(skip_empty_area=False), dtype=object)
    cells = _cut(grid.set_axis(grid.index + 1), header)
    if name is None and len(names) > 1:
        message = _("Read the sheet “{name}”, out of {names}. sheet= picks another.")
        cells.notes.insert(0, message.format(name=sheet.name, names=listed(names)))
    return cells


def _from_text(content: bytes, separator: str | None, header: int | None) -> Cells:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    if not text or text.isspace():
        raise ValueError(_("The file is empty."))
    if "\0" in text:
        raise ValueError(_("The file is not a table in text. Save it as CSV UTF-8, Excel or Parquet."))
    content = text.encode("utf-8")
    del text

    def top(mark: str) -> list[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
        start = islice(lines, TOP + (header or 0))
        return list(csv.reader(start, delimiter=mark, skipinitialspace=mark != "\t"))

    def rows_of_one_width(mark: str) -> int:
        try:
            return max(Counter(len(row) for row in top(mark) if len(row) > 1).values(), default=0)
        except csv.Error:  # with the wrong separator, a wide row is one enormous cell
            return 0

    separator = separator or max(SEPARATORS, key=rows_of_one_width)
    widths = [len(row) for row in top(separator)]
    if max(widths) < 2:
        raise ValueError(_('Only one column was found. Say what divides the cells, as in separator=" ".'))
    check_shape(max(content.count(b"\n"), content.count(b"\r")), max(widths))
    too_long = _(
        "Row {row} has more cells than the header. A cell that contains {separator!r} needs quotes around "
        "it. If the header or the separator is another, header= or separator= settles it."
    )
    try:
        grid = pd.read_csv(
            io.BytesIO(content),
            sep=separator,
            names=range(max(widths)),
            dtype=TEXT,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=separator != "\t",
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise ValueError(too_long.format(row=line[1], separator=separator)) from None
        raise ValueError(_("A quotation mark is never closed ({cause}).").format(cause=error)) from None
    grid = grid.set_axis(grid.index + 1)
    if content.count(b"\n") > len(grid):
        _refuse_swallowed_rows(grid, separator)
    header = _find_header(grid) if header is None else header
    cells = _cut(grid, header)
    for __, beyond in cells.frame.iloc[:, widths[header - 1] if header else max(widths) :].items():
        if (filled := beyond.str.strip() != "").any():
            raise ValueError(too_long.format(row=filled.idxmax(), separator=separator))
    cells.separator = separator
    return cells


def _refuse_swallowed_rows(grid: pd.DataFrame, separator: str) -> None:
    """Between two stray quotation marks, whole rows turn into one cell, with a row's separators to a line."""
    for __, column in grid.items():
        for row, cell in column[column.str.contains("\n", regex=False, na=False)].items():
            if grid.shape[1] > 2 and cell.count(separator) == cell.count("\n") * (grid.shape[1] - 1):
                message = _("A stray quotation mark in row {row} makes one cell of the next rows. Remove it.")
                raise ValueError(message.format(row=row))


def _words(rows: pd.DataFrame) -> dict[int, dict[int, str]]:
    """The rows that are not empty, each with its filled cells by position."""
    texts = [[cell_text(cell) for cell in row] for row in rows.to_numpy(object)]
    filled = [{place: text for place, text in enumerate(row) if text} for row in texts]
    return {row: cells for row, cells in zip(rows.index, filled, strict=True) if cells}


def cell_text(cell: object) -> str:
    """A cell as a spreadsheet shows it: 2019, not 2019.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _find_header(grid: pd.DataFrame) -> int:
    """The first row about as full as the table, unless a fuller row of words follows it."""
    rows = _words(grid.head(TOP))
    if len(rows) < 2:
        raise ValueError(_("No table was found at the top of the file. header= gives the row of the names."))
    width = mode([len(cells) for cells in rows.values() if len(cells) > 1] or [1])
    repeats = Counter(cell for cells in rows.values() for cell in cells.items())
    header, *below = [row for row, cells in rows.items() if len(cells) > width / 2]
    for row in below:
        is_data = any(is_number(text) or repeats[place, text] > 2 for place, text in rows[row].items())
        if len(rows[header]) < min(width, len(rows[row])) and not is_data:
            header = row
        elif len(rows[row]) >= width:
            break
    names = rows[header]
    data = [rows[row] for row in below if row > header][:5]
    over_numbers = [name for place, name in names.items() if any(is_number(d.get(place, "")) for d in data)]
    if over_numbers and all(map(is_number, over_numbers)):
        message = _(
            "Row {row} holds numbers, such as “{cell}”, where the names should be. Give header={row} if "
            "these are the names, or header=0 if the file has none."
        )
        raise ValueError(message.format(row=header, cell=over_numbers[0]))
    return header


def _cut(grid: pd.DataFrame, header: int | None) -> Cells:
    """Name the columns, and take off titles above the table and totals or remarks below it."""
    header = _find_header(grid) if header is None else header
    if not 0 <= header < len(grid):
        raise ValueError(_("header={row} leaves no rows to read.").format(row=header))
    names = [cell_text(name) for name in grid.loc[header]] if header else [f"x{j + 1}" for j in grid.columns]
    body, notes = grid.iloc[header:], []
    if titles := list(_words(grid.iloc[: max(header - 1, 0)])):
        message = _("The names are in row {row}. Rows left out above them: {rows}.")
        notes.append(message.format(row=header, rows=listed(titles)))
    if not _words(body.tail(1)):  # Excel saves every row that was ever formatted
        body = body.loc[: max(body.index[body.ne("").any(axis=1)], default=0)]
    footers: list[int] = []
    for row, cells in reversed(_words(body.tail(TOP)).items()):
        first = next(iter(cells.values()))
        is_total = TOTAL.fullmatch(first) and body[min(cells)].map(cell_text).eq(first).sum() == 1
        if not is_total and (len(cells) > 1 or is_number(first)):
            break
        footers.insert(0, row)
    if footers:
        notes.append(_(TOTALS).format(rows=listed(footers)))
        body = body.loc[: footers[0] - 1]
    return Cells(body.set_axis(names, axis=1), notes)
