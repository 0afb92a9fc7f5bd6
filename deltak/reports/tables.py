"""Results as tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from deltak.grading.results import Results
from deltak_generator.rendering import number
from deltak_grader.textfile import printable


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """A cell that a spreadsheet would run as a formula starts with an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", delimiter=delimiter)
    for row in rows:
        writer.writerow(re.sub(r"^(?=\s*[=+\-@])", "'", printable(cell)) for cell in row)
    return text.getvalue()


def grade_rows(results: Results) -> Iterator[list[str]]:
    """A cell is empty where there is no mark, so that it is never taken for a zero."""
    yield [
        "student",
        "name",
        "paper",
        *results.labels,
        "total",
        "max",
        "status",
        "pending",
        "blank",
    ]
    for result in results.students:
        points = {label: part.points for label, part in result.parts.items()}
        yield [
            result.student,
            result.name,
            result.paper,
            *("" if (p := points.get(label)) is None else number(p) for label in results.labels),
            number(result.total) if result.parts else "",
            number(result.max),
            result.status,
            " ".join(label for label, given in points.items() if given is None),
            " ".join(label for label, part in result.parts.items() if part.outcome == "blank"),
        ]


def input_rows(results: Results) -> Iterator[list[str]]:
    yield ["source", "fate", "student", "paper", "note", "id"]
    for one in results.inputs:
        yield [one.source, one.fate, one.student, one.paper, one.note, one.id]
