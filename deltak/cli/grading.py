"""Commands that mark a whole exam: grade, decide and regrade."""

import re
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from deltak.cli.options import ExamFolder, Workers, worker_count
from deltak.output import long_job, say, warn, warn_of
from deltak_core.errors import InputError
from deltak_core.words import counted

if TYPE_CHECKING:
    from deltak.grading.results import Results

ResultsFolder = Annotated[Path, Argument(help='The --out folder of "deltak grade".')]
Release = Annotated[
    bool, Option("--release", help="Nobody can still hand in: show every key in the feedback.")
]
GradebookFile = Annotated[Path | None, Option(help="The LMS's export, to merge marks into.")]
GradebookColumn = Annotated[str | None, Option(help="The gradebook's column for these marks.")]


def grade(
    exam: ExamFolder,
    submissions: Annotated[list[Path], Argument(help="Sheets, folders, zips or tables.")],
    out: Annotated[Path, Option(help="A new folder, or results to add late sheets to.")],
    release: Release = False,
    fail_under: Annotated[
        str | None, Option(metavar="PERCENT", help="Exit 1 if anyone who handed in has less.")
    ] = None,
    gradebook: GradebookFile = None,
    column: GradebookColumn = None,
    workers: Workers = None,
) -> None:
    """Mark sheets, folders, zips or tables of answers."""
    import deltak
    from deltak.ci.github import report_grades

    least = None if fail_under is None else _percent(fail_under)
    with long_job() as progress:
        results = deltak.grade(
            exam,
            submissions,
            out=out,
            release=release,
            gradebook=gradebook,
            column=column,
            workers=worker_count(workers),
            progress=progress,
        )
    _summarise(results, out)
    report_grades(results)
    if least is not None:
        _require(results, least)


def _percent(typed: str) -> Fraction:
    found = re.fullmatch(r"\s*([0-9]{1,3}(?:\.[0-9]{1,9})?)\s*(%?)\s*", typed)
    if not found or (percent := Fraction(found[1])) > 100 or (0 < percent < 1 and not found[2]):
        raise InputError(f'--fail-under is a percentage, such as 80, and not "{typed[:30]}".')
    return percent


def _require(results: "Results", percent: Fraction) -> None:
    if percent and not any(one.parts for one in results.students):
        warn("No sheet was marked, so --fail-under is not met.")
        raise Exit(1)
    if under := results.under(percent):
        warn(f"Under {float(percent):g}% of the points: {counted(len(under), 'student')}.")
        raise Exit(1)


def _summarise(results: "Results", folder: Path) -> None:
    from deltak.submissions.fates import Status

    noted = [f"{one.source}: {one.note}" for one in results.inputs if one.note]
    warn_of(noted, f"{folder / 'inputs.csv'} has them all.")
    warn_of(results.notices)
    say(results.tally)
    say(f"Marks are in {folder / 'grades.csv'}, and feedback is in {folder / 'feedback'}.")
    has_marks = any(one.status in (Status.MARKED, Status.BLANK) for one in results.students)
    for book in folder.glob("gradebook.*"):
        if results.gradebook and has_marks:
            say(f'Upload {book} to your LMS. The marks are under "{results.gradebook[1]}".')
    answers = sum(part.points is None for one in results.students for part in one.parts.values())
    inputs = len(results.waiting_inputs)
    if answers or inputs:
        waiting = [counted(n, noun) for n, noun in ((answers, "answer"), (inputs, "input")) if n]
        say(f"Waiting for staff in {folder / 'queue.html'}: {' and '.join(waiting)}.")


def decide(
    exam: ExamFolder,
    results: ResultsFolder,
    student: Annotated[str, Option(help="Their id, as in grades.csv.")] = "",
    part: Annotated[str, Option(help="Such as 1a.")] = "",
    points: Annotated[str, Option(help="The points for that part.")] = "",
    read_as: Annotated[str, Option(help="Or the answer typed again, to be marked.")] = "",
    count: Annotated[str, Option(metavar="INPUT", help="Count this held input.")] = "",
    discard: Annotated[str, Option(metavar="INPUT", help="Leave this input out.")] = "",
    paper: Annotated[str, Option(help="The paper to mark an input on.")] = "",
    reason: Annotated[str, Option(help="Why. The student sees that for a part.")] = "",
    replace: Annotated[
        bool, Option("--replace", help="Change an earlier decision on this part.")
    ] = False,
    source: Annotated[
        Path | None, Option("--from", help="Or take the filled-in rows of a queue.csv.")
    ] = None,
) -> None:
    """Record staff's decision on a part or on an input."""
    from deltak.decisions.adding import add_decisions
    from deltak.decisions.file import REPLACE, Entry, decisions_path, read_entries
    from deltak.reports.folder import read_results
    from deltak_generator.exam.record import Exam

    action = "count" if count else "discard" if discard else REPLACE * replace
    cells = (student, paper, part, count or discard, "", points, read_as, action, reason)
    if (count and discard) or bool(source) == any(cells):
        raise InputError("Give one decision, or else --from with a file of them. See --help.")
    entries = read_entries(source) if source else [Entry("decide", *map(str.strip, cells))]
    for entry in entries:
        entry.check()
    frozen = Exam.open(exam)
    added = add_decisions(frozen, read_results(results, frozen), entries)
    say(f"Added {counted(added, 'decision')} to {decisions_path(frozen)}.")
    say(f"To bring the marks up to date, run deltak regrade {exam} {results} --apply")


def regrade(
    exam: ExamFolder,
    results: ResultsFolder,
    templates: Annotated[
        list[str] | None, Argument(help="Mended templates: files, or ids from the bank.")
    ] = None,
    void: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Full points for all: 2b, or in a pool TEMPLATE:b."),
    ] = None,
    either_key: Annotated[bool, Option("--either-key", help="Accept the old key too.")] = False,
    lower_no_mark: Annotated[
        bool, Option("--lower-no-mark", help="Keep all that the old key earned.")
    ] = False,
    reason: Annotated[str, Option(help="Why, for the record and the feedback pages.")] = "",
    apply: Annotated[bool, Option("--apply", help="Make the changes, not only show them.")] = False,
    release: Release = False,
    gradebook: GradebookFile = None,
    column: GradebookColumn = None,
    workers: Workers = None,
) -> None:
    """Mend a key, void a part, or apply staff's decisions."""
    import deltak

    with long_job() as progress:
        done = deltak.regrade(
            exam,
            results,
            templates or (),
            void=void or (),
            either_key=either_key,
            lower_no_mark=lower_no_mark,
            reason=reason,
            apply=apply,
            release=release,
            gradebook=gradebook,
            column=column,
            workers=worker_count(workers),
            progress=progress,
        )
    if done.mended_papers:
        say(f"The questions are the same. The mend alters {counted(done.mended_papers, 'paper')}.")
    elif (templates or void) and not done.is_amendment:
        say("The exam is like this already, so it gains no amendment.")
    for change in done.changes:
        say(f"  {change}")
    up = sum(change.after > change.before for change in done.changes)
    down = sum(change.after < change.before for change in done.changes)
    verb = "changed" if apply else "would change"
    say(f"Marks {verb} for {counted(len(done.changes), 'student')}: {up} up, {down} down.")
    if apply:
        _summarise(done.results, results)
        return
    warn_of(done.results.notices)
    if release or gradebook:
        say(
            "The feedback pages would show every key."
            if release
            else "The gradebook would be written."
        )
    say("Nothing was written. To make these changes, add --apply.")
