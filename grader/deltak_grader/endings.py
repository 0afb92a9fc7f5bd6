"""The last line is the answer, unless it is about something else: a check, or another class."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deltak_grader.follow_through import Marked
from deltak_grader.key import Kind
from deltak_grader.kinds.base import Rules
from deltak_grader.kinds.sets import SetRules
from deltak_grader.reading.lines import Line, labelled
from deltak_grader.reading.script import Reading, Script
from deltak_grader.verdicts import Mark, Rule, Verdict

_MOST_PASSED_OVER = 4
_WITHOUT_ONE_LAST_LINE = (Kind.CHOICE, Kind.SCORES)
# A remark, a line in brackets, or a student's id as a signature.
_ASIDE = re.compile(
    r"\s*+(?:(?:note|check|where|using|with|nb|at|when|if)\b|[(\[][^=≈]*+[=≈].*[)\]]\s*$|[0-9]{4,}+\s*$)",
    re.I,
)
_SUM_OF_NUMBERS = re.compile(
    r"(?=[\s0-9.]*+[^=≈][^=≈]*+[=≈])(?:[^a-zA-Z\u0370-\u03ff]|l[no]g?|sqrt|exp|frac|cdot)*+"
)
_LAST_LINK = re.compile(r"(?:≈|\\approx|=)[^=≈<>\n]*+$")
_ROUGHLY_WHOLE = re.compile(r"[\s&]*+(?:≈|\\approx)\s*+-?[0-9]++\s*+")
_SUBJECT = re.compile(r"[^=≈]*?[^\W\d][^=≈]*+(?=[=≈])")


class _Passage(NamedTuple):
    """A line, with those that continue it."""

    number: int
    end: int
    name: str  # before its "=", unless that is a side of an equation
    is_aside: bool


class Ending:
    def __init__(self, rules: Rules, answer: str, script: Script, reading: Reading) -> None:
        self.rules, self.answer, self.script, self.reading = rules, answer, script, reading

    def settled(self, marked: Marked, mark_again: Callable[[str], Marked]) -> Marked:
        """`marked` rests on the last line. Where that may not be what was meant, staff decide."""
        if self.rules.key.kind in _WITHOUT_ONE_LAST_LINE:
            return marked
        if self.reading.broken_link:
            return self._after_broken_link(marked, mark_again)
        if len(self.script.lines) == 1 and not self._classes:
            return marked
        *before, last = self._passages
        if marked.mark.rule is Rule.WRONG_FORM and before:
            restated = mark_again(self.answer[: before[-1].end])
            return restated if restated.mark.credit == 1 else marked
        passed_over, asked = [last], self.rules.key.about
        for passage in reversed(before[-_MOST_PASSED_OVER:]):
            if marked.mark.credit < 1 and all(_is_apart(later, passage) for later in passed_over):
                alone = mark_again(self.answer[: passage.end])
                is_asked_for = class_in(passage.name, self._classes) == asked
                if is_asked_for and alone.mark.credit == 1 and self._are_siblings(passage, last):
                    return alone
                if alone.mark.credit > marked.mark.credit:
                    why = f"Either line {passage.number} or line {last.number} may be the answer"
                    return _for_staff(marked, why)
            passed_over.append(passage)
        if marked.mark.credit and (member := class_in(last.name, self._classes)) not in ("", asked):
            if asked or any(self._are_siblings(one, last) for one in before):
                return _for_staff(
                    marked, f"This is about class {member}, which may not be the one asked about"
                )
        return marked

    def _after_broken_link(self, marked: Marked, mark_again: Callable[[str], Marked]) -> Marked:
        """A slip in the last link costs what it would on a line of its own."""
        found = _LAST_LINK.search(self.script.text.rstrip())
        if not found or mark_again(self.answer[: found.start()]).mark.rule is not Rule.EXACT:
            return marked
        if _ROUGHLY_WHOLE.fullmatch(found[0]):
            return _for_staff(marked, "This ends in a whole number that is not exact")
        apart = mark_again(f"{self.answer[: found.start()]}\n{self.answer[found.start() :]}")
        if apart.mark.verdict is not Verdict.PARTIAL:
            return marked
        mark = replace(marked.mark, verdict=Verdict.PARTIAL, credit=apart.mark.credit)
        return Marked(replace(mark, rule=Rule.SOUND_WORKING))

    @cached_property
    def _passages(self) -> list[_Passage]:
        passages: list[_Passage] = []
        for line in self.script.lines:
            if not (line.continues and passages):
                own = _Passage(line.number, line.end, self._name(line), self._is_aside(line))
            elif _ROUGHLY_WHOLE.fullmatch(self.script.text, passages[-1].end, line.end):
                own = _Passage(line.number, line.end, "", is_aside=True)
            else:
                own = passages.pop()._replace(end=line.end)
            passages.append(own)
        return passages

    def _name(self, line: Line) -> str:
        named = labelled(self.script.text, line)
        if isinstance(self.rules, SetRules):
            name = "" if not named.label or self.script.reads_label(named) else named.label
        else:
            found = None if self._is_worked_out(line) else _SUBJECT.match(self.script.source(line))
            name = found[0] if found else named.label
        return re.sub(r"[\s_{}\\]", "", name)

    def _is_worked_out(self, line: Line) -> bool:
        return bool(_SUM_OF_NUMBERS.fullmatch(self.script.source(line)))

    def _is_aside(self, line: Line) -> bool:
        typed = self.script.text[: line.end].rpartition("\n")[2]  # with the words that lead in
        if (ending := _LAST_LINK.search(typed)) and _ROUGHLY_WHOLE.fullmatch(ending[0]):
            return True
        return self._is_worked_out(line) or any(
            map(_ASIDE.match, (typed, self.script.source(line)))
        )

    @cached_property
    def _classes(self) -> list[str]:
        """Those that the name of a number or a vector may tell apart."""
        has_one_value = self.rules.key.kind in (Kind.NUMBER, Kind.MATRIX, Kind.EXPRESSION)
        return self.rules.setting.class_names if has_one_value else []

    def _are_siblings(self, first: _Passage, second: _Passage) -> bool:
        """One quantity of two classes, such as π_A and π_B."""
        ours, theirs = class_in(first.name, self._classes), class_in(second.name, self._classes)
        if not ours or not theirs or ours == theirs:
            return False
        return _mention(ours).sub("", first.name) == _mention(theirs).sub("", second.name)


def class_in(text: str, classes: Sequence[str]) -> str:
    """The one class that such a text as μ_A or P(A|x) is about, or else nothing."""
    found = [name for name in classes if _mention(name).search(text)]
    return found[0] if len(found) == 1 else ""


def _mention(name: str) -> re.Pattern[str]:
    """A capital may follow its symbol directly, as in muA. A digit may not, as x1 shows."""
    before = r"(?<![A-Z0-9])" if name[0].isupper() else r"(?<![a-zA-Z0-9])"
    return re.compile(rf"{before}{re.escape(name)}(?![a-zA-Z0-9])")


def _is_apart(later: _Passage, earlier: _Passage) -> bool:
    """Whether the later one is no further step with the same quantity."""
    return later.is_aside or later.name not in ("", earlier.name)


def _for_staff(marked: Marked, why: str) -> Marked:
    text = f"{why}, so staff will mark it."
    return Marked(Mark(Verdict.REVIEW, text, marked.mark.read_as, rule=Rule.TWO_ANSWERS))
