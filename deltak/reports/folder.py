"""Write a results folder. Earlier results give way only to whole new ones."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from deltak.grading.results import FORMAT, Results, StudentResult
from deltak.reports.class_report import class_report
from deltak.reports.feedback import feedback_page
from deltak.reports.gradebook import Gradebook
from deltak.reports.junit import junit_xml
from deltak.reports.queue import queue_page, queue_rows, waiting_answers
from deltak.reports.secrecy import Secrecy, Shown
from deltak.reports.tables import grade_rows, input_rows
from deltak.submissions.collecting import Collected
from deltak.submissions.keeping import KEPT_FILE, kept_json
from deltak_core.errors import InputError
from deltak_core.words import counted
from deltak_files.csvtext import as_csv
from deltak_files.staging import Content, discard_folder, is_taken, replacing_folder, write_file
from deltak_files.stored import from_json, to_json
from deltak_generator.exam.index import Index
from deltak_generator.exam.record import Exam
from deltak_generator.rendering import Renderer
from deltak_generator.workers import Crew

_RECORD = "results.json"
_EXPORT = ".lms-export"  # as it came, so that a regrade can merge into it afresh
_CHECKSUMS = ".checksums.json"  # tells the files that staff have added or edited


def require_results_folder(folder: Path, exam: Exam) -> None:
    place = folder.resolve()
    if exam.hands_out(folder):
        raise InputError(f"{folder}: is in the handout, and results hold keys. Choose another.")
    if exam.folder.resolve().is_relative_to(place) or Path.cwd().is_relative_to(place):
        raise InputError(
            f"{folder}: holds the exam or the working folder, and results are replaced as a whole. "
            "Give them a folder of their own, and run this from outside it."
        )
    if is_taken(folder) and not (folder / _RECORD).is_file():
        raise InputError(f"{folder}: holds other files than results. Choose a new --out folder.")


def read_results(folder: Path, exam: Exam) -> Results:
    _put_back(folder)
    if not (folder / _RECORD).is_file():
        raise InputError(f'{folder}: has no {_RECORD}. Give the --out folder of "deltak grade".')
    results = from_json(Results, folder / _RECORD, format=FORMAT)
    if results.title != exam.header.title or any(
        one.paper not in exam.seats for one in results.students if one.paper
    ):
        raise InputError(f"{folder}: holds the results of another exam than {exam.folder}.")
    return results


def write_results(
    exam: Exam,
    results: Results,
    items: Sequence[Collected],
    folder: Path,
    book: Gradebook | None,
    crew: Crew,
) -> Results:
    """What staff should know about the files is added to the notices."""
    export = (_EXPORT + book.path.suffix, book.heading) if book else None
    results = replace(results, gradebook=export)
    place, notices = folder.resolve(), list[str]()
    aside = _put_back(folder)
    _clear_away(aside, results, notices)  # a killed run may have left it
    with replacing_folder(place, aside) as staged:
        index = Index(exam)
        for name, content in chain(
            _gradebook_files(book, results, notices), _files(exam, results, index)
        ):
            write_file(staged / name, content)
        write_file(staged / KEPT_FILE, kept_json(items))
        notices += _write_feedback(exam, results, Secrecy(exam, results, index), staged, crew)
        write_file(staged / _CHECKSUMS, json.dumps(_checksums(staged), indent=1))
    _clear_away(aside, results, notices)
    return replace(results, notices=(*results.notices, *notices))


def _put_back(folder: Path) -> Path:
    """Where results wait while new ones take their name. A run killed just then is undone."""
    place = folder.resolve()
    aside = place.with_name(f"{place.name}.earlier")
    if (aside / _RECORD).is_file() and not place.exists():
        aside.rename(place)
    return aside


def _clear_away(aside: Path, results: Results, notices: list[str]) -> None:
    if not aside.exists():
        return
    if _is_superseded(aside, results):
        discard_folder(aside)
        return
    kept = aside.rename(next(p for n in count(1) if not (p := aside.with_suffix(f".{n}")).exists()))
    notices.append(
        "The earlier results held other answers, or files that were added or edited, "
        f"so they were kept as {kept.name}."
    )


def _gradebook_files(
    book: Gradebook | None, results: Results, notices: list[str]
) -> Iterator[tuple[str, bytes]]:
    if book and results.gradebook:
        merged = book.merged(results)
        notices += merged.notes
        yield merged.file_name, merged.content
        yield results.gradebook[0], book.data


@cache
def _renderer() -> Renderer:
    return Renderer("html")


def _files(exam: Exam, results: Results, index: Index) -> Iterator[tuple[str, Content]]:
    renderer = _renderer()
    answers, inputs = waiting_answers(exam, results), results.waiting_inputs
    yield _RECORD, _record(results)
    yield "grades.csv", as_csv(grade_rows(results))
    yield "inputs.csv", as_csv(input_rows(results))
    yield "junit.xml", junit_xml(results, index)
    yield "report.html", class_report(renderer, results)
    yield "queue.html", queue_page(renderer, results.title, answers, inputs)
    # Staff edit this one in a spreadsheet, and Excel reads UTF-8 only after a byte order mark.
    yield "queue.csv", "\ufeff" + as_csv(queue_rows(answers, inputs))


def _record(results: Results) -> Iterator[bytes]:
    """`to_json(results)`, a student at a time, as a large class's takes much memory."""
    before, key, after = to_json(replace(results, students=())).partition(b'\n "students": [')
    yield before + key
    for place, student in enumerate(results.students):
        yield b"," * bool(place) + (b"\n" + to_json(student).rstrip()).replace(b"\n", b"\n  ")
    yield b"\n " * bool(results.students) + after


def _write_feedback(
    exam: Exam, results: Results, secrecy: Secrecy, folder: Path, crew: Crew
) -> Iterator[str]:
    """Gives the notices."""
    taken = set[str]()
    pages = [(_file_stem(one, taken), one) for one in results.students if one.parts]
    job = (exam, secrecy, folder / "feedback")
    if incomplete := crew.each("Writing feedback", _write_page, job, pages).count(False):
        yield (
            f"Keys are withheld on {counted(incomplete, 'feedback page')}, while parts are "
            "pending or someone could still hand in. Once nobody can, add --release."
        )


def _write_page(
    exam: Exam, secrecy: Secrecy, folder: Path, page: tuple[str, StudentResult]
) -> bool:
    """Says whether it shows every key."""
    stem, result = page
    paper = exam.paper(result.paper)
    shown = secrecy.shown(result, paper)
    write_file(
        folder / f"{stem}.html", feedback_page(_renderer(), exam.header, paper, result, shown)
    )
    return min(shown) is Shown.KEYS


def _checksums(folder: Path) -> dict[str, str]:
    files = (p for p in sorted(folder.rglob("*")) if not p.is_dir())
    return {
        path.relative_to(folder).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in files
        if path.name not in (_CHECKSUMS, ".DS_Store")
    }


def _is_superseded(folder: Path, results: Results) -> bool:
    """Whether nothing would be lost with the earlier results: no answer, and no work of staff's."""

    def answers(these: Results) -> set[tuple[str, str]]:
        return {(one.who, p.answer_id) for one in these.students for p in one.parts.values()}

    if not any(folder.iterdir()):
        return True
    try:
        earlier = from_json(Results, folder / _RECORD, format=FORMAT)
        is_unedited = _checksums(folder).items() <= from_json(dict, folder / _CHECKSUMS).items()
    except (InputError, OSError):
        return False
    return is_unedited and answers(earlier) <= answers(results)


def _file_stem(result: StudentResult, taken: set[str]) -> str:
    """Safe on every file system, whatever the student typed as an id."""
    who = re.sub(r"[^A-Za-z0-9]+", "-", result.student or result.name).strip("-")[:40]
    stem = f"{who}-{result.paper}".lstrip("-")
    stem = next(s for n in count(1) if (s := f"{stem}-{n}" if n > 1 else stem).lower() not in taken)
    taken.add(stem.lower())
    return stem
