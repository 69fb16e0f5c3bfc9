"""Quizzes, exercises and the student's progress. The content is in `claims/` and `exercises/`."""

from lecture_lib.study.content import Claim, Evidence, Exercise, Mistake

__all__ = ["Claim", "Evidence", "Exercise", "Mistake"]
