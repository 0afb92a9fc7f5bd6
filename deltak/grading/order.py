"""Which of two attempts came later, where that can be told."""

from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from dateutil import parser

from deltak.submissions.ledger import Version

_SECONDS_APART = 60  # files that were copied or checked out together differ by less


def follows(one: Version, other: Version) -> bool:
    """By the surest evidence that tells them apart. It is false both ways if none does."""
    for ours, theirs in (
        _attachments(one, other),
        _stated_times(one, other),
        (one.since, other.since),
        _rows(one, other),
        _file_times(one, other),
    ):
        if ours != theirs:
            return ours > theirs
    return False


def are_together(one: Version, other: Version) -> bool:
    """Whether they may be two files of one attempt."""
    is_row = any(_row(version) for version in (one, other))
    return not is_row and (one.since, one.item.sent) == (other.since, other.item.sent)


def _attachments(*pair: Version) -> tuple[float, ...]:
    numbers = [one.item.sender.attachment if one.item.sender else "" for one in pair]
    return tuple(map(float, numbers)) if all(numbers) else (0, 0)


def _stated_times(one: Version, other: Version) -> tuple[float, ...]:
    """05/10/2026 has two readings, which must agree on the order."""
    readings = zip(_moments(one.item.sent), _moments(other.item.sent), strict=True)
    signs = {(ours > theirs) - (ours < theirs) for ours, theirs in readings if ours and theirs}
    return (signs.pop(), 0) if len(signs) == 1 else (0, 0)


@lru_cache(4096)
def _moments(text: str) -> tuple[datetime | None, ...]:
    """With the day before the month, and after it. A reading that cannot be is None."""
    found: list[datetime | None] = [None, None]
    first = text.partition("/")[0].partition(".")[0].partition("-")[0]
    for at, is_day_first in enumerate((not text[:4].isdigit(), False)):
        with suppress(ValueError, OverflowError):
            moment = parser.parse(text, dayfirst=is_day_first, ignoretz=True)
            # The parser swaps day and month where it must.
            is_swapped = (
                len(first) < 3
                and first.isdigit()
                and int(first) != (moment.day if is_day_first else moment.month)
            )
            found[at] = None if is_swapped else moment
    return tuple(found)


def _row(version: Version) -> int:
    _, is_row, number = version.item.source.rpartition(", row ")
    return int(number) if is_row and number.isdigit() else 0


def _rows(one: Version, other: Version) -> tuple[float, ...]:
    tables = {version.item.source.rpartition(", row ")[0] for version in (one, other)}
    return (_row(one), _row(other)) if len(tables) == 1 else (0, 0)


def _file_times(one: Version, other: Version) -> tuple[float, ...]:
    is_apart = (
        one.modified and other.modified and abs(one.modified - other.modified) > _SECONDS_APART
    )
    return (one.modified, other.modified) if is_apart else (0, 0)
