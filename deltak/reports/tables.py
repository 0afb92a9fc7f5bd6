"""Results as tables for a spreadsheet."""

from collections.abc import Iterator

from deltak.grading.results import Results
from deltak_generator.prose.phrases import number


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
    yield ["input", "fate", "student", "paper", "note", "id"]
    for one in results.inputs:
        yield [one.source, one.fate, one.student, one.paper, one.note, one.id]
