"""Mark one answer: read it, compare it, and explain the result."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from deltak_core.algebra.limits import budget
from deltak_core.algebra.statements import Comparison
from deltak_core.algebra.values import Value
from deltak_core.errors import InputError, LimitError, MathError, UndecidedError
from deltak_core.problem.setting import Scope, Setting
from deltak_grader.diagnosis import Diagnoser, in_words
from deltak_grader.follow_through import is_substantial, keeps_work
from deltak_grader.key import NO_SETTING, Key, Kind
from deltak_grader.kinds.base import Match, Remark
from deltak_grader.kinds.registry import rules_for
from deltak_grader.kinds.sets import SetRules
from deltak_grader.reading.script import Reading, Script
from deltak_grader.rounding import USUAL
from deltak_grader.verdicts import Credit, Mark, Verdict
from deltak_grader.working.audit import Audit, audit

T = TypeVar("T")
DEFAULT_CREDIT = Credit()
_LONGEST_READ_BACK = 2_000
_DIAGNOSIS_STEPS = 200_000  # it compares one answer with about a hundred


@dataclass(frozen=True)
class Marked:
    mark: Mark
    carried: Value | None = None  # what later parts may follow through, if not the key


class Marker:
    """Marks answers to one key. Making it refuses a key that cannot be read."""

    def __init__(
        self, key: Key, setting: Setting = NO_SETTING, credit: Credit = DEFAULT_CREDIT
    ) -> None:
        self.key, self.setting, self.credit = key, setting, credit
        self.rules = rules_for(key, setting)
        try:
            with budget():
                self.right = self.rules.read_key()
        except (MathError, UndecidedError) as error:
            raise InputError(f'The key "{key.expected[:80]}" cannot be read. {error}') from None
        self.diagnoser = Diagnoser(self.rules, self.right)

    def mark(self, answer: str) -> Mark:
        return self.marked(answer, {}).mark

    def marked(self, answer: str, earlier: Mapping[str, Value]) -> Marked:
        """`earlier` holds the student's own answers to named parts, where they were not the key."""
        if is_blank(answer):
            return Marked(Mark(Verdict.BLANK, "No answer was given.", rule="blank"))
        if self.key.kind is Kind.TEXT:
            return Marked(Mark(Verdict.REVIEW, "Staff mark this part.", rule="rubric"))
        try:
            return self._read_and_decide(answer.strip("\r\n").replace("\r\n", "\n"), earlier)
        except Exception as error:  # a fault of ours must cost nobody a mark, nor stop a run
            message = (
                f"The grader failed on this answer ({type(error).__name__}), so staff will mark it."
            )
            return Marked(Mark(Verdict.REVIEW, message, rule="fault"))

    def _read_and_decide(self, answer: str, earlier: Mapping[str, Value]) -> Marked:
        read_as = ""
        try:
            with budget():
                try:
                    script = self.rules.script(answer)
                    reading = self.rules.read(script, self.right.value)
                except MathError as error:
                    return Marked(_unreadable(answer, error))
            read_as = self.rules.read_back(reading)[:_LONGEST_READ_BACK]
            marked = _Marking(self, script, reading, earlier).decide()
            return replace(marked, mark=replace(marked.mark, read_as=read_as))
        except (UndecidedError, LimitError) as error:
            reason = "it takes too much work" if isinstance(error, LimitError) else error
            message = f"This could not be decided, because {reason}. Staff will mark it."
            return Marked(Mark(Verdict.REVIEW, message, read_as, rule="undecided"))


def is_blank(answer: str) -> bool:
    return not answer.strip().strip("\u200b\ufeff").strip()


def _unreadable(answer: str, error: MathError) -> Mark:
    message = str(error)
    if error.position is not None:
        column = error.position - answer.rfind("\n", 0, error.position)
        line = answer.count("\n", 0, error.position) + 1
        place = f"Line {line}, column {column}" if "\n" in answer else f"At column {column}"
        message = f"{place}: {message}"
    return Mark(
        Verdict.UNREADABLE, message, rule="limit" if isinstance(error, LimitError) else "unreadable"
    )


def _at_best(work: Callable[[], T], fallback: T) -> T:
    """For what only adds words to a verdict."""
    with suppress(MathError, UndecidedError), budget():
        return work()
    return fallback


@dataclass
class _Marking:
    marker: Marker
    script: Script
    reading: Reading
    earlier: Mapping[str, Value]
    # Each way to earn credit: the share, the rule's name, and what to tell the student.
    grounds: list[tuple[Fraction, str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rules, self.credit = self.marker.rules, self.marker.credit
        self.expected = self.marker.right.value
        if self.reading.decimals and isinstance(self.expected, Comparison):
            # δ₁ − δ₂ has the scale at which a student rounds, which the printed key has lost.
            self.expected = self.marker.diagnoser.recomputed or self.expected

    def decide(self) -> Marked:
        with budget():
            match = self.rules.match(self.reading, self.expected)
        if self.reading.broken_link:
            work = self._audit(is_correct=False)
            message = f"Each link of a chain must hold, but {self.reading.broken_link}"
            mark = Mark(Verdict.INCORRECT, f"{message} {work.remark}".strip(), rule="broken chain")
            return Marked(replace(mark, first_wrong_line=work.first_wrong_line))
        if match.is_accepted:
            rule = "exact" if match is Match.SAME else "rounded"
            text = "Correct." if match is Match.SAME else "Correct, allowing for rounding."
            work = self._audit(is_correct=True)
            mark = self._accepted(Fraction(1), rule, f"{text} {work.remark}".strip())
            carried = self._carried() if match is Match.ROUNDED else None
            return Marked(replace(mark, first_wrong_line=work.first_wrong_line), carried)
        return self._not_the_key(match)

    def _accepted(self, credit: Fraction, rule: str, text: str) -> Mark:
        if not _at_best(lambda: self.rules.has_form(self.reading), False):
            assert isinstance(self.rules, SetRules)
            start = (
                "This is the right set of points"
                if credit == 1 and rule != "follow-through"
                else "This follows from your earlier answer"
            )
            text = f"{start}, but the question asks for it {self.rules.form}."
            credit, rule = credit * self.credit.wrong_form, "wrong form"
        return Mark(_verdict_for(credit), text, credit=credit, rule=rule)

    def _not_the_key(self, match: Match) -> Marked:
        credit = self.credit
        with budget(_DIAGNOSIS_STEPS):
            explanations = self.marker.diagnoser.diagnose(self.reading)
        mistakes = tuple(dict.fromkeys(m.value for one in explanations for m in one))
        is_genuine = bool(explanations) or match > Match.DIFFERENT
        carried = self._carried()
        if carried is not None and not is_genuine and not is_substantial(carried, self.expected):
            carried = None
        work = self._audit(is_correct=False)
        remark = Remark("")
        if self._follows_through():
            text = "This follows from your earlier answer, so that slip costs nothing more."
            mark = self._accepted(credit.follow_through, "follow-through", text)
            self.grounds.append((mark.credit, mark.rule, mark.feedback))
        elif explanations:
            share = credit.mistake if len(explanations[0]) == 1 else credit.two_mistakes
            # Every wrong option is some mistake's, so a guess must not earn that credit.
            share *= self.marker.key.kind is not Kind.CHOICE
            self.grounds.append((share, "known mistake", in_words(explanations)))
        if match is Match.INCOMPLETE:
            text = "This is right as far as it goes, but a solution or a branch is missing."
            self.grounds.append((credit.incomplete, "incomplete", text))
        elif match is Match.CLOSE and not explanations:
            text = "Close, but not accurate enough. Keep four significant figures until the end."
            self.grounds.append((credit.close, "close", text))
        if not self.grounds:
            remark = _at_best(self._explanation, remark)
            self.grounds.append((Fraction(0), "different", f"Not correct. {remark.text}".strip()))
        text = " ".join([*(text for _, _, text in self.grounds), work.remark]).strip()
        if work.earns_credit:
            self.grounds.append((credit.working, "sound working", ""))
        share, rule, _ = max(self.grounds, key=lambda ground: ground[0])
        first_wrong = work.first_wrong_line
        if rule == "follow-through":
            text, mistakes, first_wrong = self.grounds[0][2], (), None
        mark = Mark(
            _verdict_for(share), text, "", share, rule, mistakes, first_wrong, remark.witness
        )
        return Marked(mark, carried)

    def _explanation(self) -> Remark:
        if self.marker.key.exact and self.reading.decimals:
            if self.rules.is_near(self.reading, self.expected, USUAL):
                return Remark("This part asks for an exact answer, not a rounded one.")
        return self.rules.explain(self.reading, self.expected)

    def _audit(self, *, is_correct: bool) -> Audit:
        arguments = (self.rules, self.script, self.reading, self.marker.right)
        return _at_best(lambda: audit(*arguments, is_correct=is_correct), Audit())

    def _carried(self) -> Value | None:
        if not isinstance(self.rules, SetRules):
            value = self.reading.value
            return value[0] if isinstance(value, tuple) and len(value) == 1 else value
        rules = self.rules
        polynomial = _at_best(lambda: rules.locus_of(self.reading), None)
        return Comparison(polynomial, ">" if rules.is_region else "=") if polynomial else None

    def _follows_through(self) -> bool:
        recipe = self.marker.key.recipe
        if not self.earlier or not recipe or self.marker.key.kind is Kind.FORMULA:
            return False
        scope = Scope(self.marker.setting, replaced=self.earlier)
        try:
            with budget():
                own_key = scope.evaluate(recipe)
                if not scope.used & self.earlier.keys() or not keeps_work(own_key, self.expected):
                    return False
                return self.rules.match(self.reading, own_key).is_accepted
        except InputError:
            return False  # the earlier answer leads nowhere


def _verdict_for(credit: Fraction) -> Verdict:
    if credit >= 1:
        return Verdict.CORRECT
    return Verdict.PARTIAL if credit else Verdict.INCORRECT
