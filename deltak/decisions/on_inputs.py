"""Staff's decisions on whole inputs: which sheet counts, for whom, and on which paper."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deltak.decisions.file import Entry
from deltak.grading.marking import fingerprint
from deltak.grading.results import Results
from deltak.grading.settling import grade_all
from deltak.submissions.collecting import Submission, Unreadable
from deltak.submissions.fates import Fate, Input
from deltak.submissions.matching import Ruling
from deltak_generator.exam.codes import tidy_code
from deltak_generator.exam.record import Exam
from deltak_generator.workers import ALONE, Crew


def graded_with_rulings(
    exam: Exam,
    collected: Iterable[Submission | Input],
    entries: Sequence[Entry],
    crew: Crew = ALONE,
) -> Results:
    items = list(collected)
    contents = {item.source: _content(exam, item) for item in items}
    ids = {item.source: _input_id(item, contents[item.source]) for item in items}
    rulings: dict[str, Ruling] = {}
    notices = []
    for entry in (entry for entry in entries if entry.input):
        ruling, source = ruling_of(exam, entry), source_of(entry, ids)
        if source is None:
            notices.append(
                f"{entry.where}: is not applied, as no input here has its name and its content."
            )
        elif not entry.id:
            raise entry.error(
                f"If this is about the input as it is now, put {ids[source]} under id."
            )
        elif rulings.setdefault(source, ruling) != ruling:
            raise entry.error("An earlier row decides this input otherwise. Keep one of the two.")
    results = grade_all(exam, items, rulings, crew)
    inputs = tuple(
        replace(one, id=ids[one.source], content=contents[one.source] if one.is_waiting else "")
        for one in results.inputs
    )
    notices += [
        f"{one.source}: is left out, as a decision counts another sheet of this student."
        for one in inputs
        if one.fate is Fate.DISCARDED and one.source not in rulings  # it may have come since
    ]
    return replace(results, inputs=inputs, notices=(*results.notices, *notices))


def _content(exam: Exam, item: Submission | Input) -> str:
    if isinstance(item, Input):
        return ""
    given = item.sheet.answers(exam.header.labels)
    answers = [*(given.found | given.unknown).items()]
    answers += [(label, one) for label, repeats in given.repeated.items() for one in repeats[1:]]
    lines = [f"{name}: {value}" for name, values in item.sheet.fields.items() for value in values]
    return "\n".join([*lines, *(f"{label}: {one.text}" for label, one in answers if one.text)])


def _input_id(item: Submission | Input, content: str) -> str:
    sender = item.sender if isinstance(item, Submission | Unreadable) else None
    size = item.size if isinstance(item, Unreadable) else 0
    return fingerprint(str(sender or ""), content or str(size or ""))


def ruling_of(exam: Exam, entry: Entry) -> Ruling:
    if entry.action.lower() == "discard":
        return Ruling(discard=True)
    code, student = entry.paper and tidy_code(entry.paper), entry.student
    if code and code not in exam.seats:
        raise entry.error(f'The exam has no paper "{entry.paper[:30]}".')
    if student and exam.header.has_roster:
        ids = [seat.student.id for seat in exam.header.seats if seat.student]
        # A spreadsheet drops the zeros of 0017.
        found = [one for one in ids if one.casefold() == student.casefold()]
        found = found or [one for one in ids if one.lstrip("0") == student]
        if len(found) != 1:
            raise entry.error(f'There is no student "{student[:60]}". Use an id from grades.csv.')
        [student] = found
    return Ruling(student, code)


def source_of(entry: Entry, ids: dict[str, str]) -> str | None:
    """The input with the row's content and file name, though grading began in another folder."""
    steps = entry.input.replace("\\", "/").split("/")[::-1]

    def shared_steps(source: str) -> int:
        pairs = [*zip(steps, source.split("/")[::-1], strict=False)]
        return next((n for n, (a, b) in enumerate(pairs) if a != b), len(pairs))

    same = (source for source, its_id in ids.items() if entry.id.lower() in ("", its_id))
    fits = {source: shared_steps(source) for source in same}
    most = max(fits.values(), default=0)
    best = [source for source, fit in fits.items() if fit == most > 0]
    if len(best) > 1:
        raise entry.error(f"{len(best)} inputs have this name. Give it as inputs.csv does.")
    return best[0] if best else None
