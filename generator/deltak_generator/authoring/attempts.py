"""Which of a student's different sheets counts."""

from enum import StrEnum


class Attempts(StrEnum):
    NONE = "none"  # staff say which
    LATEST = "latest"
    BEST = "best"
    FIRST = "first"
