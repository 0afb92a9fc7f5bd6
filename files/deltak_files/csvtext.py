"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from deltak_files.text import printable


def inert(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula starts with an apostrophe."""
    return re.sub(r"^(?=\s*[=+\-@])", "'", printable(cell))


def csv_file(rows: Iterable[Sequence[str]]) -> str:
    """Excel reads UTF-8 only after a byte order mark."""
    return "\ufeff" + as_csv(rows)


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", delimiter=delimiter)
    for row in rows:
        writer.writerow(map(inert, row))
    return text.getvalue()
