"""The names that mean something in one piece of mathematics, and the ways each is spelled."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

GREEK = {
    letter: (str.title if letter.isupper() else str.lower)(unicodedata.name(letter).split()[-1])
    for letter in "αβγδεζηθκμνξπρστφχψωΓΔΘΠΣΦΩ"
} | {"λ": "lambda", "Λ": "Lambda"}  # Unicode spells it "lamda"
LETTER_OF = {name: letter for letter, name in GREEK.items()}

FUNCTIONS = {
    **{name: name for name in ("sqrt", "abs", "exp", "log", "log10", "Phi")},
    **{name: name for name in ("det", "inv", "transpose", "trace")},
    "ln": "log",
    "pnorm": "Phi",
    "tr": "trace",
}
# Not reserved: a problem's own name comes first, and without brackets most are only words.
YIELDING_FUNCTIONS = {
    **dict.fromkeys(("arctan", "atan", "arctg"), "arctan"),
    **dict.fromkeys(("sigmoid", "logistic", "plogis", "expit"), "sigmoid"),
    **dict.fromkeys(("choose", "comb", "binomial", "nchoosek", "ncr"), "choose"),
    "factorial": "factorial",
}
CONSTANTS = {"pi": "pi", "e": "e"}


def flat(name: str) -> str:
    """The spelling that `x1`, `x_1` and `x_{1}` share."""
    return name.replace("_", "")


@dataclass(frozen=True)
class Vocabulary:
    names: Mapping[str, str] = field(default_factory=dict)  # flat spelling to name
    functions: frozenset[str] = frozenset()  # beyond the standard ones; they need brackets
    variables: tuple[str, ...] = ()
    authoring: bool = False  # a template's expression: quoted text, and no decimal comma

    @staticmethod
    def of(variables: Iterable[str]) -> Vocabulary:
        """A part's variables, with x, y, z for x1, x2, x3 and the other way round."""
        ordered = tuple(variables)
        names = {flat(name): name for name in ordered}
        numbered = [f"x{i + 1}" for i in range(len(ordered))]
        lettered = list("xyz")[: len(ordered)]
        if list(names) == numbered and len(ordered) <= len(lettered):
            names.update(zip(lettered, ordered, strict=True))
        elif list(names) == lettered:
            names.update(zip(numbered, ordered, strict=True))
        return Vocabulary(names, variables=ordered)

    def including(self, names: Iterable[str], functions: Iterable[str] = ()) -> Vocabulary:
        return Vocabulary(
            {**self.names, **{flat(name): name for name in names}},
            self.functions.union(functions),
            self.variables,
            self.authoring,
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        own_functions = {flat(name): name for name in self.functions}
        return {**CONSTANTS, **FUNCTIONS, **own_functions, **self.names}

    @cached_property
    def _any_case(self) -> dict[str, str]:
        found: dict[str, set[str]] = {}
        for spelling, name in self._spellings.items():
            found.setdefault(spelling.lower(), set()).add(name)
        # Lower-case phi is the density, and E an expectation.
        unique = {lower: names.pop() for lower, names in found.items() if len(names) == 1}
        return {lower: name for lower, name in unique.items() if name not in ("Phi", "e")}

    @cached_property
    def longest(self) -> int:
        return max(map(len, self._spellings))

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset([*CONSTANTS, *self.names.values()])

    def find(self, spelling: str) -> str | None:
        found = self._spellings.get(spelling)
        return found if found or self.authoring else self._any_case.get(spelling.lower())
