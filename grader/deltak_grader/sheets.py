"""Read an answer sheet. It is not YAML, which cannot load |x| < 2."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from deltak_core.errors import InputError
from deltak_grader.labels import DECORATION, LONGEST_LABEL_LINE, Start, label_starts

SHEET_LIMIT = 2_000_000  # bytes
_MOST_LINES = 20_000
_MOST_VALUES = 10  # of one field

_FIELD = re.compile(
    rf"{DECORATION}(?:(?P<paper>paper(?:[ _-]?(?:code|id))?|code)"
    r"|(?P<student>student(?:[ _-]?(?:id|number|no\.?))?|id)|(?P<name>(?:student |full )?name))"
    r"[*_`]*(?:\s*[:：=\t]|(?(paper) (?=\w{4}-\w\w\s*$)|(?!)))[*_`]*(?P<value>.*)",
    re.IGNORECASE,
)
_NEXT_FIELD = re.compile(r"[\s,;|]+(?=(?:paper|student|name)(?: id| code)?:)", re.IGNORECASE)
_FURNITURE = re.compile(r"\s*(?:```\w*|~~~\w*|[-=_*]{3,})\s*")


@dataclass(frozen=True)
class Answer:
    text: str
    line: int = 0  # of its label
    suspicion: str = ""  # how a spreadsheet may have changed it
    restored: str = ""  # what it would then have been, where that can be told


@dataclass
class Answers:
    found: dict[str, Answer] = field(default_factory=dict)
    repeated: dict[str, list[Answer]] = field(default_factory=dict)  # given twice, differently
    unknown: dict[str, Answer] = field(default_factory=dict)  # labels that the paper lacks
    unasked: Collection[str] = ()  # parts that a table has no column for
    has_unread_file: bool = False  # the student also sent one, such as a photograph

    def add(self, label: str, answer: Answer, labels: Collection[str]) -> None:
        earlier = self.found.get(label)
        if label not in labels:
            if answer.text:
                self.unknown.setdefault(label, answer)
        elif earlier is None or not earlier.text:
            self.found[label] = answer
        elif answer.text and answer.text != earlier.text:
            self.repeated.setdefault(label, [earlier]).append(answer)


class Sheet:
    """`fields` holds the different values given for paper, student and name."""

    def __init__(self, text: str) -> None:
        if text.count("\n") > _MOST_LINES:
            raise InputError(f"has more than the limit of {_MOST_LINES:,} lines.")
        self.text = text
        self.fields: dict[str, list[str]] = {"paper": [], "student": [], "name": []}
        self._lines = text.split("\n")
        for index, line in enumerate(self._lines):
            if _FIELD.fullmatch(line[:LONGEST_LABEL_LINE]):
                self._lines[index] = ""
                self._read_fields(line[:LONGEST_LABEL_LINE])

    def _read_fields(self, line: str) -> None:
        cuts = [cut for cut in _NEXT_FIELD.finditer(line) if _FIELD.match(line[: cut.start()])]
        begins, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
        for begin, end in zip(begins, ends, strict=True):
            if found := _FIELD.fullmatch(line[begin:end]):
                values = self.fields[next(name for name in self.fields if found[name])]
                value = re.split(r"(?<=\S)\s+#", found["value"])[0]
                value = value.strip(" \t*_`\"'\u00a0\u200b")
                if value and value not in values and len(values) < _MOST_VALUES:
                    values.append(value)

    def answers(self, labels: Collection[str]) -> Answers:
        """An answer runs from its label to the next. `labels` are the paper's own."""
        starts, answers = label_starts(self._lines, labels), Answers()
        ends = [*starts[1:], Start(len(self._lines), 0, 0, "")]
        for start, end in zip(starts, ends, strict=False):
            text = self._text(start, end)
            # Text under a heading is the problem's working, if its parts have labels of their own.
            is_heading = start.label.isdigit() and end.label[:-1] == start.label
            if start.label and not is_heading:
                answers.add(start.label, Answer(text, start.line + 1), labels)
        return answers

    def _text(self, start: Start, end: Start) -> str:
        line = self._lines[start.line]
        if end.line == start.line:
            return line[start.end : end.begin].strip().rstrip(";,")
        label, first = line[start.begin : start.end], line[start.end :].rstrip()
        for emphasis in ("**", "__", "`"):  # around the whole line
            if label.count(emphasis) == 1:
                first = first.removesuffix(emphasis)
        lines = [first, *self._lines[start.line + 1 : end.line]]
        lines = [line for line in lines if not _FURNITURE.fullmatch(line[:LONGEST_LABEL_LINE])]
        # Comments are dropped unless they are all there is, so nothing typed becomes a blank.
        kept = "\n".join(line for line in lines if not line.lstrip().startswith("#")).strip()
        return kept or "\n".join(lines).strip()
