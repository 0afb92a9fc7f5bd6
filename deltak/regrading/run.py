"""Mark stored answers again, with mended keys and with staff's decisions."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from deltak.grading.gradebook import Gradebook
from deltak.grading.results import Results
from deltak.grading.writing import read_results, require_results_folder, write_results
from deltak.regrading.amending import drafted
from deltak.regrading.changes import Change, changes, decisions_to_revisit
from deltak.regrading.deciding import exam_lock
from deltak.regrading.decisions import with_decisions
from deltak.regrading.decisions_file import read_decisions
from deltak.regrading.rulings import unapplied_rulings
from deltak_core.errors import InputError
from deltak_generator.authoring.template import Template
from deltak_generator.exam.amendments import amendment_files, record_amendment
from deltak_generator.exam.record import Exam, Policy
from deltak_generator.exam.solutions import refresh_solutions


@dataclass(frozen=True)
class Regraded:
    results: Results
    changes: list[Change]
    mended_papers: int  # on which a key or its working is not what it was
    is_amendment: bool


def regrade_exam(
    exam: Exam,
    folder: Path,
    templates: Sequence[Template],
    voids: Sequence[str],
    policy: Policy,
    reason: str,
    *,
    apply: bool,
    release: bool,
) -> Regraded:
    if policy is not Policy.NEW_KEY and not templates:
        raise InputError(f"--{policy.replace(' ', '-')} needs a mended template. Give its file.")
    with exam_lock(exam) if apply else nullcontext():
        before, entries = read_results(folder, exam), read_decisions(exam)
        if amendment := drafted(exam, templates, voids, policy, reason.strip()):
            exam.amendments = [*exam.amendments, amendment]
        elif policy is not Policy.NEW_KEY:
            _require_granted(exam, templates, policy)
        after = replace(before, notices=(), is_released=release or before.is_released)
        after = with_decisions(exam, after, entries, marking_all=True)
        notices = [*decisions_to_revisit(before, after), *unapplied_rulings(before, entries)]
        after = replace(after, notices=(*after.notices, *notices))
        if apply:
            require_results_folder(folder, exam)
            book = _gradebook(exam, before, folder)
            # The amendment comes first. Whatever a killed run leaves undone follows from it.
            if amendment:
                record_amendment(exam, amendment)
            after = write_results(exam, after, folder, book)
            after = replace(after, notices=(*after.notices, *refresh_solutions(exam)))
    mended = sum(map(bool, amendment.rebuilt.values())) if amendment else 0
    return Regraded(after, list(changes(before, after)), mended, amendment is not None)


def _gradebook(exam: Exam, results: Results, folder: Path) -> Gradebook | None:
    if results.gradebook is None:
        return None
    name, column = results.gradebook
    return Gradebook(folder / name, column, exam.header)


def _require_granted(exam: Exam, templates: Sequence[Template], policy: Policy) -> None:
    """A mend that is repeated with a kinder policy must not seem to have granted it."""
    ids = {template.id for template in templates}
    recorded = zip(amendment_files(exam), exam.amendments, strict=True)
    mends = [(path, one) for path, one in recorded if ids & one.templates.keys()]
    if mends and mends[-1][1].policy is not policy:
        raise InputError(
            f"The exam has these keys already, without --{policy.replace(' ', '-')}. "
            f"To withdraw that amendment, delete {mends[-1][0]}. Then run this again."
        )
