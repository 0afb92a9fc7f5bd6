"""Whose marks differ between two markings of the same answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from deltak.grading.results import Results
from deltak_generator.rendering import number


@dataclass(frozen=True)
class Change:
    student: str
    paper: str
    before: Fraction
    after: Fraction
    parts: dict[str, tuple[Fraction | None, Fraction | None]]  # None is pending

    def __str__(self) -> str:
        parts = (
            f"{label} {_said(old)} -> {_said(new)}" for label, (old, new) in self.parts.items()
        )
        return f"{self.student}: {_said(self.before)} -> {_said(self.after)} ({', '.join(parts)})"


def _said(points: Fraction | None) -> str:
    return "pending" if points is None else number(points)


def changes(before: Results, after: Results) -> Iterator[Change]:
    for old, new in zip(before.students, after.students, strict=True):
        pairs = {label: (old.parts[label].points, p.points) for label, p in new.parts.items()}
        if parts := {label: pair for label, pair in pairs.items() if pair[0] != pair[1]}:
            yield Change(new.who, new.paper, old.total, new.total, parts)


def decisions_to_revisit(before: Results, after: Results) -> Iterator[str]:
    """Staff gave these points against a key that has changed since."""
    for old, new in zip(before.students, after.students, strict=True):
        for label, part in new.parts.items():
            if part.outcome == "decided" and part.mark.credit != old.parts[label].mark.credit:
                yield (
                    f"{new.who} keeps staff's {_said(part.points)} for {label}, where the grader "
                    f"would now give {number(part.mark.credit * part.max)}."
                )
