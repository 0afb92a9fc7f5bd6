"""Keep the solutions in private/ in step with the exam's amendments."""

import tempfile
from hashlib import sha256
from pathlib import Path

from deltak_generator.exam.amendments import amendment_files
from deltak_generator.exam.publishing import write_papers
from deltak_generator.exam.record import Exam
from deltak_generator.exam.staging import replace_file
from deltak_generator.rendering import Format


def refresh_solutions(exam: Exam) -> None:
    """Does nothing if they are up to date, and finishes the work of a run that was killed."""
    folder, stamp = exam.private / "solutions", exam.private / ".solutions-follow"
    wanted = "".join(f"{sha256(path.read_bytes()).hexdigest()}\n" for path in amendment_files(exam))
    if wanted == (stamp.read_text(encoding="utf-8") if stamp.exists() else ""):
        return
    formats = [one for one in Format if any(folder.glob(f"*{one.suffix}"))]
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=exam.private) as holder:
        staged = Exam(Path(holder))
        papers = ((seat, exam.paper(seat.code)) for seat in exam.header.seats)
        write_papers(staged, exam.header, papers, formats)
        replace_file(stamp, "unfinished\n")
        for file in sorted((staged.private / "solutions").glob("*")):
            file.replace(folder / file.name)
    replace_file(stamp, wanted)
