"""Read a table as people save it: CSV or TSV with any usual separator, or an Excel workbook."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from deltak_core.errors import InputError
from deltak_grader.textfile import MEGABYTE, decoded

TABLE_LIMIT = 50 * MEGABYTE
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
MOST_ROWS = 200_000
MOST_CELLS = 5_000_000
_SEPARATORS = "\t;,|"
_TITLE_ROWS = 30  # the header is looked for among so many
_BLANKS = " \t\n\u00a0\u200b\ufeff"

# What a heading stands for, or None if it means nothing to the reader.
Meaning = Callable[[str], Hashable | None]


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]
    converted: dict[int, str] = field(default_factory=dict)  # by column: a formula, or a date
    lines: range = range(0)  # of the text that it came from, counted from 0

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        text = self.cells[column].strip(_BLANKS)
        # Exports write ="0017" so that Excel keeps the zeros.
        return text[2:-1] if text.startswith('="') and text.endswith('"') else text

    @cached_property
    def filled(self) -> list[int]:
        return [column for column in range(len(self.cells)) if self[column]]


@dataclass(frozen=True)
class Table:
    """Without its empty rows. Where no heading is recognised, `header` is None."""

    name: str
    title: list[Row]
    header: Row | None
    rows: list[Row]
    separator: str = ""  # none in a workbook
    sheet: str = ""

    @cached_property
    def headings(self) -> list[str]:
        return [self.header[c] for c in range(len(self.header.cells))] if self.header else []

    def where(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"


def folded(text: str) -> str:
    """Only its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def read_tables(data: bytes, name: str, meaning: Meaning) -> list[Table]:
    """One table, or one for each sheet of a workbook that has something on it."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name}: is an old or locked Excel file. Save it as .xlsx or as CSV.")
    if data.startswith(b"PK\x03\x04"):
        from deltak_grader.workbooks import worksheets

        sheets = {title: rows for title, rows in worksheets(data, name).items() if rows}
        return [
            _table(f"{name} ({title})" if len(sheets) > 1 else name, rows, meaning, "", title)
            for title, rows in sheets.items()
        ]
    text = decoded(data, name)
    separator = max(_SEPARATORS, key=lambda one: _fit(text, one, meaning))
    separator = separator if separator in text else ","
    rows = list(islice(_rows(text, separator, name), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{name}: has more than the limit of {MOST_ROWS:,} rows.")
    return [_table(name, rows, meaning, separator, "")] if rows else []


def _rows(text: str, separator: str, name: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start, number = 0, 1
    try:
        for cells in reader:
            row = Row(number, cells, lines=range(start, reader.line_num))
            if any("\n" in cell for cell in cells):
                # A stray quotation mark would otherwise swallow the rows after it unnoticed.
                own = lines[start : reader.line_num]
                list(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            if row.filled and not re.fullmatch(r"sep=.?|```\w*", separator.join(cells)):
                yield row
            start, number = reader.line_num, number + 1
    except csv.Error:
        raise InputError(
            f'{name}, row {number}: has a quotation mark (") that is never closed, '
            "or a cell of more than 130,000 characters. Mend that row."
        ) from None


def _fit(text: str, separator: str, meaning: Meaning) -> tuple[int, int]:
    """How many headings a separator reveals, and then how many rows it splits alike."""
    rows: list[Row] = []
    with suppress(InputError):
        rows.extend(islice(_rows(text[:MEGABYTE], separator, ""), _TITLE_ROWS))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(_known(rows, meaning), default=0), max(widths.values(), default=0)


def _known(rows: list[Row], meaning: Meaning) -> list[int]:
    """How many headings each row has. A lone one among ids, or down a column, is a name."""
    uses = Counter(
        cell for cells in {tuple(row.cells) for row in rows} for cell in enumerate(cells)
    )
    counts = []
    for row in rows:
        known = {kind: c for c in row.filled if (kind := meaning(row[c])) is not None}
        is_data = any(uses[c, row.cells[c]] > 1 for c in known.values()) or any(
            re.fullmatch(r"0\d+|\d{3,}|[^\s@]+@\S+", row[c][:300]) for c in row.filled
        )
        counts.append(0 if len(known) == 1 and is_data else len(known))
    return counts


def _table(name: str, rows: list[Row], meaning: Meaning, separator: str, sheet: str) -> Table:
    if len(rows) * max(len(row.cells) for row in rows) > MOST_CELLS:
        raise InputError(f"{name}: has more than the limit of {MOST_CELLS:,} cells.")
    counts = _known(rows[:_TITLE_ROWS], meaning)
    if not max(counts):
        return Table(name, [], None, rows, separator, sheet)
    at = counts.index(max(counts))
    # Tables joined end to end repeat their header.
    body = [row for row in rows[at + 1 :] if row.cells != rows[at].cells]
    return Table(name, rows[:at], rows[at], body, separator, sheet)
