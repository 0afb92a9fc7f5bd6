"""Write an exam's folder: handout/ for students, and private/ for staff."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from deltak_core.errors import InputError
from deltak_generator.authoring.quiz import Quiz
from deltak_generator.drawing.stream import new_seed
from deltak_generator.exam.dealing import Dealer
from deltak_generator.exam.record import FORMAT, Exam, Header, Paper, Seat, Student, to_json
from deltak_generator.exam.staging import new_folder, write_file
from deltak_generator.prose.mathematics import require_safe_prose
from deltak_generator.rendering import Format, Renderer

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


def publish(
    quiz: Quiz,
    folder: Path,
    students: Sequence[Student | None],
    seed: str | None,
    formats: Sequence[Format],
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
    header = replace(_header(quiz, seats), formats=tuple(formats))
    with new_folder(folder) as staged:
        exam = Exam(staged)
        exam.private.mkdir(mode=0o700)
        papers = ((seat, dealer.paper(seat)) for seat in progress(seats, len(seats)))
        header = write_papers(exam, header, papers, formats)
        write_file(exam.seed_file, seed + "\n")
        write_file(exam.header_file, to_json(header))
    return Generated(folder, [seat.code for seat in seats], dealer.warnings)


def write_papers(
    exam: Exam, header: Header, papers: Iterable[tuple[Seat, Paper]], formats: Sequence[Format]
) -> Header:
    """Write into a staged folder, for a new exam or for late students. The header gains labels."""
    renderers = {name: Renderer(name) for name in ("text", *formats)}
    labels = set(header.labels)
    for seat, paper in papers:
        labels.update(label for label, _, _ in paper.parts())
        for path, content in _files(exam, header, seat, paper, renderers):
            write_file(path, content)
    ordered = sorted(labels, key=lambda label: (int(label[:-1]), label[-1]))
    return replace(header, labels=tuple(ordered))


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


def _files(
    exam: Exam, header: Header, seat: Seat, paper: Paper, renderers: dict[str, Renderer]
) -> Iterator[tuple[Path, str | bytes]]:
    name, values = stem(seat), {"exam": header, "papers": [(seat, paper)]}
    yield exam.paper_file(seat.code), to_json(paper.as_sat)
    for folder, renderer in renderers.items():
        if folder == "text":
            yield exam.handout / f"{name}-answers.txt", renderer.render("sheet.j2", **values)
            continue
        suffix = Format(folder).suffix
        yield from renderer.files(exam.handout / f"{name}{suffix}", "paper.j2", **values)
        solutions = exam.private / "solutions" / f"{name}-solutions{suffix}"
        yield from renderer.files(solutions, "solutions.j2", **values)
