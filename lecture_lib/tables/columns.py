"""What each column holds: numbers, categories, or something that a regression cannot use."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lecture_lib.i18n import N_, _
from lecture_lib.tables.files import cell_text
from lecture_lib.tables.numerals import OTHER, Readings, read_numbers
from lecture_lib.tables.table import Array, listed

MISSING = ("NA", "N/A", "n/a", "N/D", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "#N/D")
MAX_CATEGORIES = 50
MONTH = r"(jan|fe[bv]|mar|a[pb]r|ma[iy]|ju[nl]|aug|ago|se[pt]|o[cu]t|nov|de[cz])[a-zç]*\.?"
DATE = (
    r"(?i)^(\d{1,4}[-/]\d{1,2}[-/]\d{1,4}|\d\d?\.\d\d?\.(\d\d|\d{4})|\d{4}\.\d\d?\.\d\d?|\d{4}-\d\d|\d\d?/\d{4}"
    rf"|[0-3]\d/[01]\d|\d\d?[-/]{MONTH}"
    rf"|\d\d?:\d\d(:\d\d)?|(\d\d?(-|/| | de ))?{MONTH}(-|/| | de )(\d\d?, )?\d{{2,4}})([ T,].*)?$"
)
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|c[oó]d|c[oó]digo|code|cpf|cnpj|cep|zip|matr[ií]cula|ra|telefone|phone)($|[\W_]))"
    r"|(?i:(^|[\W_])(index|[ií]ndice|level_0)$)|[a-z]I[dD]$"
)
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|data|dt|timestamp)($|[\W_])")

AS_DATE = N_("Left out as a date or time: {names}.")
AS_ID = N_("Left out as an identifier: {names}. keep= brings a column back.")
AS_EMPTY = N_("Left out as more than half empty: {names}. keep= brings a column back.")
AS_TEXT = N_("Left out as an identifier or free text, with too many different values: {names}.")
AS_UNNAMED = N_("Left out for having no name, like a saved index: {names}.")
AS_CONSTANT = N_("Left out as constant: {names}.")
AS_ASKED = N_("Left out as you asked: {names}.")


def tidy(words: object) -> str:
    """One spelling for texts that look the same: accents composed, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", str(words)).split())


@dataclass
class Column:
    name: str
    rows: pd.Index
    values: Array  # NaN unless the cell is known to be a number
    text: pa.Array | None = None  # null unless the cell is text
    readings: Readings | None = None  # set when the text is mostly numbers
    is_date: bool = False
    unnamed: bool = False

    @classmethod
    def of(cls, name: str, cells: pd.Series, missing: Collection[str], categorical: bool) -> "Column":
        """Sort the cells into numbers, text and gaps. In a categorical column, even NA is a category."""
        column = cls(name, cells.index, np.full(len(cells), np.nan))
        if cells.dtype == object:  # as from a spreadsheet, in which each cell has a type of its own
            cells = cells.mask(
                [isinstance(cell, str) and not cell for cell in cells.to_numpy()]
            ).infer_objects()
        if cells.dtype.kind in "iuf" and not categorical:
            column.values = cells.to_numpy(float, na_value=np.nan, copy=True)
        else:
            column.is_date = cells.dtype.kind in "mM" and not categorical
            if cells.dtype == object and not categorical:
                real = cells.map(lambda cell: pd.api.types.is_number(cell) and type(cell) is not bool)
                column.values[real.to_numpy(bool)] = cells[real].astype(float)
                cells = cells.mask(real)
            if cells.dtype == object or not pd.api.types.is_string_dtype(cells.dtype):
                cells = cells.astype(object).map(cell_text, na_action="ignore").astype(object)
            text = pc.utf8_trim_whitespace(pa.array(cells, pa.large_string(), from_pandas=True))
            gaps = pa.array(["", *missing, *(() if categorical else MISSING)], pa.large_string())
            column.text = pc.if_else(pc.is_in(text, gaps), None, text)
            if not categorical and not column.is_date:
                column._look_at_text(column.text)
        codes = [float(word) for word in missing if re.fullmatch(r"-?\d+(\.\d+)?", word)]
        column.values[np.isin(column.values, codes)] = np.nan
        return column

    def _look_at_text(self, text: pa.Array) -> None:
        readings = read_numbers(text)
        numeric = readings.numeric | ~np.isnan(self.values)
        words = pc.drop_null(pc.filter(text, ~numeric))
        # Different words are counted too: a hundred "unknown" beside forty measurements make no category.
        if len(words) <= numeric.sum() or 3 * len(pc.unique(words)) < len(
            pc.unique(pc.filter(text, numeric))
        ):
            self.readings = readings
        else:
            self.is_date = pc.sum(pc.match_substring_regex(words, DATE)).as_py() > len(words) / 2

    @property
    def is_numeric(self) -> bool:
        return self.text is None or self.readings is not None

    @property
    def filled(self) -> NDArray[np.bool_]:
        numbers = ~np.isnan(self.values)
        return (
            numbers if self.text is None else numbers | pc.is_valid(self.text).to_numpy(zero_copy_only=False)
        )

    def settle(self, decimal: str | None, guessed: bool) -> None:
        """Turn text into numbers, given the decimal mark of the file as a whole, if that is known."""
        if self.readings is not None and self.text is not None:
            readings, doubtful = self.readings, self.readings.ambiguous
            mark = max(OTHER, key=readings.only)
            if guessed and decimal == "." and readings.unit == "R$":  # R$ 250.000 is seldom 250 reais
                decimal = None
            if decimal and readings.only(OTHER[decimal]) <= readings.only(decimal) + doubtful.sum():
                mark = decimal
            elif doubtful.any() and readings.only(mark) < 2:  # one cell may be a slip
                message = _(
                    "Column “{name}”, row {row}: “{cell}” is ambiguous, since its mark may divide decimals "
                    'or thousands. Give the decimal mark: decimal="," or decimal=".".'
                )
                at = int(doubtful.argmax())
                raise ValueError(message.format(name=self.name, row=self.rows[at], cell=self.text[at]))
            self.values = np.where(np.isnan(self.values), readings.under[mark], self.values)
        stray = np.flatnonzero(self.filled & ~np.isfinite(self.values))
        if self.is_numeric and len(stray):
            at = int(stray[0])
            cell = (self.text is not None and self.text[at].as_py()) or str(self.values[at])
            message = _(
                "Column “{name}” holds numbers, but row {row} has “{cell}” (rows with such cells: {rows}). "
                "Correct the file, or give missing=[{cell!r}] to leave such rows out, skip=[{row}] for that "
                "row alone. If the column is no quantity, name it in categories= or drop=."
            )
            rows = listed(self.rows[stray].tolist())
            raise ValueError(message.format(name=self.name, row=self.rows[at], cell=cell, rows=rows))

    def labels(self, rows: NDArray[np.bool_]) -> tuple[list[str], NDArray[np.intp], bool]:
        """The sorted categories, each row's place among them, and whether letter cases were merged."""
        words = np.array(self.text.to_pylist() if self.text is not None else [], dtype=object)
        for at in np.flatnonzero(~np.isnan(self.values)):
            words[at] = cell_text(self.values[at])
        codes, typed = pd.factorize(words[rows], sort=True)
        spellings = [tidy(word) for word in typed]
        folded = [word.casefold() for word in spellings]
        __, first, merged = np.unique(folded, return_index=True, return_inverse=True)
        return [spellings[at] for at in first], merged[codes], len(first) < len(set(spellings))

    def flaw(self, rows: int) -> str | None:
        """Why this is no feature, if it is none, in a table with so many rows that are not empty."""
        filled = self.filled
        if self.unnamed:
            return AS_UNNAMED
        if self.is_date:
            return AS_DATE
        if filled.sum() < rows / 2:
            return AS_EMPTY
        if not self.is_numeric:
            count = len(self.labels(filled)[0])
            return AS_TEXT if count > min(MAX_CATEGORIES, max(0.8 * filled.sum(), 2)) else None
        values = self.values if self.readings is None else np.fmin(self.values, self.readings.under["."])
        values = values[~np.isnan(values)]
        if not len(values) or (values != np.round(values)).any():
            return None
        day_count = values.min() > 20_000 and values.max() < 70_000  # as Excel stores a date
        if DATE_NAME.search(self.name) and (day_count or values.min() > 19_000_000):
            return AS_DATE
        distinct = np.unique(values)
        years = distinct[0] >= 1800 and distinct[-1] <= 2100
        span = distinct[-1] - distinct[0] + 1  # a few rows may have been deleted since they were counted
        counts_rows = len(distinct) == len(values) >= max(20, 0.9 * span)
        named_so = ID_NAME.search(self.name) and len(distinct) > 0.9 * len(values)
        return AS_ID if named_so or (counts_rows and not years) else None


def decimal_mark(columns: list[Column], separator: str | None) -> str | None:
    """The mark on which all columns agree. With no sign either way, 1.234 between commas is a decimal."""
    readings = [column.readings for column in columns if column.readings is not None]
    marks = {max(OTHER, key=reading.only) for reading in readings if reading.only(".") or reading.only(",")}
    if not marks and separator == ",":
        return None if any((abs(r.under["."]) > abs(r.under[","])).any() for r in readings) else "."
    if len(marks) != 1:
        return None
    mark = marks.pop()
    shown = np.concatenate([reading.under[mark][reading.shows(mark)] for reading in readings])
    if separator == ";" and mark == ".":  # Brazilian Excel keeps labels such as an engine's 1.6 as typed
        return mark if len(pd.unique(shown)) > min(8, len(columns[0].rows) / 2) else None
    return mark if len(shown) > 1 or separator == {",": ";", ".": ","}[mark] else None  # one may be a slip
