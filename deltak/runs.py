"""A whole run of grade or regrade, from the exam and the submissions to the results folder."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deltak.decisions.file import Entry, read_decisions
from deltak.decisions.on_inputs import graded_with_rulings
from deltak.decisions.on_parts import with_decisions
from deltak.grading.results import Results
from deltak.regrading.amending import drafted
from deltak.regrading.changes import Change, changes, decisions_to_revisit, losses
from deltak.reports.folder import read_results, require_results_folder, write_results
from deltak.reports.gradebook import Gradebook
from deltak.submissions.collecting import Collected, Submission, collect
from deltak.submissions.keeping import read_kept, still_standing
from deltak_core.errors import InputError
from deltak_core.words import counted
from deltak_generator.authoring.template import Template
from deltak_generator.exam.amendments import amendment_files, record_amendment
from deltak_generator.exam.record import Exam, Policy
from deltak_generator.exam.solutions import refresh_solutions
from deltak_generator.workers import Crew


@dataclass(frozen=True)
class Regraded:
    results: Results
    changes: list[Change]
    mended_papers: int  # on which a key or its working is not what it was
    is_amendment: bool


def grade_exam(
    exam: Exam,
    paths: Sequence[Path],
    folder: Path,
    book: Gradebook | None,
    crew: Crew,
    *,
    release: bool,
) -> Results:
    """What earlier runs into this folder took from other paths is marked too."""
    entries, items = read_decisions(exam), collect(paths, [folder, exam.folder], exam.handout)
    before, earlier = None, list[Collected]()
    with suppress(InputError):  # none, or another exam's, which are set aside whole
        before, earlier = read_results(folder, exam), read_kept(folder)
    earlier = still_standing(exam, earlier, paths, items)
    items = [*earlier, *items]
    results = _marked(exam, items, entries, crew)
    notices = [*losses(before, results)] if before else []
    if kept := [item.source for item in earlier if isinstance(item, Submission)]:
        notices.append(
            f"These results also have {counted(len(kept), 'submission')} from earlier runs, such "
            f"as {kept[0]}. To mark without them, choose a new --out."
        )
    results = replace(results, is_released=release, notices=(*results.notices, *notices))
    book = book or (_gradebook(exam, before, folder) if before else None)
    results = write_results(exam, results, items, folder, book, crew)
    return replace(results, notices=(*results.notices, *refresh_solutions(exam, crew)))


def _marked(
    exam: Exam, items: Sequence[Collected], entries: Sequence[Entry], crew: Crew
) -> Results:
    return with_decisions(exam, graded_with_rulings(exam, items, entries, crew), entries, crew)


def regrade_exam(
    exam: Exam,
    folder: Path,
    templates: Sequence[Template],
    voids: Sequence[str],
    policy: Policy,
    reason: str,
    book: Gradebook | None,
    crew: Crew,
    *,
    apply: bool,
    release: bool,
) -> Regraded:
    if policy is not Policy.NEW_KEY and not templates:
        raise InputError(f"--{policy.replace(' ', '-')} needs a mended template. Give its file.")
    with exam.lock() if apply else nullcontext():
        before, entries = read_results(folder, exam), read_decisions(exam)
        if amendment := drafted(exam, templates, voids, policy, reason.strip(), crew):
            exam.amendments = [*exam.amendments, amendment]
        elif policy is not Policy.NEW_KEY:
            _require_granted(exam, templates, policy)
        items = read_kept(folder)
        after = _marked(exam, items, entries, crew)
        notices = (*after.notices, *decisions_to_revisit(before, after))
        after = replace(after, notices=notices, is_released=release or before.is_released)
        if apply:
            require_results_folder(folder, exam)
            book = book or _gradebook(exam, before, folder)
            # The amendment comes first. Whatever a killed run leaves undone follows from it.
            if amendment:
                record_amendment(exam, amendment)
            after = write_results(exam, after, items, folder, book, crew)
            after = replace(after, notices=(*after.notices, *refresh_solutions(exam, crew)))
    mended = sum(map(bool, amendment.rebuilt.values())) if amendment else 0
    return Regraded(after, list(changes(before, after)), mended, amendment is not None)


def _gradebook(exam: Exam, results: Results, folder: Path) -> Gradebook | None:
    if results.gradebook is None:
        return None
    name, column = results.gradebook
    if not (folder / name).exists():  # it is hidden, and some ways of copying leave those out
        return None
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
