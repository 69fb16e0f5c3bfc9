"""From named columns to X and y, with a note for each thing that changed on the way."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from lecture_lib.i18n import _, number
from lecture_lib.tables.columns import AS_ASKED, AS_CONSTANT, Column, decimal_mark, tidy
from lecture_lib.tables.files import TOTALS, Cells
from lecture_lib.tables.limits import check_shape
from lecture_lib.tables.table import Array, Table, listed

UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?|__index_level_\d+__)?")


def find(wanted: object, names: list[str]) -> str:
    """The column meant, whatever the letter case and the spaces around the name."""
    name = tidy(wanted)
    matches = [name] if name in names else [other for other in names if other.casefold() == name.casefold()]
    if len(matches) > 1:
        message = _("“{name}” could be any of {names}. Type it exactly.")
        raise ValueError(message.format(name=name, names=listed(matches)))
    if not matches:
        near = difflib.get_close_matches(name, names)
        message = _("There is no column “{name}”. The columns are {names}.")
        raise ValueError(message.format(name=name, names=listed(list(dict.fromkeys(near + names)), 20)))
    return matches[0]


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    """Number the repeats of a name: a, a (2), a (3)."""
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    if renamed := [new for new in result if new not in taken]:
        notes.append(_("Renamed, because the name was taken: {names}.").format(names=listed(renamed)))
    return result


def column_names(cells: Cells, notes: list[str]) -> list[str]:
    """A name for each column that no other has."""
    names = [tidy(name) for name in cells.frame.columns]
    return _distinct(
        [name or _("column {number}").format(number=j + 1) for j, name in enumerate(names)], notes
    )


def build(
    cells: Cells,
    target: object,
    decimal: str | None,
    missing: Collection[str],
    categories: Collection[str],
    drop: Collection[str],
    keep: Collection[str],
    skip: Collection[int],
) -> Table:
    frame, notes = cells.frame, list(cells.notes)
    if skipped := [row for row in skip if row in frame.index]:
        frame = frame.drop(index=skipped)
        notes.append(_("Rows left out as you asked: {rows}.").format(rows=listed(skipped)))
    typed, names = [tidy(name) for name in frame.columns], column_names(cells, notes)
    categories, drop, keep = ({find(name, names) for name in given} for given in (categories, drop, keep))
    columns = []
    for name, as_typed, (__, series) in zip(names, typed, frame.items(), strict=True):
        column = Column.of(name, series, missing, name in categories or series.dtype == "category")
        column.unnamed = bool(UNNAMED.fullmatch(as_typed))
        if as_typed or column.filled.any():
            columns.append(column)
    present = np.zeros(len(frame), bool)  # an empty row is no observation, so it is not counted as missing
    for column in columns:
        present |= column.filled
    if not present.any():
        raise ValueError(_("The table has no rows."))

    if target is None:
        named = [column for column in columns if not column.unnamed and column.name not in drop]
        target = (named or columns)[-1].name
        notes.append(_("The last column is the target. target= picks another."))
    target = find(target, [column.name for column in columns])
    if typed.count(target) > 1:
        message = _("More than one column is called “{name}”. Rename one, so that the target is clear.")
        raise ValueError(message.format(name=target))
    outcome = next(column for column in columns if column.name == target)

    features, left_out = [], defaultdict(list)
    for column in columns:
        if column is not outcome:
            wanted = column.name in keep or column.name in categories
            flaw = AS_ASKED if column.name in drop else None if wanted else column.flaw(int(present.sum()))
            if flaw:
                left_out[flaw].append(column.name)
            else:
                features.append(column)
    used = [*features, outcome]
    witnesses = used + [column for column in columns if column.name in drop]  # drop= changes no number
    notes += _settle_numbers(used, decimal or decimal_mark(witnesses, cells.separator), guessed=not decimal)
    for at in np.flatnonzero(present)[[0, -1]]:
        if sum(_is_total(column.values, at) for column in used) > 1:
            notes.append(_(TOTALS).format(rows=frame.index[at]))
            present[at] = False
    for column in features:
        if _is_constant(column, column.filled):  # now, so that its gaps cost no rows
            left_out[AS_CONSTANT].append(column.name)
    features = [column for column in features if column.name not in left_out.get(AS_CONSTANT, ())]
    rows = _complete_rows([*features, outcome], present, notes)
    y, classes = _target(outcome, rows, notes)

    blocks: list[NDArray] = []
    encoded: list[str] = []
    names, indicators = [], {}
    for column in features:
        if _is_constant(column, rows):
            left_out[AS_CONSTANT].append(column.name)
        elif column.is_numeric:
            blocks.append(column.values[rows])
            names.append(column.name)
        else:
            levels, codes = _labels(column, rows, encoded)
            check_shape(len(y), len(names) + len(levels) - 1)
            indicators[column.name] = list(range(len(names), len(names) + len(levels) - 1))
            blocks += [codes == code for code in range(1, len(levels))]
            names += [f"{column.name} = {level}" for level in levels[1:]]
            message = _("“{name}” became 0/1 indicators for {levels}, each compared with “{base}”.")
            encoded.append(message.format(name=column.name, levels=listed(levels[1:]), base=levels[0]))
    notes += [_(why).format(names=listed(which, 50)) for why, which in left_out.items()] + encoded
    if not names:
        raise ValueError(" ".join([_("No column is left to serve as a feature."), *notes]))
    check_shape(len(y), len(names))
    X = np.ascontiguousarray(np.array(blocks, dtype=float).T)
    return Table(X, y, _distinct(names, notes), outcome.name, classes, notes, indicators)


def _settle_numbers(columns: list[Column], decimal: str | None, guessed: bool) -> list[str]:
    units = defaultdict(list)
    for column in columns:
        column.settle(decimal, guessed)
        if column.readings is not None:
            units[column.readings.unit].append(column.name)
            column.readings = column.text = None
    notes = [_("Numbers were read with a decimal comma: 1.234,5.")] if decimal == "," else []
    for unit, names in units.items():
        if unit == "%":
            notes.append(_("Percentages became fractions in {names}.").format(names=listed(names)))
        elif unit:
            notes.append(
                _("The sign {unit} was taken off in {names}.").format(unit=unit, names=listed(names))
            )
    return notes


def _is_total(values: Array, at: int) -> bool:
    """Whether one cell is the sum of ten or more others, give or take their rounding."""
    others = np.nan_to_num(np.delete(values, at))
    return bool(np.count_nonzero(others) >= 10 and abs(others.sum() - values[at]) < 1e-4 * values[at])


def _is_constant(column: Column, rows: NDArray[np.bool_]) -> bool:
    if column.is_numeric:
        return not rows.any() or np.ptp(column.values[rows]) == 0
    return len(column.labels(rows)[0]) < 2


def _complete_rows(columns: list[Column], present: NDArray[np.bool_], notes: list[str]) -> NDArray[np.bool_]:
    rows, gaps = present.copy(), Counter[str]()
    for column in columns:
        rows &= column.filled
        gaps[column.name] = int((present & ~column.filled).sum())
    if lost := columns[0].rows[present & ~rows].tolist():
        message = _(
            "Rows left out for missing values: {count} of {total} (at {rows}). The gaps are in {names}, "
            "most first. drop= leaves out a column instead."
        )
        count, total = number(len(lost), ",.0f"), number(int(present.sum()), ",.0f")
        names = listed([name for name, size in gaps.most_common() if size])
        notes.append(message.format(count=count, total=total, rows=listed(lost), names=names))
    if rows.sum() < 2:
        raise ValueError(" ".join([_("Fewer than two complete rows are left."), *notes]))
    return rows


def _labels(column: Column, rows: NDArray[np.bool_], notes: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    levels, codes, merged = column.labels(rows)
    if merged:
        message = _("In “{name}”, words that differ only in letter case count as one.")
        notes.append(message.format(name=column.name))
    return levels, codes


def _target(
    column: Column, rows: NDArray[np.bool_], notes: list[str]
) -> tuple[Array, tuple[str, str] | None]:
    if _is_constant(column, rows):
        raise ValueError(_("The target “{name}” is constant: nothing to predict.").format(name=column.name))
    if column.is_numeric:
        values, codes = np.unique(column.values[rows], return_inverse=True)
        if len(values) > 2:
            return column.values[rows], None
        levels = [number(value, ".15g") for value in values]
    else:
        levels, codes = _labels(column, rows, notes)
        if len(levels) > 2:
            message = _(
                "The target “{name}” must hold numbers or two classes, but it has {levels}. target= picks "
                "another column, and missing= leaves out the rows with a given word."
            )
            raise ValueError(message.format(name=column.name, levels=listed(levels)))
    message = _("The target has two classes: y is 0 for “{zero}” and 1 for “{one}”.")
    notes.append(message.format(zero=levels[0], one=levels[1]))
    return codes.astype(float), (levels[0], levels[1])
