"""The results of a grading run, as results.json stores them."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from deltak_grader.verdicts import Mark

FORMAT = 1


class Status(StrEnum):
    MARKED = "marked"
    PENDING = "pending"  # some parts wait for staff
    BLANK = "blank"  # handed in with no answers
    ABSENT = "absent"
    HELD = "held"  # staff must say which sheet counts, or whose it is


@dataclass(frozen=True)
class PartResult:
    answer: str
    line: int
    mark: Mark
    points: Fraction | None  # None while it waits for staff
    max: Fraction


@dataclass(frozen=True)
class StudentResult:
    student: str
    name: str
    paper: str
    status: Status
    max: Fraction
    parts: dict[str, PartResult] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def total(self) -> Fraction:
        """The points so far."""
        return sum((part.points or Fraction(0) for part in self.parts.values()), Fraction(0))


class Fate(StrEnum):
    MARKED = "marked"
    COPY = "copy"  # the same answers as another input
    HELD = "held"
    UNMATCHED = "unmatched"
    UNREADABLE = "unreadable"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Input:
    """What became of one file or row."""

    source: str
    fate: Fate
    student: str = ""
    paper: str = ""
    note: str = ""


@dataclass(frozen=True)
class Results:
    format: int
    title: str
    labels: tuple[str, ...]
    students: tuple[StudentResult, ...]
    inputs: tuple[Input, ...]

    @property
    def warnings(self) -> list[str]:
        return [f"{one.source}: {one.note}" for one in self.inputs if one.note]
