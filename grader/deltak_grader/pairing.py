"""Compare two lists in which order does not matter."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")


def each_has_a_match(
    ours: Sequence[Ours], theirs: Sequence[Theirs], match: Callable[[Ours, Theirs], bool]
) -> bool:
    """Whether every item of either list matches some item of the other."""
    table = [[match(one, other) for other in theirs] for one in ours]
    return all(map(any, table)) and all(any(row[n] for row in table) for n in range(len(theirs)))
