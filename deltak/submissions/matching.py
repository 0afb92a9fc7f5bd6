"""Whose a submission is, and for which paper. Nothing is guessed: a doubt goes to staff."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from deltak.lms.directory import Directory
from deltak.lms.senders import Sender
from deltak.submissions.collecting import Submission, Unreadable
from deltak.submissions.responses import Response
from deltak_core.errors import InputError
from deltak_core.words import listed
from deltak_generator.exam.codes import is_well_formed, tidy_code
from deltak_generator.exam.record import Exam

_SHOWN = 60  # characters of what a student typed


@dataclass(frozen=True)
class Ruling:
    """Staff's word on one input: it counts, for this student and on this paper, or it does not."""

    student: str = ""  # empty: whoever the input names
    paper: str = ""
    discard: bool = False


@dataclass(frozen=True)
class Match:
    """With a `doubt` it is not marked, and `student` is only who seems to have handed it in."""

    student: str = ""
    name: str = ""
    paper: str = ""
    doubt: str = ""
    is_from_sender: bool = False  # an LMS or a form vouches for `student`


class Matcher:
    def __init__(self, exam: Exam) -> None:
        self.seats = exam.seats
        owned = [(seat.student, code) for code, seat in exam.seats.items() if seat.student]
        self.directory = Directory(student for student, _ in owned)
        self.own_papers = {student.id: code for student, code in owned}

    def match(self, item: Submission | Unreadable, ruling: Ruling | None) -> Match:
        fields = item.sheet.fields if isinstance(item, Submission) else item.fields
        given = {name: fields.get(name, []) for name in ("student", "name", "paper")}
        if ruling:
            self._check(ruling, item.source)
            given["paper"] = [ruling.paper] if ruling.paper else given["paper"]
        code, paper_doubt = self._paper(given["paper"])
        sender, stem = item.sender, PurePosixPath(item.source).stem
        if isinstance(item, Submission) and isinstance(item.sheet, Response):
            stem = ""
        if ruling and ruling.student:
            given["student"], sender, stem = [ruling.student], None, ""
            given["name"] = [] if self.own_papers else given["name"]
        if not self.own_papers:
            return _without_roster(sender, given, code, paper_doubt)
        student, is_from_sender, doubt = self._student(sender, stem, given, code)
        owner = self.owner(code)
        if student and owner not in ("", student):
            doubt = doubt or f"is from {student}, but has the code of {owner}'s paper, {code}."
        if ruling and student:
            doubt = ""
        if not given["paper"]:
            code = self.own_papers.get(student, "")
        name = self.directory.students[student].name if student else ""
        return Match(student, name, code, doubt or paper_doubt, is_from_sender)

    def owner(self, code: str) -> str:
        seat = self.seats.get(code)
        return seat.student.id if seat and seat.student else ""

    def _check(self, ruling: Ruling, source: str) -> None:
        where = f"The decision on {source}"
        if ruling.paper and tidy_code(ruling.paper) not in self.seats:
            raise InputError(f'{where} names paper "{ruling.paper}", which this exam lacks.')
        if ruling.student and self.own_papers and len(self._typed(ruling.student)) != 1:
            raise InputError(
                f'{where} names "{ruling.student}", who is not one student of the roster. '
                'Give their id, or add them with "deltak generate --roster".'
            )

    def _paper(self, typed: list[str]) -> tuple[str, str]:
        """The code if it is this exam's, and else the doubt."""
        codes = {tidy_code(one) for one in typed}
        if len(codes) > 1:
            return "", f"gives more than one paper: {_shown(typed)}. Keep one."
        if not codes or (code := codes.pop()) in self.seats:
            return tidy_code(typed[0]) if typed else "", ""
        if is_well_formed(code):
            return "", f"is for paper {code}, which belongs to another exam."
        return "", f"has a mistyped paper code, {_shown(typed)}. Check it against the paper."

    def _typed(self, text: str) -> set[str]:
        """Whom a `student:` line names. It may give an id, a name, or both."""
        directory = self.directory
        whole = directory.by_id(text) or directory.by_lms_id(text) or directory.by_name(text)
        words = re.findall(r"[^\s(),;]+", text)
        return whole or {
            one
            for word in words
            for one in directory.by_id(word)
            & directory.by_name(" ".join(other for other in words if other != word))
        }

    def _student(
        self, sender: Sender | None, stem: str, given: dict[str, list[str]], code: str
    ) -> tuple[str, bool, str]:
        """The student, whether the sender vouches for them, and any doubt."""
        sent = self.directory.by_sender(sender) if sender else set()
        claims = [(f"is from {sender}", sent)] * bool(sent)
        if named := self.directory.by_file_name(stem):
            claims.append((f"is named for {stem}", named))
        claims += [(f"names student {_shown([t])}", self._typed(t)) for t in given["student"]]
        names = [(f"has the name {_shown([t])}", self.directory.by_name(t)) for t in given["name"]]
        claims += [claim for claim in names if claim[1]]  # a nickname contradicts nobody
        owner = self.owner(code)
        fitting, doubt = set[str](), ""
        for index, (says, students) in enumerate(claims):
            if not students:
                doubt = doubt or f"{says}, who is not on the roster."
            elif fitting and not fitting & students:
                doubt = doubt or f"{claims[0][0]}, but {says}."
            else:
                fitting = fitting & students if fitting else students
            if index == 0 and doubt:
                break
        if owner and (not claims or owner in fitting):
            fitting = {owner}
        if len(fitting) != 1:
            if fitting:
                doubt = f"could be from {listed(sorted(fitting)[:5], 'or')}. Add the student's id."
            elif sender and not doubt:
                doubt = f"is from {sender}, who is not on the roster."
            return "", False, doubt or 'does not say whose it is. Add a "student:" line.'
        [student] = fitting
        if sender and not sent and not self.directory.could_be(sender, student):
            doubt = f"is from {sender}, who is not on the roster, but claims to be {student}'s."
        return student, len(sent) == 1, doubt


def _without_roster(
    sender: Sender | None, given: dict[str, list[str]], code: str, doubt: str
) -> Match:
    ids, names = given["student"], given["name"]
    if len({one.casefold() for one in ids}) > 1:
        doubt, ids = f"gives more than one student: {_shown(ids)}. Keep one.", []
    if not code and not doubt:
        doubt = 'has no line such as "paper: 7KQ2-M4". Add the code from the paper.'
    student = ids[0] if ids else sender.id if sender else ""
    return Match(
        student, names[0] if names else sender.name if sender else "", code, doubt, bool(sender)
    )


def _shown(typed: list[str]) -> str:
    return listed(f'"{one[:_SHOWN]}"' for one in typed[:3])
