"""Add decisions to the exam's file, once they are known to fit the results."""

from collections.abc import Sequence
from dataclasses import replace

from deltak.decisions.file import REPLACE, Entry, append_entries, read_decisions
from deltak.decisions.on_inputs import ruling_of, source_of
from deltak.decisions.on_parts import Register, with_decisions
from deltak.grading.results import Results
from deltak_generator.exam.record import Exam


def add_decisions(exam: Exam, results: Results, entries: Sequence[Entry]) -> int:
    """All or none. A row that the file has already is passed over, and is not counted."""
    register = Register(exam, results)
    tied = [_on_input(exam, results, e) if e.input else _on_part(register, e) for e in entries]
    with exam.lock():
        earlier = read_decisions(exam)
        decided = Register(exam, with_decisions(exam, results, [*earlier, *tied]))
        for entry in (entry for entry in tied if entry.read_as):
            _require_marked(decided, entry)
        known = {replace(entry, where="") for entry in earlier}
        fresh = [e for e in tied if e.action == REPLACE or replace(e, where="") not in known]
        ruled = {(entry.input, entry.id): entry for entry in earlier if entry.input}
        for entry in (entry for entry in fresh if entry.input):
            if (first := ruled.setdefault((entry.input, entry.id), entry)) is not entry:
                raise entry.error(f"This input is decided at {first.where}. Keep one of the two.")
        if fresh:
            append_entries(exam, fresh)
    return len(fresh)


def _require_marked(decided: Register, entry: Entry) -> None:
    """A retyped answer that settles nothing would only leave its part waiting."""
    part = decided.students[decided.place(entry) or 0].parts[entry.part]
    if part.points is None:
        raise entry.error(f"The grader cannot mark this either. {part.mark.feedback}")


def _on_part(register: Register, entry: Entry) -> Entry:
    place = register.place(entry)
    if place is None or not (student := register.students[place]).parts:
        raise entry.error(f"No sheet of {entry.student or entry.paper} is marked in these results.")
    label = register.label(entry, student)
    answer_id = student.parts[label].answer_id
    if entry.id.lower() not in ("", answer_id):
        raise entry.error(f"{student.who} has another answer for {label} now. Decide that one.")
    return replace(entry, student=student.who, paper=student.paper, part=label, id=answer_id)


def _on_input(exam: Exam, results: Results, entry: Entry) -> Entry:
    ids = {one.source: one.id for one in results.inputs}
    ruling = ruling_of(exam, entry)
    source = source_of(entry, ids)
    if source is None:
        raise entry.error("These results have no such input. Name it as inputs.csv does.")
    return replace(entry, student=ruling.student, paper=ruling.paper, input=source, id=ids[source])
