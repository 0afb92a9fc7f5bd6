"""Keep the solutions and marking sheets in private/ in step with the exam's amendments."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from deltak_files.staging import merging_into, replace_file
from deltak_generator.exam.amendments import amendment_files
from deltak_generator.exam.publishing import marking_stem, solutions_stem
from deltak_generator.exam.record import Exam, Seat
from deltak_generator.formats import Format
from deltak_generator.printing.marking_sheet import MarkingRow, marking_rows
from deltak_generator.printing.press import Press
from deltak_generator.printing.tex import TexError
from deltak_generator.workers import ALONE, Crew


def refresh_solutions(exam: Exam, crew: Crew = ALONE) -> list[str]:
    """Does nothing if they are up to date, and finishes a killed run's work. Gives warnings."""
    folder, stamp = exam.private / "solutions", exam.private / ".solutions-follow"
    wanted = "".join(f"{sha256(path.read_bytes()).hexdigest()}\n" for path in amendment_files(exam))
    if wanted == (stamp.read_text(encoding="utf-8") if stamp.exists() else ""):
        return []
    replace_file(stamp, "unfinished\n")
    formats = [f for f in Format if f in exam.header.formats or any(folder.glob(f"*{f.suffix}"))]
    try:
        _rewrite(exam, formats, crew)
    except TexError as error:
        # Marking needs no TeX. But a PDF with the old key must not pass for today's.
        _rewrite(exam, [*{*formats, Format.HTML} - {Format.PDF}], crew)
        for seat in exam.header.seats:
            Path(f"{solutions_stem(exam, seat)}.pdf").unlink(missing_ok=True)
        for run, _ in enumerate(exam.header.runs, 1):
            Path(f"{marking_stem(exam, run)}.pdf").unlink(missing_ok=True)
        return [
            f"The PDF solutions and marking sheets in {exam.private} could not be set again, so "
            "HTML has taken their place until a grade or regrade finds a working TeX. "
            + str(error).partition(" Install it:")[0]
        ]
    replace_file(stamp, wanted)
    return []


def _rewrite(exam: Exam, formats: list[Format], crew: Crew) -> None:
    press, seats = Press(exam.header, formats), exam.header.seats
    with merging_into(exam.folder, exam.private) as folder:
        staged = Exam(folder)
        job = (exam, staged, formats)
        with crew.shares("Rewriting solutions", _Rewriter, job, seats, press.share) as shares:
            rows = {code: own for share in shares for code, own in share.items()}
        for run, codes in enumerate(exam.header.runs, 1):
            press.marking_sheet(
                marking_stem(staged, run), [(exam.seats[c], rows[c]) for c in codes]
            )
        press.finish()


class _Rewriter:
    def __init__(self, exam: Exam, staged: Exam, formats: list[Format]) -> None:
        self.exam, self.staged, self.press = exam, staged, Press(exam.header, formats)

    def __call__(self, seats: Sequence[Seat]) -> dict[str, list[MarkingRow]]:
        rows = {}
        for seat in seats:
            paper = self.exam.paper(seat.code)
            self.press.solutions(solutions_stem(self.staged, seat), seat, paper)
            rows[seat.code] = marking_rows(paper)
        self.press.finish()
        return rows
