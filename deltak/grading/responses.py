"""Answers in a table: a form's responses, or what staff typed in."""

import re
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass

from deltak.grading.senders import Sender
from deltak_core.errors import InputError
from deltak_grader.headings import Column, column_of, columns_of
from deltak_grader.labels import label_of_heading
from deltak_grader.sheets import Answer, Answers
from deltak_grader.tables import Row, Table, folded

_QUIZ_EXTRA = re.compile(  # what a form adds when it is a quiz
    r"\[(?:score|feedback)\]$|^(?:points|feedback) - "
    r"|^(?:(?:total )?(?:score|points)|quiz feedback)$",
    re.IGNORECASE,
)
_TIMES = {"timestamp", "starttime", "completiontime", "lastmodifiedtime"}
_OWN_GRADES = {"total", "max", "status"}
_SHIFTED = (
    "has more cells than there are headings, so its answers may have shifted. "
    "Put quotes around any answer that contains the separator."
)
_DATE = re.compile(
    r"\d{1,2}[-. /]+[^\W\d]{3,5}\.?(?:[- /]\d{2,4})?|[^\W\d]{3,5}\.?[- ]\d{1,4}|\d+月\d+日"
    r"|\d{1,4}([-./])\d{1,2}\1\d{2,4}(?:[ T][\d:.]+(?: ?[AP]M)?)?"
    r"|\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?|4[5-9]\d{3}"  # a time, and a date's serial number
)
_FAILED_FORMULA = re.compile(r"#[^\s#]+[!?]|#N/A|#{3,}|Err:\d+")


@dataclass(frozen=True)
class Response:
    """One row, which reads like an answer sheet."""

    fields: dict[str, list[str]]
    cells: list[tuple[str, Answer]]  # under their headings
    unlabelled: list[tuple[str, Answer]]  # under headings that mean nothing to deltak
    fault: str = ""  # why its cells cannot be trusted

    def answers(self, labels: Collection[str]) -> Answers:
        answers = Answers(unasked=self.missing(labels))
        for heading, answer in self.cells:
            answers.add(label_of_heading(heading, labels) or heading, answer, labels)
        if answers.unasked:  # the answer may be under a heading that lacks its label
            for heading, answer in self.unlabelled:
                answers.add(f'"{heading[:40]}"', answer, labels)
        return answers

    def missing(self, labels: Collection[str]) -> list[str]:
        """The parts that the table has no column for."""
        present = {label_of_heading(heading, labels) for heading, _ in self.cells}
        return [label for label in labels if label not in present]


def meaning(heading: str) -> Hashable | None:
    label = label_of_heading(heading, ())
    # A bare number is more often an id or an answer than a heading.
    return column_of(heading) or (label if label and re.search(r"[^\W\d]", heading) else None)


def is_own_grades(table: Table) -> bool:
    return set(table.headings) >= _OWN_GRADES


def participants(table: Table) -> dict[str, str]:
    """Email addresses by participant number, if the table is Moodle's grading worksheet."""
    columns = columns_of(table)
    if not columns.keys() >= {Column.PARTICIPANT, Column.EMAIL} or _part_columns(table):
        return {}
    return {
        re.sub(r"\D", "", row[columns[Column.PARTICIPANT]]): row[columns[Column.EMAIL]]
        for row in table.rows
    }


def responses(table: Table) -> Iterator[tuple[Row, Sender | None, Response]]:
    """Each row, with who sent it, and its answers."""
    columns, parts, headings = columns_of(table), _part_columns(table), table.headings
    is_form = any(folded(heading) in _TIMES for heading in headings)
    if columns.get(Column.ID) == 0 and (is_form or _has_dates_second(table)):
        del columns[Column.ID]  # Microsoft Forms numbers its responses
    kinds = (Column.STUDENT_ID, Column.STUDENT, Column.ID)
    student = next((columns[kind] for kind in kinds if kind in columns), None)
    if not parts:
        raise InputError('has no column for a part. Head each with its label, such as "1a".')
    if not columns.keys() - {Column.ROLE, Column.LARGE_PRINT, Column.PARTICIPANT}:
        raise InputError('has no "paper" or "student" column. Add one.')
    others = [
        column
        for column, heading in enumerate(headings)
        if not (
            column in parts
            or column_of(heading)
            or folded(heading) in _TIMES
            or _QUIZ_EXTRA.search(heading)
        )
    ]
    for row in table.rows:
        handle = row[columns.get(Column.EMAIL)] or row[columns.get(Column.LOGIN)]
        sender = None
        if handle and handle.casefold() != "anonymous":
            sender = Sender(email=handle) if "@" in handle else Sender(login=handle)
        halves = f"{row[columns.get(Column.FIRST_NAME)]} {row[columns.get(Column.LAST_NAME)]}"
        given = {
            "paper": row[columns.get(Column.PAPER)],
            "student": row[student],
            "name": row[columns.get(Column.NAME)] or halves.strip(),
        }
        fault = _SHIFTED if row.filled[-1] >= len(headings) else ""
        fields = {name: [value[:200]] if value else [] for name, value in given.items()}
        labelled, unlabelled = (
            [(headings[c], _answer(row, c)) for c in own] for own in (parts, others)
        )
        yield row, sender, Response(fields, labelled, unlabelled, fault)


def _part_columns(table: Table) -> list[int]:
    return [
        column
        for column, heading in enumerate(table.headings)
        if label_of_heading(heading, ()) and not (_QUIZ_EXTRA.search(heading) or column_of(heading))
    ]


def _has_dates_second(table: Table) -> bool:
    return 1 not in _part_columns(table) and all(_DATE.fullmatch(row[1]) for row in table.rows)


def _answer(row: Row, column: int) -> Answer:
    text, converted = row[column], row.converted.get(column, "")
    suspicion = ""
    if converted.startswith("="):
        text, suspicion = converted, "taken this answer for a formula"
    elif converted or _DATE.fullmatch(text[:40]):
        suspicion = "turned this answer into a date"
    elif _FAILED_FORMULA.fullmatch(text[:40]):
        suspicion = "taken this answer for a formula"
    elif re.fullmatch(r"-?[0-9]{1,3}", text):  # 2 is judged exactly, and 2.00 as rounded
        return Answer(text, row.number, "dropped this answer's decimals", f"{text}.00")
    # Staff type an apostrophe first to keep a spreadsheet from converting a cell.
    return Answer(text.removeprefix("'") or text, row.number, suspicion)
