"""Write an exam's folder: handout/ for students, and private/ for staff."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from deltak_core.errors import InputError
from deltak_generator.authoring.quiz import Quiz
from deltak_generator.drawing.stream import new_seed
from deltak_generator.exam.dealing import Dealer
from deltak_generator.exam.record import FORMAT, Exam, Header, Paper, Seat, Student, to_json
from deltak_generator.exam.staging import new_folder, write_file
from deltak_generator.printing.layout import Layout
from deltak_generator.printing.marking_sheet import marking_rows
from deltak_generator.printing.press import Press
from deltak_generator.prose.mathematics import require_safe_prose
from deltak_generator.rendering import Format

MAX_PAPERS = 100_000
Progress = Callable[[Iterable[Seat], int], Iterable[Seat]]


@dataclass(frozen=True)
class Generated:
    folder: Path
    papers: list[str]  # the codes of those that this run wrote
    warnings: list[str]
    earlier: int = 0  # how many papers the exam had before


def stem(seat: Seat) -> str:
    """The start of the names of a paper's files, safe on every file system."""
    if not seat.student:
        return f"{seat.number:03}-{seat.code}"
    words = []
    for text in dict.fromkeys((seat.student.id, seat.student.name)):
        plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        words.append(re.sub(r"[^A-Za-z0-9]+", "-", plain)[:40].strip("-"))
    return "-".join(filter(None, [*words, seat.code]))


def solutions_stem(exam: Exam, seat: Seat) -> Path:
    return exam.private / "solutions" / f"{stem(seat)}-solutions"


def marking_stem(exam: Exam, run: int) -> Path:
    return exam.private / "marking" / f"sheet-{run}"


def printer_file(exam: Exam, run: int) -> Path:
    """Not in handout/, as no student is to have the others' papers."""
    return exam.private / "print" / f"papers-{run}.pdf"


def publish(
    quiz: Quiz,
    folder: Path,
    students: Sequence[Student | None],
    seed: str | None,
    formats: Sequence[Format],
    layout: Layout | None = None,
    progress: Progress = lambda seats, _: seats,
) -> Generated:
    """A new exam, with a paper for each student. None stands for a variant or a spare."""
    if seed is not None and not seed.strip():
        raise InputError("The seed is empty. Leave it out to get a secret random one.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: already exists, and an exam is never overwritten. "
            "Choose another --out, or move this one away."
        )
    seed = seed or new_seed()
    dealer = Dealer(quiz, seed)
    seats = [dealer.seat(number, student) for number, student in enumerate(students, 1)]
    header = replace(_header(quiz, seats), formats=tuple(formats), layout=layout or Layout())
    press = Press(header, formats)
    with new_folder(folder) as staged:
        exam = Exam(staged)
        exam.private.mkdir(mode=0o700)
        papers = ((seat, dealer.paper(seat)) for seat in progress(seats, len(seats)))
        header = write_papers(exam, header, papers, press)
        exam.lock_file.touch()
        write_file(exam.seed_file, seed + "\n")
        write_file(exam.header_file, to_json(header))
    return Generated(folder, [seat.code for seat in seats], [*dealer.warnings, *press.warnings])


def write_papers(
    exam: Exam, header: Header, papers: Iterable[tuple[Seat, Paper]], press: Press
) -> Header:
    """Write into a staged folder, for a new exam or for late students. The header follows."""
    labels, keys, run = set(header.labels), [], len(header.runs) + 1
    for seat, paper in papers:
        labels.update(label for label, _, _ in paper.parts())
        write_file(exam.paper_file(seat.code), to_json(paper.as_sat))
        press.answer_sheet(exam.handout / f"{stem(seat)}-answers.txt", seat, paper)
        press.paper(exam.handout / stem(seat), seat, paper)
        press.solutions(solutions_stem(exam, seat), seat, paper)
        keys.append((seat, marking_rows(paper)))
    if not keys:
        return header
    press.marking_sheet(marking_stem(exam, run), keys)
    press.finish(printer_file(exam, run))
    ordered = sorted(labels, key=lambda label: (int(label[:-1]), label[-1]))
    return replace(
        header, labels=tuple(ordered), runs=(*header.runs, tuple(seat.code for seat, _ in keys))
    )


def _header(quiz: Quiz, seats: list[Seat]) -> Header:
    file = quiz.file
    try:
        require_safe_prose(file.instructions)
    except InputError as error:
        raise quiz.document.error(["instructions"], str(error)) from None
    points = sum((slot.pick * slot.problems[0].total for slot in quiz.slots), Fraction(0))
    templates = {problem.reference: problem.template.source for problem in quiz.problems}
    return Header(
        FORMAT,
        file.title,
        file.instructions,
        file.minutes,
        quiz.credit,
        points,
        (),
        quiz.source,
        templates,
        tuple(seats),
    )
