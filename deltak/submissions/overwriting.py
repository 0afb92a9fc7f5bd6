"""Tell a file that was corrected from one that other students' work has overwritten."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from deltak.submissions.collecting import Collected, Submission, Unreadable
from deltak.submissions.matching import Matcher
from deltak_generator.exam.record import Exam


@dataclass(frozen=True)
class _Work:
    item: Submission | Unreadable = field(compare=False)
    who: tuple[str, ...]  # or its source alone, if nothing says whose it is
    paper: str  # if it states one
    answers: frozenset[tuple[str, str]]

    @property
    def places(self) -> list[PurePosixPath]:
        """Its file, and each zip or folder that this lies in."""
        file = PurePosixPath(re.sub(r"(?:, sheet [^/]*)?, row \d+$", "", self.item.source))
        return [file, *file.parents]

    def corrects(self, earlier: "_Work", *, is_alone: bool) -> bool:
        """Whether it is the same source's earlier work, made readable or given its right id."""
        is_same = self.answers == earlier.answers and len({self.paper, earlier.paper} - {""}) < 2
        if earlier.who == (earlier.item.source,):
            return is_same or not earlier.answers
        # In a table of other students, equal answers are a coincidence.
        return is_same and is_alone and bool(self.answers)


def _work(item: Submission | Unreadable, matcher: Matcher, labels: Sequence[str]) -> _Work:
    match = matcher.match(item, None)
    named = (match.student, "") if match.student else (match.paper, match.name)
    who = named if any(named) else (item.source,)
    if isinstance(item, Unreadable):
        return _Work(item, who, "", frozenset())
    given = item.sheet.answers(labels)
    answers = frozenset(
        (k, one.text) for k, one in (given.found | given.unknown).items() if one.text
    )
    return _Work(item, who, match.paper if item.sheet.fields["paper"] else "", answers)


def overwritten_work(
    exam: Exam, was: Sequence[Collected], now: Sequence[Collected]
) -> Iterator[Collected]:
    """Work that has gone because other students' took its name, as every download is named alike.

    A file, zip or folder was overwritten, and not edited, if it has a new student and nothing
    that it had before.
    """
    matcher, labels = Matcher(exam), exam.header.labels
    old, new = (
        [_work(one, matcher, labels) for one in items if isinstance(one, Submission | Unreadable)]
        for items in (was, now)
    )
    had, known, present = set(old), {one.who for one in old}, {one.who for one in new}
    joined = {place for one in new if one.who not in known for place in one.places}
    edited = {place for one in new if one in had for place in one.places}
    overwritten, successors = joined - edited, {one.item.source: one for one in new}
    counts = Counter(one.places[0] for one in new)
    for one in old:
        successor = successors.get(one.item.source)
        is_corrected = successor and successor.corrects(one, is_alone=counts[one.places[0]] == 1)
        if not (one.who in present or is_corrected) and overwritten.intersection(one.places):
            yield one.item
