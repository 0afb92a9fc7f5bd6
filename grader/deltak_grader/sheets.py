"""Read an answer sheet. It is not YAML, which cannot load |x| < 2."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

SHEET_LIMIT = 2_000_000  # bytes

_DECORATION = r"[\s>#*_`•-]*"
_FIELD = re.compile(
    rf"{_DECORATION}(?:(?P<paper>paper(?:[ _-]?(?:code|id))?|code)"
    r"|(?P<student>student(?:[ _-]?(?:id|number|no\.?))?|id)|(?P<name>(?:student |full )?name))"
    r"[*_`]*\s*[:：=\t][*_`]*(?P<value>.*)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    rf"{_DECORATION}(?:(?:question|problem|part|answer|q)\s*)?\(?(?P<number>[0-9]{{1,2}})"
    r"(?:[ .-]?\(?(?P<letter>[a-z]))?(?![a-z0-9])\)?[*_`]{0,2}"
    r"(?:\s*(?P<colon>[:：])(?:[*_]{1,2}(?=\s|$))?|(?<=\))|\s*[.=](?=\s|$)|\s+[-–](?=\s)|(?=\s|$))",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    rf"\s*(?:```\w*|~~~\w*|[-=_*]{{3,}})\s*|{_DECORATION}(?:problem|question)\s+[0-9]+[*_:.\s]*",
    re.IGNORECASE,
)
_LONGEST_LABEL_LINE = 200  # only the start of a line can hold a label


@dataclass(frozen=True)
class Answer:
    text: str
    line: int = 0  # of its label


@dataclass
class Answers:
    found: dict[str, Answer] = field(default_factory=dict)
    repeated: dict[str, list[Answer]] = field(default_factory=dict)  # given twice, differently
    unknown: dict[str, Answer] = field(default_factory=dict)  # labels that the paper lacks

    def add(self, label: str, answer: Answer, labels: Collection[str]) -> None:
        earlier = self.found.get(label)
        if label not in labels:
            if answer.text:
                self.unknown[label] = answer
        elif earlier is None or not earlier.text:
            self.found[label] = answer
        elif answer.text and answer.text != earlier.text:
            self.repeated.setdefault(label, [earlier]).append(answer)


class Sheet:
    """`fields` holds every different value given for paper, student and name."""

    def __init__(self, text: str) -> None:
        self.fields: dict[str, list[str]] = {"paper": [], "student": [], "name": []}
        self._lines: list[tuple[int, str]] = []
        for number, line in enumerate(text.split("\n"), 1):
            if found := _FIELD.fullmatch(line[:_LONGEST_LABEL_LINE]):
                values = self.fields[next(name for name in self.fields if found[name])]
                value = found["value"].split(" #")[0].strip(" \t*_`\"'\u00a0\u200b")
                if value and value not in values:
                    values.append(value)
            else:
                self._lines.append((number, line))

    def answers(self, labels: Collection[str]) -> Answers:
        """An answer runs from its label to the next. `labels` are the paper's own."""
        starts = self._starts(labels)
        answers = Answers()
        ends = [*list(starts)[1:], len(self._lines)]
        for (index, (label, offset)), end in zip(starts.items(), ends, strict=False):
            number, first = self._lines[index]
            rest = [
                line
                for _, line in self._lines[index + 1 : end]
                if not _FURNITURE.fullmatch(line[:200])
            ]
            lines = [first[offset:], *rest]
            # Comments are dropped unless they are all there is, so nothing typed becomes a blank.
            kept = "\n".join(line for line in lines if not line.lstrip().startswith("#")).strip()
            answers.add(label, Answer(kept or "\n".join(lines).strip(), number), labels)
        return answers

    def _starts(self, labels: Collection[str]) -> dict[int, tuple[str, int]]:
        """`1a:` is always a label. `1a)`, `1a` or `1:` is one only where nothing clearer is."""
        part_counts = Counter(label[:-1] for label in labels)
        candidates = {}
        for index, (_, line) in enumerate(self._lines):
            if found := _LABEL.match(line[:_LONGEST_LABEL_LINE]):
                number = str(int(found["number"]))
                is_punctuated = found[0].rstrip("*_`")[-1] in ":：)."
                if found["letter"] or is_punctuated:
                    letter = (found["letter"] or "a" * (part_counts[number] == 1)).lower()
                    candidates[index] = (number + letter, found)
        clear = {
            label for label, found in candidates.values() if found["colon"] and found["letter"]
        }
        clear_problems = {label[:-1] for label in clear}
        starts = {}
        for index, (label, found) in candidates.items():
            if found["letter"] and not found["colon"]:
                is_closed = found[0].rstrip("*_`").endswith(")") and not clear
                is_label = label not in clear and (label in labels or is_closed)
            elif not found["letter"]:
                is_new = found["number"].lstrip("0") not in clear_problems
                is_label = is_new and (label in labels or bool(found["colon"]))
            else:
                is_label = True
            if is_label:
                starts[index] = (label, found.end())
        return starts
