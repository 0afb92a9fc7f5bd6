"""Write a results folder."""

import csv
import io
import re
import shutil
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from deltak.grading.results import FORMAT, Results, StudentResult
from deltak_core.errors import InputError
from deltak_generator.exam.record import Exam, from_json, to_json
from deltak_generator.exam.staging import new_folder, write_file
from deltak_generator.rendering import Renderer, number
from deltak_grader.textfile import printable

_OWN_FILES = {"results.json", "grades.csv", "inputs.csv", "feedback"}


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """A cell that a spreadsheet would run as a formula starts with an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        writer.writerow(re.sub(r"^(?=\s*[=+\-@])", "'", printable(cell)) for cell in row)
    return text.getvalue()


def require_results_folder(folder: Path) -> None:
    if folder.exists() and not (folder / "results.json").is_file():
        if not folder.is_dir() or any(folder.iterdir()):
            raise InputError(
                f"{folder}: holds other files than results. Choose a new --out folder."
            )


def write_results(exam: Exam, results: Results, folder: Path) -> Path | None:
    """Replace earlier results. Any that hold more than these are kept, at the path returned."""
    earlier = None
    is_covered = not (folder / "results.json").exists() or _covers(results, folder)
    with new_folder(folder) as staged:
        write_file(staged / "results.json", to_json(results))
        write_file(staged / "grades.csv", as_csv(_grades(results)))
        inputs = [
            (one.source, one.fate, one.student, one.paper, one.note) for one in results.inputs
        ]
        write_file(
            staged / "inputs.csv", as_csv([("source", "fate", "student", "paper", "note"), *inputs])
        )
        renderer, taken = Renderer("markdown"), set[str]()
        for result in results.students:
            if result.parts:
                values = {"exam": exam.header, "paper": exam.paper(result.paper), "result": result}
                path = staged / "feedback" / f"{_file_stem(result, taken)}.md"
                write_file(path, renderer.render("feedback.j2", **values))
        if (folder / "results.json").exists():
            places = (folder.resolve().with_name(f"{folder.resolve().name}.{n}") for n in count(1))
            earlier = folder.rename(next(place for place in places if not place.exists()))
    if earlier and is_covered:
        shutil.rmtree(earlier)
    return None if is_covered else earlier


def _covers(results: Results, folder: Path) -> bool:
    """Whether nothing would be lost with the earlier results: no answer, and no file of staff's."""

    def answers(these: Results) -> set[tuple[str, ...]]:
        return {
            (s.student, s.paper, label, p.answer)
            for s in these.students
            for label, p in s.parts.items()
        }

    try:
        earlier = from_json(Results, folder / "results.json", format=FORMAT)
    except InputError:
        return False
    is_all_ours = {path.name for path in folder.iterdir()} <= _OWN_FILES
    return is_all_ours and answers(earlier) <= answers(results)


def _grades(results: Results) -> list[list[str]]:
    rows = [["student", "name", "paper", *results.labels, "total", "max", "status"]]
    for result in results.students:
        points = {label: part.points for label, part in result.parts.items()}
        cells = ("" if (p := points.get(label)) is None else number(p) for label in results.labels)
        total = number(result.total) if result.parts else ""
        rows.append(
            [
                result.student,
                result.name,
                result.paper,
                *cells,
                total,
                number(result.max),
                result.status,
            ]
        )
    return rows


def _file_stem(result: StudentResult, taken: set[str]) -> str:
    """Safe on every file system, whatever the student typed as an id."""
    who = re.sub(r"[^A-Za-z0-9]+", "-", result.student or result.name).strip("-")[:40]
    stem = f"{who}-{result.paper}".lstrip("-")
    stem = next(s for n in count(1) if (s := f"{stem}-{n}" if n > 1 else stem).lower() not in taken)
    taken.add(stem.lower())
    return stem
