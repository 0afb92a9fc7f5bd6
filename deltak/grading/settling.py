"""Settle which submission counts for each student, and mark it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from deltak.grading.marking import mark_paper, status_of
from deltak.grading.results import FORMAT, Results, StudentResult
from deltak.submissions.collecting import Collected, Submission, Unreadable
from deltak.submissions.fates import Fate, Input, Status
from deltak.submissions.matching import Match, Matcher, Ruling
from deltak.submissions.responses import Response
from deltak.submissions.sheets import Answers
from deltak_core.words import listed
from deltak_generator.exam.record import Exam
from deltak_generator.workers import ALONE, Crew
from deltak_grader.marker import is_blank

_Person = tuple[str, ...]


@dataclass(frozen=True)
class _Entry:
    item: Submission | Unreadable
    match: Match
    is_ruled: bool

    @property
    def person(self) -> _Person:
        """Without a roster or an id, a paper and a name are all that tell students apart."""
        match = self.match
        return (
            (match.student.casefold(),) if match.student else (match.paper, match.name.casefold())
        )

    @property
    def problem(self) -> str:
        return self.item.note if isinstance(self.item, Unreadable) else self.match.doubt

    def doubted(self, doubt: str) -> "_Entry":
        return self if self.is_ruled else replace(self, match=replace(self.match, doubt=doubt))

    def input(self, fate: Fate, note: str = "") -> Input:
        fate = Fate.UNREADABLE if isinstance(self.item, Unreadable) else fate
        return Input(
            self.item.source, fate, self.match.student, self.match.paper, self.problem or note
        )


def grade_all(
    exam: Exam,
    collected: Iterable[Collected],
    rulings: Mapping[str, Ruling] | None = None,
    crew: Crew = ALONE,
) -> Results:
    """`rulings` goes by an input's source. A process holds one paper at a time."""
    matcher, header = Matcher(exam), exam.header
    inputs, entries = list[Input](), list[_Entry]()
    for item in collected:
        ruling = (rulings or {}).get(item.source)
        if ruling and ruling.discard:
            inputs.append(Input(item.source, Fate.DISCARDED))
        elif isinstance(item, Submission | Unreadable):
            entries.append(_Entry(item, matcher.match(item, ruling), ruling is not None))
        else:
            inputs.append(item)
    entries = _with_clashes_doubted(entries, matcher)
    by_person: defaultdict[_Person, list[_Entry]] = defaultdict(list)
    for entry in entries:
        if entry.match.student or not entry.problem:
            by_person[entry.person].append(entry)
        else:
            inputs.append(entry.input(Fate.UNMATCHED))
    marked = crew.each("Marking", _student, (exam, matcher.own_papers), list(by_person.values()))
    students = [student for student, _ in marked]
    inputs += (one for _, own in marked for one in own)
    students += _without_sheets(exam, matcher, students, entries)
    places = {code: seat.number for code, seat in exam.seats.items()}
    students.sort(
        key=lambda one: (
            places.get(matcher.own_papers.get(one.student, one.paper), len(places) + 1),
            one.student,
            one.name,
        )
    )
    inputs.sort(key=lambda one: re.sub(r"[0-9]+", lambda n: n[0].zfill(12), one.source))
    notices = _missing_columns(entries, students)
    return Results(FORMAT, header.title, header.labels, tuple(students), tuple(inputs), notices)


def _missing_columns(entries: list[_Entry], students: list[StudentResult]) -> tuple[str, ...]:
    """Only of parts on its students' own papers, which in a pool may be fewer than the exam's."""
    labels = {source: one.parts for one in students for source in one.sources}
    tables = defaultdict[str, dict[str, None]](dict)
    for item in (entry.item for entry in entries):
        if isinstance(item, Submission) and isinstance(item.sheet, Response):
            missing = item.sheet.missing(labels.get(item.source, ()))
            tables[item.source.rpartition(", row ")[0]] |= dict.fromkeys(missing)
    return tuple(
        f"{name}: has no column for {listed(own, 'or')}." for name, own in tables.items() if own
    )


def _with_clashes_doubted(entries: list[_Entry], matcher: Matcher) -> list[_Entry]:
    """Doubts that only several submissions together raise."""

    def links(entry: _Entry) -> list[tuple[str, object, object]]:
        """Each is a doubt, a thing, and a value of which that thing must have only one."""
        match, sender = entry.match, entry.item.sender
        account = sender and (sender.lms_id or sender.participant)
        found: list[tuple[str, object, object]] = []
        if account:
            found.append(
                (f"names {match.student}, as does another sender's sheet.", entry.person, account)
            )
            found.append(
                (f"is from {sender}, whose sheets name different students.", account, entry.person)
            )
        if matcher.own_papers and not matcher.owner(match.paper):
            found.append(
                (
                    f"is one of several students' sheets on spare paper {match.paper}.",
                    match.paper,
                    entry.person,
                )
            )
        return [] if entry.problem else found

    values: defaultdict[object, set[object]] = defaultdict(set)
    for entry in entries:
        for _, thing, value in links(entry):
            values[thing].add(value)
    clashes = ([doubt for doubt, thing, _ in links(e) if len(values[thing]) > 1] for e in entries)
    return [e.doubted(own[0]) if own else e for e, own in zip(entries, clashes, strict=True)]


def _without_sheets(
    exam: Exam, matcher: Matcher, students: list[StudentResult], entries: list[_Entry]
) -> list[StudentResult]:
    """The absent, and the owners of papers whose sheets may be theirs under a mistyped id."""
    present = {matcher.own_papers.get(one.student, one.paper) for one in students}
    has_own = {one.student for one in students if one.parts}
    unclaimed = {
        entry.match.paper: entry
        for entry in entries
        if entry.problem
        and not entry.match.is_from_sender
        and (not entry.match.student or entry.match.student in has_own)
    }
    results = []
    for code, seat in exam.seats.items():
        if code not in present and (seat.student or not matcher.own_papers):
            who = (seat.student.id, seat.student.name) if seat.student else ("", "")
            result = StudentResult(*who, code, Status.ABSENT, exam.header.points)
            if entry := unclaimed.get(code):
                result = replace(
                    result, status=Status.HELD, notes=(f"{entry.item.source}: {entry.problem}",)
                )
            results.append(result)
    return results


def _student(
    exam: Exam, own_papers: Mapping[str, str], entries: list[_Entry]
) -> tuple[StudentResult, list[Input]]:
    """One person's result, and what became of each of their inputs."""
    discarded = []
    ruled = [entry for entry in entries if entry.is_ruled and isinstance(entry.item, Submission)]
    if ruled:
        discarded = [
            replace(entry.input(Fate.DISCARDED), fate=Fate.DISCARDED, note="")
            for entry in entries
            if entry not in ruled
        ]
        entries = ruled
    sound = [(e, e.item.sheet) for e in entries if isinstance(e.item, Submission) and not e.problem]
    papers = {code: exam.paper(code) for code in {entry.match.paper for entry, _ in sound}}
    read = [
        (entry, sheet.answers([label for label, _, _ in papers[entry.match.paper].parts()]))
        for entry, sheet in sound
    ]
    # A blank sheet beside a filled one is the handout, sent back as well.
    counting = [(entry, answers) for entry, answers in read if _content(answers)] or [
        (entry, answers) for entry, answers in read if answers.found
    ]
    # A classmate can type this student's id on a sheet, but cannot send it as them.
    rivals = [
        e
        for e in entries
        if isinstance(e.item, Submission) and e.problem and e.match.is_from_sender
    ]
    versions = {(entry.match.paper, _content(answers)) for entry, answers in counting}
    match = (counting[0][0] if counting else entries[0]).match
    if len(versions) != 1 or rivals:
        note = 'has no part labels such as "1a:". Add them.'
        if counting:
            count = len(versions) + len(rivals)
            note = f"is one of {count} different sheets from one student. Say which counts."
        own = [entry.input(Fate.HELD, note) for entry in entries]
        code = own_papers.get(match.student, match.paper)
        status, parts = Status.HELD, {}
    else:
        (chosen, answers), code = counting[0], match.paper
        strays = listed(list(answers.unknown)[:5])
        note = strays and f"answers {strays}, which paper {code} does not have."
        fates = {entry.item.source: entry.input(Fate.COPY) for entry, _ in counting}
        fates[chosen.item.source] = chosen.input(Fate.MARKED, note)
        unused = f"has no answers under labels, so {chosen.item.source} counts."
        own = [
            fates.get(e.item.source) or e.input(Fate.HELD if e.problem else Fate.SKIPPED, unused)
            for e in entries
        ]
        answers.has_unread_file = any(isinstance(e.item, Unreadable) for e in entries)
        parts = mark_paper(papers[code], answers, exam.header.credit)
        status = status_of(parts)
        if all(is_blank(part.answer) for part in parts.values()) and any(
            one.fate is not Fate.COPY for one in own if one.source != chosen.item.source
        ):
            # The answers may be in the file that could not be read.
            status, parts = Status.HELD, {}
            own = [
                replace(one, fate=Fate.HELD, note="is blank, but the student sent more.")
                if one.fate is Fate.MARKED
                else one
                for one in own
            ]
    sources = tuple(one.source for one in own)
    notes = tuple(f"{one.source}: {one.note}" for one in own if one.note)
    result = StudentResult(
        match.student, match.name, code, status, exam.header.points, parts, sources, notes
    )
    return result, discarded + own


def _content(answers: Answers) -> frozenset[tuple[str, str]]:
    """What two copies of a sheet have in common."""
    repeats = ((label, one) for label, several in answers.repeated.items() for one in several)
    given = [*answers.found.items(), *answers.unknown.items(), *repeats]
    return frozenset(
        (label, "\n".join(filter(None, map(str.strip, answer.text.split("\n")))))
        for label, answer in given
        if answer.text
    )
