"""A choice of options, by letter or by text."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from deltak_core.algebra.expr import Expr
from deltak_core.algebra.syntax import Name, Node, Text
from deltak_core.algebra.values import Value
from deltak_core.errors import MathError
from deltak_core.words import listed
from deltak_grader.key import Option
from deltak_grader.kinds.base import Remark, Rules
from deltak_grader.reading.script import Reading, Script
from deltak_grader.rounding import Tolerance

_SEPARATOR = re.compile(r"\s*(?:[,;/&+]|\band\b|\bor\b)\s*")
_FILLER = re.compile(r"^(?:(?:it is|it's|an?|the|class|option|choice|towards?)\s+)+(?=\S)")
_LETTERED = re.compile(r"\(?(?P<label>[a-z]|[0-9]+)(?:[.):]+\s*(?P<text>.*))?")


def labels(options: Sequence[Option]) -> list[str]:
    """Letters, unless an option is itself a letter, as classes A and B are."""
    texts = [_normal(option.text) for option in options]
    if not any(len(text) == 1 and text.isalpha() for text in texts):
        return list(ascii_lowercase[: len(options)])
    is_short = all(len(option.text.strip("$")) == 1 for option in options)
    return ["" if is_short else str(place + 1) for place in range(len(options))]


def chosen(value: Value) -> tuple[str, ...]:
    if isinstance(value, Expr) and value.integer is not None:
        return (str(value.integer),)
    if not isinstance(value, str | tuple):
        raise MathError(
            "The answer to a choice is an option in quotation marks, or a list of them."
        )
    return tuple(sorted({value} if isinstance(value, str) else set(value)))


def _normal(text: str) -> str:
    words = " ".join(re.sub(r"[$*`\"{}]", " ", text).casefold().split()).rstrip(".!")
    bare = _FILLER.sub("", words).replace("-", " ")
    return bare[1:-1] if re.fullmatch(r"[(\[]\w+[)\]]", bare) else bare


class ChoiceRules(Rules):
    def read(self, script: Script, expected: Value | None) -> Reading:
        last = script.lines[-1]
        # The whole typed line comes first, since an option's text may hold words such as "so".
        whole = script.text.rstrip().rpartition("\n")[2]
        picks = self._picks(whole) or self._picks(script.source(last))
        if not picks:
            raise MathError(self._guidance(), last.start)
        count = 1
        if expected is not None and len(chosen(expected)) > 1:  # a list, an option to a line
            for line in reversed(script.lines[:-1]):
                if not (more := self._picks(script.source(line))):
                    break
                picks, count = more + picks, count + 1
        return Reading(tuple(sorted(set(picks))), Text(whole), lines=count)

    def read_back(self, reading: Reading) -> str:
        return ", ".join(chosen(reading.value))

    def _picks(self, typed: str) -> list[str]:
        if self.key.options and (pick := self._pick(typed)):
            return [pick]
        for pieces in (_SEPARATOR.split(typed.casefold().strip()), typed.split()):
            picks = [self._pick(piece) for piece in pieces if piece.strip()]
            if picks and all(picks):
                return [pick for pick in picks if pick]
        return []

    def _pick(self, typed: str) -> str | None:
        options, text = self.key.options, _normal(typed)
        if not options:
            return text or None
        found = _LETTERED.fullmatch(text)
        for option, label in zip(options, labels(options), strict=True):
            if found and found["label"] == label:
                agrees = not found["text"] or self._pick(found["text"]) == option.id
                return option.id if agrees else None
        spelled = (o.id for o in options if text in (_normal(o.id), _normal(o.text)))
        return next(spelled, None)

    def _guidance(self) -> str:
        options = self.key.options
        names = (label or option.id for option, label in zip(options, labels(options), strict=True))
        return f"This is not one of the options. Answer {listed(names, 'or')}."

    def written(self, value: Value, logs: Sequence[Expr] = ()) -> Node:
        ids = [option.id for option in self.key.options]
        if unknown := [pick for pick in chosen(value) if pick not in ids]:
            raise MathError(f'The answer "{unknown[0]}" is not among the options: {listed(ids)}.')
        # An id that reads as another option's label is written as its own label.
        spellings = (
            option.id if self._pick(option.id) == option.id else label
            for option, label in zip(self.key.options, labels(self.key.options), strict=True)
            if option.id in chosen(value)
        )
        return Name(", ".join(spellings))

    def is_same(self, reading: Reading, expected: Value) -> bool:
        return chosen(reading.value) == chosen(expected)

    def is_near(self, reading: Reading, expected: Value, tolerance: Tolerance) -> bool:
        return False

    def explain(self, reading: Reading, expected: Value) -> Remark:
        if len(chosen(reading.value)) > 1 == len(chosen(expected)):
            return Remark("Exactly one option is right.")
        return Remark("")
