"""The file of staff's decisions. It lies with the exam, so it outlives every results folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from pathlib import Path

from deltak_core.errors import InputError, other_format
from deltak_core.words import listed
from deltak_files.csvtext import as_csv
from deltak_files.staging import replace_file
from deltak_files.tables import TABLE_LIMIT, Table, folded, read_tables
from deltak_files.text import decoded, read_bytes
from deltak_generator.exam.record import Exam

FORMAT = 1
ACTIONS = ("count", "discard")
REPLACE = "replace"  # the action of a row that takes the place of earlier ones on its answer
_TITLE = f"deltak decisions format {FORMAT}"
_NUMBER = re.compile(r"[0-9]{1,6}(?:/[1-9][0-9]{0,5})?|[0-9]{0,6}[.,][0-9]{1,15}")


@dataclass(frozen=True)
class Entry:
    """One row. It is about a student's part, or else about an input."""

    where: str
    student: str = ""
    paper: str = ""
    part: str = ""
    input: str = ""
    id: str = ""
    points: str = ""
    read_as: str = ""
    action: str = ""
    reason: str = ""

    @property
    def is_filled_in(self) -> bool:
        return bool(self.points or self.read_as or self.action or self.reason)

    @property
    def amount(self) -> Fraction | None:
        return Fraction(self.points.replace(",", ".")) if self.points else None

    def error(self, message: str) -> InputError:
        return InputError(f"{self.where}: {message}")

    def check(self) -> None:
        """What can be told from the row alone."""
        if bool(self.part) == bool(self.input):
            raise self.error("Give either a part, such as 1a, or an input.")
        if self.input:
            if self.action.lower() not in ACTIONS or self.points or self.read_as:
                raise self.error(f"For an input, give only an action: {listed(ACTIONS, 'or')}.")
        elif not self.student and not self.paper:
            raise self.error("Name the student.")
        elif self.action.lower() not in ("", REPLACE) or bool(self.points) == bool(self.read_as):
            raise self.error("For a part, give either points or read_as.")
        elif self.points and not _NUMBER.fullmatch(self.points):
            raise self.error(f'"{self.points[:30]}" is not points. Write 0, 2 or 1.5, say.')
        if not self.reason:
            raise self.error("Give a reason. An appeal will need it.")


COLUMNS = tuple(field.name for field in fields(Entry))[1:]
_BY_HEADING = {folded(column): column for column in COLUMNS} | {"answerid": "id"}


def decisions_path(exam: Exam) -> Path:
    return exam.private / "decisions.csv"


def read_decisions(exam: Exam) -> list[Entry]:
    path = decisions_path(exam)
    if not path.exists() and (stray := next(exam.private.glob("decisions.*"), None)):
        raise InputError(f"{stray}: is not read. Save it as {path.name}, in the same folder.")
    return read_entries(path) if path.exists() else []


def read_entries(path: Path) -> list[Entry]:
    """Rows of the queue that nobody has filled in are passed over."""
    entries = []
    for table in _tables(path):
        places = _places(table)
        for row in table.rows:
            if shift := table.shift(row):  # such as 1,5 points without quotes
                raise InputError(f"{table.where(row)}: {shift}")
            for name in places.keys() & {"points", "read_as"}:
                if row.is_date(at := places[name]) or (name == "read_as" and row.formula(at)):
                    raise InputError(
                        f'{table.where(row)}: a spreadsheet has turned {name} into "{row[at]}". '
                        "Format the column as text, and type it again."
                    )
            # The apostrophe is the one that keeps a spreadsheet from running a cell.
            cells = {name: re.sub(r"^'(?=\s*[=+\-@])", "", row[at]) for name, at in places.items()}
            entry = Entry(table.where(row), **cells)
            if entry.is_filled_in:
                entry.check()
                entries.append(entry)
    return entries


def append_entries(exam: Exam, entries: Sequence[Entry]) -> None:
    """The rows there already keep their text, and new ones follow their columns and separator."""
    path = decisions_path(exam)
    text, separator = as_csv([[_TITLE], COLUMNS]), ","
    places = {name: place for place, name in enumerate(COLUMNS)}
    if path.exists() and (tables := _tables(path)):
        text = decoded(read_bytes(path, TABLE_LIMIT), path).rstrip("\n") + "\n"
        separator, places = tables[0].separator, _places(tables[0])
    rows = []
    for entry in entries:
        if lacking := [name for name in COLUMNS if getattr(entry, name) and name not in places]:
            raise InputError(f'{path}: has no column "{lacking[0]}". Add it to the header.')
        cells = {place: getattr(entry, name) for name, place in places.items()}
        rows.append([cells.get(place, "") for place in range(max(cells) + 1)])
    # Excel reads UTF-8 only after a byte order mark.
    replace_file(path, "\ufeff" + text + as_csv(rows, separator))


def _meaning(heading: str) -> str | None:
    return _BY_HEADING.get(folded(heading))


def _tables(path: Path) -> list[Table]:
    tables = read_tables(read_bytes(path, TABLE_LIMIT), str(path), _meaning)
    for row in (row for table in tables for row in table.title):
        found = re.search(r"deltak decisions\W+format (\d+)", " ".join(row.cells), re.IGNORECASE)
        if found and found[1] != str(FORMAT):
            raise InputError(f"{path}: {other_format(found[1], FORMAT)}")
    return tables


def _places(table: Table) -> dict[str, int]:
    names = list(map(_meaning, table.headings))
    if "reason" not in names:
        raise InputError(f"{table.name}: needs a header row such as: {','.join(COLUMNS)}")
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise InputError(f'{table.name}: has two columns "{twice[0]}". Keep one.')
    # Sorting a sheet can lift rows above its header, where they would be passed over.
    if above := [row for row in table.title if row[names.index("reason")] and len(row.filled) > 3]:
        raise InputError(f"{table.where(above[0])}: stands above the headings. Move it below.")
    return {name: place for place, name in enumerate(names) if name}
