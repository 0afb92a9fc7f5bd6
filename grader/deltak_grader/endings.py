"""The last line is the answer, unless it is about something else: a check, or another class."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deltak_grader.follow_through import Marked
from deltak_grader.key import Kind
from deltak_grader.kinds.base import Rules
from deltak_grader.kinds.sets import SetRules
from deltak_grader.reading.lines import LETTER, Line, is_label, labelled, leading_links
from deltak_grader.reading.script import Reading, Script
from deltak_grader.reading.subjects import (
    are_siblings,
    bare,
    class_in,
    contrast_in,
    with_classes_named,
)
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


class _Passage(NamedTuple):
    """A line, with those that continue it."""

    number: int
    start: int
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
        if self._is_turned_round(last):
            first, second = self.rules.key.contrast
            return _for_staff(marked, f"This puts {second} before {first}, unlike the question")
        if marked.mark.rule is Rule.WRONG_FORM and before:
            restated = mark_again(self.answer[: before[-1].end])
            return restated if restated.mark.credit == 1 else marked
        passed_over, asked = [last], self.rules.key.about
        for passage in reversed(before[-_MOST_PASSED_OVER:]):
            if marked.mark.credit < 1 and all(_is_apart(later, passage) for later in passed_over):
                alone = mark_again(self.answer[: passage.end])
                is_asked_for = class_in(self._subject(passage), self._classes) == asked
                if is_asked_for and alone.mark.credit == 1 and self._are_siblings(passage, last):
                    return alone
                if alone.mark.credit > marked.mark.credit:
                    why = f"Either line {passage.number} or line {last.number} may be the answer"
                    return _for_staff(marked, why)
            passed_over.append(passage)
        if marked.mark.credit and (member := self._other_class(last, before)):
            why = f"This is about class {member}, which may not be what was asked for"
            return _for_staff(marked, why)
        return marked

    def _other_class(self, last: _Passage, before: list[_Passage]) -> str:
        """The class that the last line is about, if the question may mean something else."""
        key, member = self.rules.key, class_in(self._subject(last), self._classes)
        if member in ("", key.about):
            return ""
        has_rival = any(self._are_siblings(one, last) for one in before)
        return member if key.about or key.contrast or has_rival else ""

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
                own = _Passage(
                    line.number, line.start, line.end, self._name(line), self._is_aside(line)
                )
            elif _ROUGHLY_WHOLE.fullmatch(self.script.text, passages[-1].end, line.end):
                own = _Passage(line.number, line.start, line.end, "", is_aside=True)
            else:
                own = passages.pop()._replace(end=line.end)
            passages.append(own)
        return passages

    def _name(self, line: Line) -> str:
        named = labelled(self.script.text, line)
        if isinstance(self.rules, SetRules):
            name = "" if not named.label or self.script.reads_label(named) else named.label
        else:
            links = [] if self._is_worked_out(line) else leading_links(self.script.source(line))
            name = links[0] if links and LETTER.search(links[0]) else named.label
        return bare(name)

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

    def _links(self, passage: _Passage) -> list[str]:
        return leading_links(self.script.text[passage.start : passage.end])

    def _subject(self, passage: _Passage) -> str:
        """The first name in its chain that has a class in it."""
        if not self._classes:
            return ""
        label = labelled(self.script.text, Line(passage.number, passage.start, passage.end)).label
        links = self._links(passage)
        names = [label, *links[:1], *filter(is_label, links[1:])]
        if self.reading.lines == 1:  # otherwise μ_1 and μ_2 are a vector's entries
            names = [with_classes_named(name, self._classes) for name in names]
        return next((name for name in names if class_in(name, self._classes)), "")

    def _are_siblings(self, first: _Passage, second: _Passage) -> bool:
        return are_siblings(self._subject(first), self._subject(second), self._classes)

    def _is_turned_round(self, passage: _Passage) -> bool:
        """δ_B − δ_A for δ_A − δ_B: either the name or the sign is a slip."""
        if not (asked := self.rules.key.contrast):
            return False
        found = (contrast_in(link, self._classes) for link in self._links(passage))
        return next(filter(None, found), ()) == asked[::-1]


def _is_apart(later: _Passage, earlier: _Passage) -> bool:
    """Whether the later one is no further step with the same quantity."""
    return later.is_aside or later.name not in ("", earlier.name)


def _for_staff(marked: Marked, why: str) -> Marked:
    text = f"{why}, so staff will mark it."
    return Marked(Mark(Verdict.REVIEW, text, marked.mark.read_as, rule=Rule.TWO_ANSWERS))
