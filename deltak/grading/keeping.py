"""Results keep what was handed in, for a late sheet to join and for a regrade to mark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deltak.grading.collecting import Collected, Submission, Unreadable, is_from
from deltak.grading.responses import Response
from deltak.grading.results import Input
from deltak.grading.senders import Sender
from deltak_generator.exam.record import from_json, to_json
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
    earlier: Sequence[Collected], paths: Sequence[Path], fresh: Sequence[Collected]
) -> list[Collected]:
    """A path that is given again is read afresh, and a file that has only moved is not doubled."""

    def wherever(item: Collected) -> str:
        stored = _stored(item) if isinstance(item, Submission) else item
        return repr(replace(stored, source=item.source.rpartition("/")[2]))

    moved = set(map(wherever, fresh))
    return [one for one in earlier if not (is_from(one.source, paths) or wherever(one) in moved)]
