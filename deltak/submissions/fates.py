"""What became of each file or row, and of each student's work."""

from dataclasses import dataclass
from enum import StrEnum


class Fate(StrEnum):
    MARKED = "marked"
    COPY = "copy"  # the same answers as another input
    HELD = "held"
    UNMATCHED = "unmatched"
    UNREADABLE = "unreadable"
    SKIPPED = "skipped"
    DISCARDED = "discarded"  # staff set it aside, or chose another


@dataclass(frozen=True)
class Input:
    source: str
    fate: Fate
    student: str = ""
    paper: str = ""
    note: str = ""
    id: str = ""  # of its content, which ties a decision to it
    content: str = ""  # as it was read, while it waits for staff

    @property
    def is_waiting(self) -> bool:
        return self.fate in (Fate.HELD, Fate.UNMATCHED, Fate.UNREADABLE)


class Status(StrEnum):
    MARKED = "marked"
    PENDING = "pending"  # some parts wait for staff
    BLANK = "blank"  # handed in with no answers
    ABSENT = "absent"
    HELD = "held"  # staff must say which sheet counts, or whose it is
