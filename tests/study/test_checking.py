"""What a student is told about answers that no exercise foresees."""

import inspect
import sys
from fractions import Fraction

import numpy as np
import pytest

from lecture_lib.study import check, hint, progress, solution
from lecture_lib.study.catalog import find_exercise
from lecture_lib.study.diagnosis import Status
from tests.study.pressing import Visitor


def ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + np.diag([lam] * X.shape[1])) @ X.T @ y


@pytest.mark.parametrize("value", [45, 45.0, np.float32(45), np.array(45), [45], Fraction(45), 44.9])
def test_a_number_passes_in_any_form(value):
    assert check("lambda-from-b", value).status is Status.RIGHT


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("lambda-from-b", 100, "too large"),
        ("lambda-from-b", 44, "round too early"),
        ("lambda-from-b", "45", "without quotes"),
        ("lambda-from-b", (22, 5), "with a point"),
        ("lambda-from-b", None, "`None`"),
        ("lambda-from-b", 10**400, "Expected a number"),
        ("lambda-from-b", (-1) ** 0.5, "complex"),
        ("change-of-unit", 3, "letter in quotes"),
        ("change-of-unit", "z", "Choose one of"),
        ("along-the-valley", (100, ...), "still `...`"),
        ("along-the-valley", 100, "Expected 2 values"),
        ("along-the-valley", (200, -195), "You kept"),
        ("keep-three-features", 2000, "keeps MedInc, HouseAge, Latitude, Longitude. Raise it."),
        ("ridge-closed-form", lambda X, y, lam: np.linalg.inv(X.T @ X + lam) @ X.T @ y, "to every entry"),
        ("ridge-closed-form", lambda X, y, lam: ridge(X, y, lam).round(3), "stop too early"),
        ("ridge-closed-form", np.ones(2), "the function itself"),
        ("ridge-closed-form", lambda X, y, lam: None, "`return` missing"),
        (
            "ridge-closed-form",
            lambda X, y, lam: ridge(X, y, lam)[:, None],
            "shape (1,), and got shape (1, 1)",
        ),
        ("ridge-closed-form", lambda X, y, lam: np.sqrt(-X[0]), "NaN"),
        ("ridge-closed-form", lambda X, y, lam: X[0] / 0, "infinite"),
        ("ridge-closed-form", lambda X, y, lam: object(), "`object`"),
        ("ridge-closed-form", lambda X, y: y, "calls `ridge_coef(X, y, lam)`"),
        ("ridge-closed-form", lambda X, y, lam: sys.exit(), "SystemExit"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_plain_message(name, answer, words):
    verdict = check(name, answer)
    assert verdict.status is Status.NOT_YET
    assert words in repr(verdict) and words in Visitor(verdict).text


def test_a_letter_passes_however_it_is_written():
    assert check("change-of-unit", " (C). ").status is Status.RIGHT


def test_a_wrong_number_does_not_give_the_answer_away():
    assert "45" not in Visitor(check("lambda-from-b", 100)).text


def test_the_smallest_failing_input_is_shown():
    verdict = check("soft-threshold", lambda z, lam: z - lam / 2 if z > 0 else 7)
    assert [line.strip() for line in verdict.diagnosis.listing.splitlines()] == [
        "z = -3",
        "lam = 2",
        "expected = -2",
        "yours = 7",
    ]


def test_an_error_inside_numpy_is_shown_at_the_students_line():
    def ridge_coef(X, y, lam):
        return np.linalg.solve(X, y)  # <script>

    verdict = check("ridge-closed-form", ridge_coef)
    assert f"line {inspect.getsourcelines(ridge_coef)[1] + 1}, in `ridge_coef`" in repr(verdict)
    assert "return np.linalg.solve(X, y)" in repr(verdict) and "LinAlgError" in repr(verdict)
    assert "<script>" not in verdict.html() + verdict.still()


def test_an_error_in_a_helper_shows_the_call_too():
    def helper(z):
        return 1 / int(z * 0)

    def shrink(z, lam):
        return helper(z)

    shown = repr(check("soft-threshold", shrink))
    assert "in `helper`" in shown and shown.index("return helper(z)") < shown.index("return 1 / int")


def test_a_function_cannot_spoil_the_inputs():
    def spoiler(X, y, lam):
        coef = ridge(X, y, lam)
        X[:] = 0
        return coef

    assert "overwrites the caller's `X`" in repr(check("ridge-closed-form", spoiler))
    assert check("ridge-closed-form", lambda X, y, lam: np.zeros(X.shape[1])).status is Status.NOT_YET
    assert check("ridge-closed-form", ridge).status is Status.RIGHT


def test_a_wrong_earlier_function_takes_the_blame(progress_file):
    exercise = find_exercise("coordinate-sweep")
    sweep = exercise.run(exercise.solution)
    sweep.__globals__["shrink"] = lambda z, lam: z
    assert "builds on your `shrink`" in repr(check(exercise.id, sweep))
    assert not progress_file.exists()


def test_the_first_and_latest_attempts_are_kept():
    for value in (22.5, 1, 45, ...):
        check("lambda-from-b", value)
    entry = progress.read()[0]["exercises"]["lambda-from-b"]
    assert entry["first"]["answer"] == "22.5" and "factor 2" in entry["first"]["mistake"]
    assert entry["latest"] == {"answer": "45", "right": True}
    assert "solution_shown" not in entry


def test_hint_and_solution_as_functions(monkeypatch):
    exercise = find_exercise("lambda-max")
    monkeypatch.setattr("lecture_lib.study.verdict._hints_seen", {exercise.id: 0})
    assert [repr(hint(exercise.id)).count("Hint") for _call in range(3)] == [1, 2, 2]
    assert exercise.hints[1] in Visitor(check(exercise.id, ...)).text
    assert exercise.explanation in repr(solution(exercise.id))
    assert progress.read()[0]["exercises"] == {exercise.id: {"solution_shown": True}}


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match="'ridge'.*ridge-closed-form"):
        check("ridge", 1)
