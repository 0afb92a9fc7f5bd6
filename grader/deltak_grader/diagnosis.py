"""Name the mistake behind a wrong answer, by working out where each known mistake leads."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deltak_core.algebra.limits import budget
from deltak_core.algebra.statements import comparisons
from deltak_core.algebra.syntax import Text
from deltak_core.algebra.values import STATEMENTS, Value
from deltak_core.discriminant.mistakes import COMMON, RARE, Mistake
from deltak_core.errors import InputError, UndecidedError
from deltak_grader.key import Kind
from deltak_grader.kinds.base import Rules
from deltak_grader.reading.script import Reading


class Slip(NamedTuple):
    mistakes: tuple[Mistake, ...]
    value: Value


class Diagnoser:
    def __init__(self, rules: Rules, right: Reading) -> None:
        self.rules, self.right = rules, right

    def diagnose(self, reading: Reading) -> list[tuple[Mistake, ...]]:
        """The simplest explanations: a common mistake, else a rarer one, else two together."""
        for option in self.rules.key.options:
            if option.mistakes and reading.value == (option.id,):
                return [(Mistake(mistake),) for mistake in option.mistakes]
        if self.rules.key.kind is Kind.CHOICE:
            # With so few options, an answer points to a mistake only if no other leads there too.
            found = [s.mistakes for s in self.common if self.rules.is_same(reading, s.value)]
            return found if len(found) == 1 else []
        for tier in ("common", "rare", "pairs"):
            slips: list[Slip] = getattr(self, tier)
            if found := [s.mistakes for s in slips if self.rules.resembles(reading, s.value)]:
                return found
        return []

    @cached_property
    def common(self) -> list[Slip]:
        return self._slips((mistake,) for mistake in COMMON)

    @cached_property
    def rare(self) -> list[Slip]:
        return self._slips((mistake,) for mistake in RARE)

    @cached_property
    def pairs(self) -> list[Slip]:
        kind = self.rules.key.kind
        # Among a hundred numbers some would match any guess, so numbers get the common pairs only.
        singles = self.common if kind is Kind.NUMBER else self.common + self.rare
        mistakes = [slip.mistakes[0] for slip in singles]
        pairs = (p for p in combinations(mistakes, 2) if p[0] in COMMON and p[0].step != p[1].step)
        return self._slips(sorted(pairs, key=lambda pair: pair[1] not in COMMON))

    def leads_to(self, *mistakes: Mistake) -> Value | None:
        """The answer of a student who makes these mistakes, if they leave one."""
        try:
            with budget():
                return self.rules.value_under(frozenset(mistakes))
        except (InputError, UndecidedError):
            return None

    @cached_property
    def recomputed(self) -> Value | None:
        """The recipe's value. A frozen key outranks it, should a later version find another."""
        value = self.leads_to() if self.rules.key.recipe else None
        return value if value is not None and self._is_right(value) else None

    def _is_right(self, value: Value) -> bool:
        try:
            with budget():
                return self.rules.is_same(Reading(value, Text("")), self.right.value)
        except (InputError, UndecidedError):
            return False

    def _slips(self, candidates: Iterable[tuple[Mistake, ...]]) -> list[Slip]:
        if self.recomputed is None:
            return []
        found = ((mistakes, self.leads_to(*mistakes)) for mistakes in candidates)
        return [
            Slip(mistakes, value)
            for mistakes, value in found
            if value is not None and value != self.recomputed
            if not _is_degenerate(value) and not self._is_right(value)
        ]


def _is_degenerate(value: Value) -> bool:
    """0 = 0 shows no work, whatever mistake leads to it."""
    return isinstance(value, STATEMENTS) and all(
        c.difference.is_constant for c in comparisons(value)
    )


def in_words(explanations: list[tuple[Mistake, ...]]) -> str:
    first, *others = (", and ".join(m.explanation for m in one) for one in explanations[:3])
    alternatives = "".join(f" You would get the same if you {other}." for other in others)
    return f"It looks as if you {first}.{alternatives}"
