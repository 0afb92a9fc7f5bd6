"""Results keep what was handed in, for a late sheet to join and for a regrade to mark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from deltak.lms.senders import Sender
from deltak.submissions.collecting import Collected, Submission, Unreadable, source_name
from deltak.submissions.fates import Input
from deltak.submissions.overwriting import overwritten_work
from deltak.submissions.responses import Response
from deltak.submissions.sheets import Sheet
from deltak_files.stored import from_json, to_json
from deltak_generator.exam.record import Exam

FORMAT = 1
KEPT_FILE = "submissions.json"
_EARLIER = "(earlier "  # starts the source of work whose file has been overwritten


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
    kept = [one for one in earlier if _wherever(one) not in moved]
    for given in map(source_name, paths):
        if not any(_lies_in(one, given) for one in kept):
            continue
        was, now = ([one for one in items if _lies_in(one, given)] for items in (earlier, fresh))
        standing = {one.source for one in overwritten_work(exam, was, now)}
        names = (f"{_EARLIER}{n})/" for n in count(1))
        name = next(n for n in names if not any(one.source.startswith(n) for one in kept))
        kept = [
            replace(one, source=name + one.source.lstrip("/")) if _lies_in(one, given) else one
            for one in kept
            if one.source in standing or not _lies_in(one, given)
        ]
    return kept


def _wherever(item: Collected) -> str:
    stored = _stored(item) if isinstance(item, Submission) else item
    return repr(replace(stored, source=item.source.rpartition("/")[2]))


def _lies_in(item: Collected, given: str) -> bool:
    if given == ".":
        return not (Path(item.source).is_absolute() or item.source.startswith(_EARLIER))
    return f"{item.source}/".startswith((f"{given}/", f"{given}, "))
