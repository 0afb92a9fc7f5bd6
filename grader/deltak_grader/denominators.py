"""a/2(b − c) is read from left to right, but many who type it mean a/(2(b − c))."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

_BEFORE_BRACKET = re.compile(r"/(?= *+[0-9][0-9.]*+ *+\()")
_MOST_TRIED = 4


def with_bracket_below(text: str) -> Iterator[tuple[int, str]]:
    """The place of each such slash on the last line, and the text as it may have been meant."""
    start = text.rstrip().rfind("\n") + 1
    for slash in islice(_BEFORE_BRACKET.finditer(text, start), _MOST_TRIED):
        above, below = text[: slash.end()], text[slash.end() :]
        depths = enumerate(accumulate((c == "(") - (c == ")") for c in below), 1)
        if end := next((n for n, depth in depths if not depth and below[n - 1] == ")"), 0):
            yield slash.start(), f"{above}({below[:end]}){below[end:]}"
