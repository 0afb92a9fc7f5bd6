"""The public functions on a whole exam. Bad input raises `deltak.InputError`.

A long job takes `workers`, a number of processes. With more than one, a script must do its work
under `if __name__ == "__main__":`. `progress` is called with a step's name, a count and the total.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from deltak.grading.results import Results
from deltak.reports.folder import require_results_folder
from deltak.reports.gradebook import Gradebook
from deltak.runs import Regraded, grade_exam, regrade_exam
from deltak_core.errors import InputError
from deltak_generator.authoring.template import find_template
from deltak_generator.exam.record import Exam, Policy
from deltak_generator.workers import Crew, Progress

PathLike = str | os.PathLike[str]


def grade(
    exam: PathLike,
    submissions: PathLike | Sequence[PathLike],
    *,
    out: PathLike,
    release: bool = False,
    gradebook: PathLike | None = None,
    column: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Results:
    """Mark sheets, folders, zips or tables, and write the marks and feedback to `out`.

    Submissions that earlier runs into `out` took from other paths still count.
    Without `release`, feedback withholds the keys that someone could still use.
    `gradebook` is an LMS's export, which is copied to `out` with the marks in `column`.
    """
    frozen, folder = Exam.open(Path(exam)), Path(out)
    require_results_folder(folder, frozen)
    paths = list(map(Path, _several(submissions)))
    book, crew = _book(frozen, gradebook, column), Crew(workers, progress)
    with frozen.lock():
        return grade_exam(frozen, paths, folder, book, crew, release=release)


def _book(exam: Exam, gradebook: PathLike | None, column: str | None) -> Gradebook | None:
    if column is not None and gradebook is None:
        raise InputError("--column goes with --gradebook FILE.")
    return None if gradebook is None else Gradebook(Path(gradebook), column, exam.header)


def regrade(
    exam: PathLike,
    results: PathLike,
    templates: PathLike | Sequence[PathLike] = (),
    *,
    void: str | Sequence[str] = (),
    either_key: bool = False,
    lower_no_mark: bool = False,
    reason: str = "",
    apply: bool = False,
    release: bool = False,
    gradebook: PathLike | None = None,
    column: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Regraded:
    """Mark the answers in `results` again. Without `apply`, only say whose marks would change."""
    policy = Policy.EITHER_KEY if either_key else Policy.NEW_KEY
    frozen = Exam.open(Path(exam))
    return regrade_exam(
        frozen,
        Path(results),
        [find_template(name) for name in _several(templates)],
        _several(void),
        Policy.LOWER_NO_MARK if lower_no_mark else policy,
        reason,
        _book(frozen, gradebook, column),
        Crew(workers, progress),
        apply=apply,
        release=release,
    )


def _several(given: PathLike | Sequence[PathLike]) -> list[str]:
    return [os.fspath(one) for one in ([given] if isinstance(given, str | os.PathLike) else given)]
