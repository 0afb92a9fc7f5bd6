"""Whose marks differ between two markings of the same answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from deltak.grading.results import Results, StudentResult
from deltak.submissions.fates import Status
from deltak_core.words import some
from deltak_generator.prose.phrases import number


@dataclass(frozen=True)
class Change:
    student: str
    paper: str
    before: Fraction
    after: Fraction
    parts: dict[str, tuple[Fraction | None, Fraction | None]]  # None is pending
    is_marked: bool = True  # or else absent or held

    def __str__(self) -> str:
        if not self.is_marked:
            return f"{self.student}: {_said(self.before)} -> no sheet counts"
        parts = (
            f"{label} {_said(old)} -> {_said(new)}" for label, (old, new) in self.parts.items()
        )
        return f"{self.student}: {_said(self.before)} -> {_said(self.after)} ({', '.join(parts)})"


def _said(points: Fraction | None) -> str:
    return "pending" if points is None else number(points)


def _pairs(before: Results, after: Results) -> Iterator[tuple[StudentResult, StudentResult]]:
    """Late students and rulings on inputs add and remove students, who had or have no parts."""
    old, new = (
        {(one.student, "" if one.student else f"{one.paper} {one.name}"): one for one in r.students}
        for r in (before, after)
    )
    for who, one in (new | old).items():
        absent = replace(one, status=Status.ABSENT, parts={})
        yield old.get(who, absent), new.get(who, absent)


def changes(before: Results, after: Results) -> Iterator[Change]:
    for old, new in _pairs(before, after):
        had, has = ({label: p.points for label, p in one.parts.items()} for one in (old, new))
        pairs = {label: (had.get(label), has.get(label)) for label in had | has}
        if parts := {label: pair for label, pair in pairs.items() if pair[0] != pair[1]}:
            yield Change(new.who, new.paper, old.total, new.total, parts, bool(new.parts))


def decisions_to_revisit(before: Results, after: Results) -> Iterator[str]:
    """Staff gave these points against a key that has changed since."""
    for old, new in _pairs(before, after):
        for label, part in new.parts.items():
            earlier = old.parts.get(label, part)
            if part.outcome == "decided" and part.mark.credit != earlier.mark.credit:
                yield (
                    f"{new.who} keeps staff's {_said(part.points)} for {label}, where the grader "
                    f"would now give {number(part.mark.credit * part.max)}."
                )


def losses(before: Results, after: Results) -> Iterator[str]:
    pairs = _pairs(before, after)
    if gone := [old.who for old, new in pairs if old.parts and new.status is Status.ABSENT]:
        yield f"Marked before, and absent now: {some(gone)}."
