"""Judges an answer to an exercise, and works out what went wrong. It shows and saves nothing."""

import copy
import linecache
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from lecture_lib.i18n import _
from lecture_lib.study.content import Exercise, Mistake
from lecture_lib.study.values import WrongForm, close, conform, show

Case = Mapping[str, Any]


class Status(Enum):
    NOT_ATTEMPTED = "not-attempted"
    NOT_YET = "not-yet"
    RIGHT = "right"


@dataclass(frozen=True)
class Diagnosis:
    status: Status
    message: str = ""
    listing: str = ""  # preformatted: the failing input, or the line that raised
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Outcome:
    """What an answer gave on one input: a value in the expected form, or the reason that there is none."""

    value: Any = None
    error: BaseException | None = None
    changed: str = ""  # an argument that the function wrote to


@cache
def _cases(exercise: Exercise) -> Sequence[Case]:
    return exercise.cases() if exercise.cases else [{}]


@cache
def _expected(exercise: Exercise) -> list[Any]:
    answer = exercise.run(exercise.solution)
    values = [
        answer(*copy.deepcopy(dict(case)).values()) if exercise.cases else answer for case in _cases(exercise)
    ]
    return [conform(value, value) for value in values]


def _outcome(exercise: Exercise, answer: Any, case: Case, expected: Any) -> Outcome:
    arguments = copy.deepcopy(dict(case))
    try:
        with np.errstate(all="ignore"):
            value = answer(*arguments.values()) if exercise.cases else answer
        if exercise.cases and value is None:
            raise WrongForm(_("Your function gives back `None`. Is a `return` missing?"))
        changed = next((name for name in case if not np.array_equal(arguments[name], case[name])), "")
        return Outcome(conform(value, expected), changed=changed)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)


def _outcomes(exercise: Exercise, answer: Any) -> list[Outcome]:
    return [
        _outcome(exercise, answer, *pair) for pair in zip(_cases(exercise), _expected(exercise), strict=True)
    ]


@cache
def _mistaken(exercise: Exercise, index: int) -> list[Outcome]:
    return _outcomes(exercise, exercise.run(exercise.mistaken(exercise.mistakes[index])))


def _agree(exercise: Exercise, one: Outcome, other: Outcome) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    default = 1e-6 if exercise.cases else 0.005
    return close(one.value, other.value, default if exercise.tolerance is None else exercise.tolerance)


def _passes(exercise: Exercise, outcome: Outcome, case: Case, expected: Any) -> bool:
    if exercise.judge and not outcome.error:
        return not _objection(exercise, outcome, case)
    return _agree(exercise, outcome, Outcome(expected))


def _objection(exercise: Exercise, outcome: Outcome, case: Case) -> str | None:
    """What the exercise's judge says. A solver's complaint about the value, such as λ < 0, counts too."""
    assert exercise.judge
    value = outcome.value
    try:
        return exercise.judge(
            value[()] if isinstance(value, np.ndarray) else value, **copy.deepcopy(dict(case))
        )
    except ValueError as error:
        return str(error)


def _listing(rows: Sequence[tuple[str, Any]]) -> str:
    width = max((len(label) for label, value in rows), default=0)
    return "\n".join(
        f"{label:>{width}} = " + show(value).replace("\n", "\n" + " " * (width + 3)) for label, value in rows
    )


def _raised(exercise: Exercise, answer: Any, error: BaseException, case: Case) -> Diagnosis:
    """Point at the last line of the student's own that ran, even if the error arose inside NumPy."""
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    summary = f"{type(error).__name__}: {error}"[:400]
    if not frames:
        message = _("The check calls `{call}`, and your function does not accept that.")
        return Diagnosis(Status.NOT_YET, message.format(call=f"{exercise.name}({', '.join(case)})"), summary)
    own = getattr(answer, "__globals__", frames[0][0].f_globals)
    calls = ([entry for entry in frames if entry[0].f_globals is own] or frames)[-3:]
    frame, line = calls[-1]
    if isinstance(error, NotImplementedError):
        return Diagnosis(
            Status.NOT_ATTEMPTED, _("Replace `raise NotImplementedError` with your code, then run the cell.")
        )
    message = _("Your code stopped at line {line}, in `{function}`.").format(
        line=line, function=frame.f_code.co_name
    )
    lines = [f"{at} | {linecache.getline(where.f_code.co_filename, at).strip()}" for where, at in calls]
    return Diagnosis(Status.NOT_YET, message, "\n".join([*lines, summary, "", _listing(list(case.items()))]))


def _weak_foundation(exercise: Exercise, answer: Any) -> Diagnosis | None:
    """Blame an earlier exercise, if the answer calls the student's version of it and that is not right."""
    for earlier in exercise.needs:
        if not hasattr(answer, "__code__") or earlier.name not in answer.__code__.co_names:
            continue
        if diagnose(earlier, answer.__globals__.get(earlier.name, ...)).status is not Status.RIGHT:
            message = _(
                "This builds on your `{name}`. Get that exercise right first, then run this cell again."
            )
            return Diagnosis(Status.NOT_ATTEMPTED, message.format(name=earlier.name))
    return None


def _wrong_value(exercise: Exercise, outcome: Outcome, case: Case, expected: Any) -> Diagnosis:
    if exercise.judge:
        objection = _objection(exercise, outcome, case) or ""
        mistake = next((known for known in exercise.mistakes if _(known.message) == objection), None)
        return Diagnosis(Status.NOT_YET, objection, _listing(list(case.items())), mistake)
    if exercise.cases:
        rows = [*case.items(), (_("expected"), expected), (_("yours"), outcome.value)]
        if close(outcome.value, expected, 0.02):
            message = _("On this input it is close, but not close enough. Does it round, or stop too early?")
        else:
            message = _("Here is the smallest input on which it goes wrong.")
        return Diagnosis(Status.NOT_YET, message, _listing(rows))
    # Showing the expected value would leave nothing to work out.
    if exercise.choices and isinstance(outcome.value, str) and outcome.value not in exercise.choices:
        message = _("Choose one of {choices}.").format(
            choices=", ".join(f'`"{c}"`' for c in exercise.choices)
        )
    elif isinstance(expected, tuple):
        pairs = enumerate(zip(outcome.value, expected, strict=True), start=1)
        place = next(place for place, (a, b) in pairs if not _agree(exercise, Outcome(a), Outcome(b)))
        message = _("Look again at value {place} of {count}.").format(place=place, count=len(expected))
    elif not isinstance(expected, np.ndarray) or expected.ndim:
        message = _("`{value}` is not the answer.").format(value=show(outcome.value))
    elif close(outcome.value, expected, 0.03):
        message = _("`{value}` is close. Did you round too early?").format(value=show(outcome.value))
    else:
        message = _("`{value}` is too large.") if outcome.value > expected else _("`{value}` is too small.")
        message = message.format(value=show(outcome.value))
    return Diagnosis(Status.NOT_YET, message)


def diagnose(exercise: Exercise, answer: Any) -> Diagnosis:
    parts = answer if isinstance(answer, tuple | list) and answer else [answer]
    if all(part is ... for part in parts):
        return Diagnosis(Status.NOT_ATTEMPTED, _("Replace `...` with your answer, then run the cell."))
    if exercise.cases and not callable(answer):
        message = _("Pass the function itself to `check`: `{name}`, with no brackets after it.")
        return Diagnosis(Status.NOT_YET, message.format(name=exercise.name))

    outcomes = _outcomes(exercise, answer)
    trials = zip(outcomes, _cases(exercise), _expected(exercise), strict=True)
    failures = [trial for trial in trials if not _passes(exercise, *trial)]
    if not failures:
        changed = next((outcome.changed for outcome in outcomes if outcome.changed), "")
        remark = _("Note that it overwrites the caller's `{name}`. Working on a copy is safer.")
        return Diagnosis(Status.RIGHT, remark.format(name=changed) if changed else "")

    if blame := _weak_foundation(exercise, answer):
        return blame
    if any(not outcome.error for outcome, case, expected in failures):  # errors alone identify no mistake
        for index, mistake in enumerate(exercise.mistakes):
            if all(
                _agree(exercise, *pair) for pair in zip(outcomes, _mistaken(exercise, index), strict=True)
            ):
                return Diagnosis(Status.NOT_YET, _(mistake.message), mistake=mistake)
    outcome, case, expected = failures[0]
    if isinstance(outcome.error, WrongForm):
        return Diagnosis(Status.NOT_YET, str(outcome.error), _listing(list(case.items())))
    if outcome.error:
        return _raised(exercise, answer, outcome.error, case)
    return _wrong_value(exercise, outcome, case, expected)
