"""Data: the course's own tables, and the student's."""

from lecture_lib.tables.course import load
from lecture_lib.tables.read import read_table
from lecture_lib.tables.table import Table, hold_out

__all__ = ["Table", "hold_out", "load", "read_table"]
