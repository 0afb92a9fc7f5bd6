"""Merge marks into an LMS's own gradebook export, ready to upload."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from deltak.grading.results import Results
from deltak.lms.directory import Directory
from deltak.lms.headings import column_of
from deltak.lms.rosters import StudentRows, is_points_possible
from deltak.submissions.fates import Status
from deltak_core.errors import InputError
from deltak_core.words import counted, listed, some
from deltak_files.csvtext import inert
from deltak_files.table_editing import with_cells
from deltak_files.tables import TABLE_LIMIT, TABLE_SUFFIXES, Row, folded, read_tables
from deltak_files.text import read_bytes
from deltak_generator.exam.record import Header, Student

_ASSIGNMENTS = (
    re.compile(r"(?P<title>.*) \([0-9]+\)"),  # Canvas
    re.compile(
        r"(?P<title>.*) \[Total Pts: (?:up to )?(?P<most>[0-9.,]+) ?(?P<shown>.*)\] ?\|[0-9]+"
    ),
    re.compile(r"(?:[^:]+: )(?P<title>.*) \((?P<shown>[^()]+)\)"),  # Moodle
)
_NOT_POINTS = re.compile("percent|letter|text|complete|prozent|pourcent|porcent", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,20})?")
_EXCUSED = {"ex", "excused", "exempt"}


@dataclass(frozen=True)
class Merged:
    file_name: str
    content: bytes
    notes: list[str]


class Gradebook:
    """Opened before marking starts, so that a wrong file or column costs no time."""

    def __init__(self, path: Path, column: str | None, exam: Header) -> None:
        self.path, self.exam, self.data = path, exam, read_bytes(path, TABLE_LIMIT)
        tables = [one for one in read_tables(self.data, str(path), column_of) if one.header]
        if not tables:
            raise InputError(f"{path}: has no column of ids or names. Give the LMS's own export.")
        self.table = tables[0]
        reader = StudentRows(self.table)
        self.people = [
            (row, reader.student(row)) for row in self.table.rows if not reader.reason_to_skip(row)
        ]
        self._points_row = next(filter(is_points_possible, self.table.rows), None)
        self._is_export = bool(self._points_row) or any(map(_is_lms_heading, self.table.headings))
        self.notes: list[str] = []  # what staff should check
        self.column, self.heading = self._chosen_column(column)
        self.most = self._points_possible()
        if not self.most and self._is_export:
            self.notes.append(
                f'states no points possible for "{self.heading}". '
                f"The marks are out of {_rounded(exam.points)}."
            )

    def merged(self, results: Results) -> Merged:
        rows, doubts = self._rows_by_student(results)
        notes = [*self.notes, *doubts]
        cells, left, replaced = dict[int, str](), defaultdict[str, list[str]](list), list[str]()
        mark = "," if self._has_decimal_commas() else "."
        for result in results.students:
            who, own = result.student or result.name, rows.get(result.student, [])
            if result.status not in (Status.MARKED, Status.BLANK):
                left[result.status] += [who] * bool(who)
            elif not own:
                left["not found in it"].append(who or f"paper {result.paper}")
            elif any(folded(row[self.column]) in _EXCUSED for row in own):
                left["excused there"].append(who)
            else:
                points = _rounded(result.total * (self.most or result.max) / result.max)
                for row in own:
                    earlier = _number(row[self.column])
                    if earlier != Fraction(points):
                        cells[row.number] = points.replace(".", mark)
                        replaced += [f"{who} had {row[self.column]}"] * (earlier is not None)
        if self.column == len(self.table.headings):
            assert self.table.header
            blanks = dict.fromkeys((row.number for row in self.table.rows), "")
            cells = {**blanks, **cells, self.table.header.number: self.heading}
        if replaced:
            notes.append(f"Replaced {counted(len(replaced), 'earlier mark')}: {some(replaced)}.")
        notes += [
            f"No mark for {counted(len(names), 'student')} ({why}): {some(names)}."
            for why, names in left.items()
            if names
        ]
        suffix = self.path.suffix.lower()
        name = "gradebook" + (suffix if suffix in TABLE_SUFFIXES else ".csv")
        content = with_cells(self.data, self.table, self.column, cells)
        return Merged(name, content, [f"{name}: {note}" for note in notes])

    def _chosen_column(self, wanted: str | None) -> tuple[int, str]:
        headings = self.table.headings
        shapes = {c: shape for c, heading in enumerate(headings) if (shape := _shape(heading))}
        usable = [c for c in shapes if not _NOT_POINTS.search(shapes[c].get("shown", ""))]
        name = (wanted or self.exam.title).strip()
        others = [c for c, heading in enumerate(headings) if not column_of(heading)]
        free = usable if self._is_export else others
        fitting = [c for c in free if headings[c].casefold() == name.casefold()] or [
            c for c in usable if folded(shapes[c]["title"]) == folded(name)
        ]
        if not fitting and not wanted and self._is_export and len(shapes) == len(usable) == 1:
            fitting = usable
            self.notes.append(
                f'has no column called "{name}", so the marks go in "{headings[usable[0]]}".'
            )
        if len(fitting) == 1:
            return fitting[0], headings[fitting[0]]
        if not fitting and not self._is_export and not column_of(name):
            return len(headings), inert(name)
        choices = listed((f'"{headings[c]}"' for c in (fitting or usable)[:30]), "or")
        mend = f"Give --column with {choices}." if choices else "Export a column of points."
        count = "several columns" if fitting else "no column"
        raise InputError(f'{self.path}: has {count} of points called "{name}". {mend}')

    def _points_possible(self) -> Fraction | None:
        row = self._points_row
        stated = row[self.column] if row else (_shape(self.heading) or {}).get("most", "")
        if stated and _number(stated) is None:
            raise InputError(
                f'{self.path}: gives "{stated[:30]}" as the points possible for "{self.heading}". '
                "Export it again, or put a plain number there."
            )
        return _number(stated)

    def _has_decimal_commas(self) -> bool:
        cells = (row[column] for row in self.table.rows for column in row.filled)
        marks = Counter("," in one for one in cells if _NUMBER.fullmatch(one) and not one.isdigit())
        return bool(self.table.separator) and marks[True] > marks[False]

    def _rows_by_student(self, results: Results) -> tuple[dict[str, list[Row]], list[str]]:
        students = [seat.student for seat in self.exam.seats if seat.student] or [
            Student(one.student, one.name, lms_id=one.student)
            for one in results.students
            if one.student
        ]
        directory, notes = Directory(students), []
        namesakes = Counter(folded(person.name) for _, person in self.people)
        rows = defaultdict[str, list[Row]](list)
        for row, person in self.people:
            found = directory.by_record(person)
            if not found and namesakes[folded(person.name)] == 1:
                # A name counts only where no two ids say that these are different people.
                named = directory.by_name(person.name)
                found = {one for one in named if not person.id or _is_name(directory.students[one])}
            if len(found) == 1 and _may_be_named(directory.students[min(found)], person.name):
                rows[min(found)].append(row)
            elif found:
                notes.append(
                    f"Row {row.number} ({person.name or person.id}) was left as it is, because it "
                    f"fits {listed(sorted(found)[:5])} only in part. Enter that mark by hand."
                )
        return rows, notes


def _is_name(student: Student) -> bool:
    """Whether the roster gave nothing but a name."""
    return student.id == student.name


def _may_be_named(student: Student, name: str) -> bool:
    """Ids of two systems can coincide, which wholly different names give away."""
    ours, theirs = folded(student.name), folded(name)
    words = [folded(word) for word in re.split(r"[\s,]+", name) if len(folded(word)) > 1]
    return not ours or not theirs or ours == theirs or any(word in ours for word in words)


def _is_lms_heading(heading: str) -> bool:
    """A plain table may have a column such as "Test (20)" too."""
    shape = _shape(heading)
    return folded(heading) in ("sisloginid", "sisuserid") or bool(shape and "shown" in shape)


def _shape(heading: str) -> dict[str, str] | None:
    found = next(filter(None, (shape.fullmatch(heading[:500]) for shape in _ASSIGNMENTS)), None)
    return found.groupdict() if found else None


def _number(text: str) -> Fraction | None:
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _rounded(points: Fraction) -> str:
    """To the two decimals that LMSs keep, with halves going up."""
    whole, hundredths = divmod(int(points * 100 + Fraction(1, 2)), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")
