"""Results keep what was handed in, for a late sheet to join and for a regrade to mark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from deltak.grading.collecting import Collected, Submission, Unreadable, source_name
from deltak.grading.matching import Matcher
from deltak.grading.responses import Response
from deltak.grading.results import Input
from deltak.grading.senders import Sender
from deltak_generator.exam.record import Exam, from_json, to_json
from deltak_grader.sheets import Sheet

FORMAT = 1
KEPT_FILE = "submissions.json"


@dataclass(frozen=True)
class _Read:
    source: str
    sender: Sender | None
    content: str | Response  # a sheet's text, or a table's row


@dataclass(frozen=True)
class _Kept:
    format: int
    read: list[_Read]
    unreadable: list[Unreadable]
    skipped: list[Input]


def _stored(item: Submission) -> _Read:
    sheet = item.sheet
    return _Read(item.source, item.sender, sheet.text if isinstance(sheet, Sheet) else sheet)


def kept_json(items: Sequence[Collected]) -> bytes:
    read = [_stored(item) for item in items if isinstance(item, Submission)]
    unreadable = [item for item in items if isinstance(item, Unreadable)]
    return to_json(_Kept(FORMAT, read, unreadable, [one for one in items if type(one) is Input]))


def read_kept(folder: Path) -> list[Collected]:
    kept = from_json(_Kept, folder / KEPT_FILE, format=FORMAT)
    read = (
        Submission(one.source, Sheet(c) if isinstance(c := one.content, str) else c, one.sender)
        for one in kept.read
    )
    return [*read, *kept.unreadable, *kept.skipped]


def still_standing(
    exam: Exam, earlier: Sequence[Collected], paths: Sequence[Path], fresh: Sequence[Collected]
) -> list[Collected]:
    """A path that is given again is read afresh, and a file that has only moved is not doubled."""
    moved = set(map(_wherever, fresh))
    kept, matcher = list(earlier), Matcher(exam)
    for given in map(source_name, paths):
        was, now = ([one for one in items if _lies_in(one, given)] for items in (kept, fresh))
        kept = [one for one in kept if not _lies_in(one, given)]
        if was and _is_another_batch(matcher, given, was, now):
            names = (f"{given} (earlier {n})" for n in count(1))
            name = next(n for n in names if not any(_lies_in(one, n) for one in kept))
            kept += [replace(one, source=name + one.source.removeprefix(given)) for one in was]
    return [one for one in kept if _wherever(one) not in moved]


def _wherever(item: Collected) -> str:
    stored = _stored(item) if isinstance(item, Submission) else item
    return repr(replace(stored, source=item.source.rpartition("/")[2]))


def _lies_in(item: Collected, given: str) -> bool:
    if given == ".":
        return not Path(item.source).is_absolute()
    return f"{item.source}/".startswith((f"{given}/", f"{given}, "))


def _is_another_batch(
    matcher: Matcher, given: str, was: Sequence[Collected], now: Sequence[Collected]
) -> bool:
    """A folder or zip with none of its files or students: an LMS names every download alike."""

    def traces(items: Sequence[Collected]) -> set[object]:
        found = set[object]()
        for item in (one for one in items if isinstance(one, Submission | Unreadable)):
            match = matcher.match(item, None)
            found |= {item.source, (match.student or match.paper, match.name)}
        return found - {("", "")}  # inputs that are nobody's have nothing in common

    is_container = all(one.source.startswith(f"{given}/") for one in was)
    return is_container and bool(new := traces(now)) and not new & traces(was)
