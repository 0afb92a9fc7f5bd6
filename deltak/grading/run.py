"""Match each submission to its paper and its student, and mark it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from deltak.grading.collecting import Submission
from deltak.grading.marking import mark_paper, status_of
from deltak.grading.results import FORMAT, Fate, Input, Results, Status, StudentResult
from deltak_core.errors import InputError
from deltak_core.words import listed
from deltak_generator.exam.codes import is_well_formed, tidy_code
from deltak_generator.exam.record import Exam


@dataclass(frozen=True)
class Ruling:
    """Staff's word on one input: it counts, for this student and on this paper, or it does not."""

    student: str = ""  # empty: whoever the input names
    paper: str = ""
    discard: bool = False


def grade_all(
    exam: Exam, collected: Iterable[Submission | Input], rulings: Mapping[str, Ruling] | None = None
) -> Results:
    """`rulings` goes by an input's source."""
    inputs: list[Input] = []
    by_person: defaultdict[tuple[str, ...], list[tuple[str, Submission]]] = defaultdict(list)
    for item in collected:
        ruling = (rulings or {}).get(item.source, Ruling())
        if ruling.discard:
            inputs.append(Input(item.source, Fate.SKIPPED))
            continue
        if isinstance(item, Input):
            inputs.append(item)
            continue
        for name, value in (("student", ruling.student), ("paper", ruling.paper)):
            if value:
                item.sheet.fields[name] = [value]
        try:
            code, student = _paper_of(exam, item), _field(item, "student")
            person = (student.casefold(),) if student else (code, _field(item, "name").casefold())
            by_person[person].append((code, item))
        except InputError as error:
            inputs.append(Input(item.source, Fate.UNMATCHED, note=str(error)))
    students = [_student(exam, submissions, inputs) for submissions in by_person.values()]
    handed_in = {code for submissions in by_person.values() for code, _ in submissions}
    header = exam.header
    students += [
        StudentResult("", "", code, Status.ABSENT, header.points)
        for code in exam.seats.keys() - handed_in
    ]
    students.sort(key=lambda result: (exam.seats[result.paper].number, result.student, result.name))
    inputs.sort(key=lambda one: one.source)
    return Results(FORMAT, header.title, header.labels, tuple(students), tuple(inputs))


def _field(submission: Submission, name: str) -> str:
    values = submission.sheet.fields[name]
    if len(set(map(tidy_code, values)) if name == "paper" else values) > 1:
        raise InputError(f"gives more than one {name}: {listed(values[:3])}. Keep one.")
    return values[0] if values else ""


def _paper_of(exam: Exam, submission: Submission) -> str:
    if not (typed := _field(submission, "paper")):
        raise InputError('has no line such as "paper: 7KQ2-M4". Add the code from the paper.')
    if (code := tidy_code(typed)) in exam.seats:
        return code
    if is_well_formed(code):
        raise InputError(f"is for paper {code}, which belongs to another exam.")
    raise InputError(f'has a mistyped paper code, "{typed[:20]}". Check it against the paper.')


def _student(
    exam: Exam, submissions: list[tuple[str, Submission]], inputs: list[Input]
) -> StudentResult:
    code, first = submissions[0]
    student, name = (next(iter(first.sheet.fields[field]), "") for field in ("student", "name"))
    paper, sources = exam.paper(code), tuple(one.source for _, one in submissions)
    labels = [label for label, _, _ in paper.parts()]
    answers = [one.sheet.answers(labels) for _, one in submissions]
    contents = {
        (
            own_code,
            *sorted((label, a.text) for label, a in (own.found | own.unknown).items() if a.text),
        )
        for (own_code, _), own in zip(submissions, answers, strict=True)
    }
    note = ""
    if len(contents) > 1:
        note = f"is one of {len(sources)} different sheets from one student. Remove all but one."
    elif not answers[0].found and not answers[0].unknown:
        note = 'has no part labels such as "1a:". Add them.'
    if note:
        inputs += [Input(one.source, Fate.HELD, student, c, note) for c, one in submissions]
        return StudentResult(
            student, name, code, Status.HELD, exam.header.points, {}, sources, (note,)
        )
    if strays := answers[0].unknown:
        note = f"answers {listed(list(strays)[:5])}, which paper {code} does not have."
    inputs.append(Input(first.source, Fate.MARKED, student, code, note))
    inputs += [Input(source, Fate.COPY, student, code) for source in sources[1:]]
    parts = mark_paper(paper, answers[0], exam.header.credit)
    notes = (note,) if note else ()
    return StudentResult(
        student, name, code, status_of(parts), exam.header.points, parts, sources, notes
    )
