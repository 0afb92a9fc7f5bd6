"""A paper again, perhaps in large print, from the frozen record. The exam does not change."""

import tempfile
from pathlib import Path

from deltak_core.errors import InputError
from deltak_generator.exam.codes import tidy_code
from deltak_generator.exam.record import Exam, Seat
from deltak_generator.exam.staging import replace_file
from deltak_generator.printing.press import Press
from deltak_generator.rendering import Format


def reprint(exam: Exam, wanted: str, out: Path, *, large_print: bool) -> list[str]:
    """Write the paper with this code or student's id to a new file. The result is warnings."""
    format = next((one for one in Format if one.suffix == out.suffix.lower()), None)
    if format not in (Format.PDF, Format.HTML, Format.LATEX):
        raise InputError(f"{out}: is not a file to print. End its name in .pdf, .html or .tex.")
    if out.exists():
        raise InputError(f"{out}: already exists, and is never overwritten. Choose another --out.")
    seat, press = _seat(exam, wanted.strip()), Press(exam.header, [format])
    with tempfile.TemporaryDirectory() as scratch:
        stem = Path(scratch, "paper")
        press.paper(stem, seat, exam.paper(seat.code), large_print=large_print)
        press.finish()
        for path in Path(scratch).iterdir():
            is_paper = path == stem.with_suffix(format.suffix)
            if is_paper or not out.with_name(path.name).exists():
                replace_file(out if is_paper else out.with_name(path.name), path.read_bytes())
    return press.warnings


def _seat(exam: Exam, wanted: str) -> Seat:
    for seat in exam.header.seats:
        if seat.student and seat.student.id.casefold() == wanted.casefold():
            return seat
    if found := exam.seats.get(tidy_code(wanted)):
        return found
    raise InputError(
        f'{exam.folder}: has no paper or student "{wanted[:40]}". Give a paper\'s code, or an id '
        "as the roster has it."
    )
