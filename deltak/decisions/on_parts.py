"""Apply staff's decisions, each to the very answer that it was made on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from deltak.decisions.file import REPLACE, Entry
from deltak.grading.marking import marked_again
from deltak.grading.results import Decision, PartResult, Results, StudentResult
from deltak_core.words import listed
from deltak_files.tables import folded
from deltak_generator.exam.codes import tidy_code
from deltak_generator.exam.record import Exam
from deltak_generator.prose.phrases import number
from deltak_generator.workers import ALONE, Crew


class Register:
    """Finds the student and the part that a row means."""

    def __init__(self, exam: Exam, results: Results) -> None:
        self.exam, self.students = exam, results.students
        self._places: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        for place, one in enumerate(self.students):
            for key in _keys(one.student, one.name, one.paper):
                self._places[key].append(place)

    def place(self, entry: Entry) -> int | None:
        """None if they may be a student whose sheet is not in these results."""
        typed, code = entry.student or entry.paper, entry.paper and tidy_code(entry.paper)
        if code and code not in self.exam.seats:
            raise entry.error(f'The exam has no paper "{entry.paper[:30]}".')
        keys = _keys(typed, typed, tidy_code(typed))
        found = next((self._places[key] for key in keys if key in self._places), [])
        if len(found) > 1 and code:
            found = [place for place in found if self.students[place].paper == code] or found
        if len(found) > 1:
            raise entry.error(f'"{typed[:60]}" fits {len(found)} students. Give the id and paper.')
        if not found and (self.exam.header.has_roster or not code):
            raise entry.error(f'There is no student "{typed[:60]}". Use an id from grades.csv.')
        return found[0] if found else None

    def label(self, entry: Entry, student: StudentResult) -> str:
        label = folded(entry.part).removeprefix("q")
        labels = list(student.parts) or self.exam.header.labels
        if label not in labels:
            raise entry.error(
                f'Paper {student.paper} has no part "{entry.part[:30]}". '
                f"Use {listed(labels, 'or')}."
            )
        return label


def _keys(student: str, name: str, paper: str) -> list[tuple[int, str]]:
    """From the surest to the least sure. A spreadsheet drops the zeros of 0017."""
    texts = (student.casefold(), student.casefold().lstrip("0"), name.casefold(), paper)
    return [(rank, text) for rank, text in enumerate(texts) if text]


def decision_on(part: PartResult, entry: Entry) -> Decision:
    points = entry.amount
    if points is not None and points > part.max:
        if points - part.max > Fraction(1, 20_000):  # the maximum as it is printed
            raise entry.error(f"{entry.points} is more than the part's {number(part.max)} points.")
        points = part.max
    return Decision(entry.reason, points, entry.read_as)


def with_decisions(
    exam: Exam, results: Results, entries: Sequence[Entry], crew: Crew = ALONE
) -> Results:
    """Those with a decision are marked again."""
    register = Register(exam, results)
    made: defaultdict[int, dict[str, Decision]] = defaultdict(dict)
    rows: dict[tuple[int, str], Entry] = {}
    lapsed: list[tuple[Entry, int, str]] = []
    notices = []
    for entry in (entry for entry in entries if entry.part):
        place = register.place(entry)
        student = None if place is None else results.students[place]
        label = register.label(entry, student) if student else ""
        if place is None or student is None or not student.parts:
            who = entry.student or entry.paper
            notices.append(f"{entry.where}: is not applied, as no sheet of {who} is marked here.")
            continue
        part = student.parts[label]
        if not entry.id:
            raise entry.error(
                f"Say which answer this is about. If it is the one that {student.who} has for "
                f"{label} now, put {part.answer_id} under id."
            )
        if entry.id.lower() != part.answer_id:
            lapsed.append((entry, place, label))
            continue
        decision = decision_on(part, entry)
        if entry.action.lower() == REPLACE:
            made[place][label], rows[place, label] = decision, entry
        if made[place].setdefault(label, decision) != decision:
            first = rows[place, label].where
            raise entry.error(
                f"This answer is decided otherwise at {first}. Keep one of the two, or use "
                "decide --replace."
            )
        rows.setdefault((place, label), entry)
    notices += [
        f"{entry.where}: is not applied, as it was made on another answer than {student.who} has "
        f"for {label} now. Decide again, or put {student.parts[label].answer_id} under id."
        for entry, place, label in lapsed
        if label not in made[place]
        for student in [results.students[place]]
    ]
    due = {place: (one, made[place]) for place, one in enumerate(results.students) if made[place]}
    marked = crew.each("Marking again", _marked_again, (exam,), list(due.values()))
    again = dict(zip(due, marked, strict=True))
    students = tuple(again.get(place, one) for place, one in enumerate(results.students))
    return replace(results, students=students, notices=(*results.notices, *notices))


def _marked_again(exam: Exam, decided: tuple[StudentResult, dict[str, Decision]]) -> StudentResult:
    result, decisions = decided
    return marked_again(result, exam.paper(result.paper), exam.header.credit, decisions)
