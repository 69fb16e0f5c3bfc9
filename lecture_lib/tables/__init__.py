"""Data: the course's own tables, and the student's."""

from lecture_lib.tables.course import load
from lecture_lib.tables.table import Table

__all__ = ["Table", "load"]
