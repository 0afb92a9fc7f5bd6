"""The Responses report of a Moodle quiz, in which each attempt is a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deltak.lms.headings import Column, column_of
from deltak.lms.senders import Sender
from deltak_core.errors import InputError
from deltak_files.tables import folded

DESTROYS_ANSWERS = (
    'is Moodle\'s Responses report in a format that destroys answers with "<" in them. '
    'Download it again as "HTML table", and give that.'
)
_NUMBERED = re.compile(r"(\D{1,40}?) ?[0-9]{1,3}")
_GRADE = re.compile(r"\D{1,40}/[0-9]+[.,][0-9]+")  # Grade/10.00
_RESPONSE = {
    folded(word)
    for word in "Response Antwort Réponse Respuesta Resposta Risposta Antwoord Odpowiedź Ответ "
    "Svar Vastaus Yanıt 解答 回答 응답".split()
}
_TIMES = {"started", "startedon", "completed"}


@dataclass(frozen=True)
class Attempt:
    row: int
    sender: Sender | None
    time: str
    text: str
    is_finished: bool


def is_report(headings: Sequence[str]) -> bool:
    words = {folded(found[1]) for found in map(_NUMBERED.fullmatch, headings) if found}
    has_grade = any(map(_GRADE.fullmatch, headings)) and bool(words)
    return has_grade or ("response" in words and bool(_TIMES & set(map(folded, headings))))


def attempts(rows: Sequence[Sequence[str]]) -> Iterator[Attempt]:
    """From the cells of its HTML. An attempt's responses, together, are one answer sheet."""
    headings = rows[0]
    numbered = {
        c: f[1] for c, heading in enumerate(headings) if (f := _NUMBERED.fullmatch(heading))
    }
    responses = [column for column, word in numbered.items() if folded(word) in _RESPONSE]
    if not responses:
        raise InputError(
            'is a report of a Moodle quiz with no "Response" column. Download the Responses '
            "report, in English, with its responses shown."
        )
    columns = {column_of(heading): column for column, heading in enumerate(headings)}
    # In every language it is followed by the duration, and then by the grade.
    completed = next((c - 2 for c, one in enumerate(headings) if _GRADE.fullmatch(one)), None)
    completed = headings.index("Completed") if "Completed" in headings else completed
    for number, row in enumerate(rows[1:], 2):
        cells: dict[int | None, str] = {c: one.strip() for c, one in enumerate(row)}
        first, last, email, login = (
            cells.get(columns.get(kind), "")
            for kind in (Column.FIRST_NAME, Column.LAST_NAME, Column.EMAIL, Column.LOGIN)
        )
        sender = Sender(f"{first} {last}".strip(), login=login, email=email)
        text = "\n".join(cells[c] for c in responses if cells.get(c, "") not in ("", "-"))
        time = cells.get(completed, "")
        yield Attempt(number, sender if sender != Sender() else None, time, text, time != "-")
