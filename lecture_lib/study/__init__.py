"""Quizzes, exercises and the student's progress. The content is in `claims/` and `exercises/`."""

from lecture_lib.study.content import Claim, Evidence, Exercise, Mistake
from lecture_lib.study.overview import review
from lecture_lib.study.quiz import pausa
from lecture_lib.study.verdict import check, hint, solution

__all__ = ["Claim", "Evidence", "Exercise", "Mistake", "check", "hint", "pausa", "review", "solution"]
