"""A choice of options, by letter or by text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from deltak_core.algebra.expr import Expr
from deltak_core.algebra.reading.characters import simplified
from deltak_core.algebra.syntax import Name, Node, Text
from deltak_core.algebra.values import Value
from deltak_core.errors import MathError
from deltak_core.words import listed
from deltak_grader.key import Option
from deltak_grader.kinds.base import Remark, Rules
from deltak_grader.reading.script import Reading, Script
from deltak_grader.reading.words import OPENERS, STEP_WORDS, objection, words_in
from deltak_grader.rounding.tolerance import Tolerance

_SEPARATOR = re.compile(r"[,;/&+]|\band\b|\bor\b")
# In "a b" and "a and c", "a" is a label and no article.
_FILLER = re.compile(
    r"^(?:(?:it is|it's|an|a(?! (?:\w|and|or)\b)|the|class|model|option|choice|towards?"
    r"|(?:it|x_?[0₀]?|point) (?:is assigned to|is classified as|belongs to|goes to)) )+",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\(?(?P<label>[a-z]|[0-9]+)(?:(?:[.):]+| - ) ?(?P<text>.*))?")
_REASON = re.compile(r"\b(?:because|since|as)\b", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(r"\b(?:but|or|wait|edit|actually|otherwise|else)\b|\?", re.IGNORECASE)
_CLOSING = re.compile(r"[,;.:(#]|\s[-–]\s|\b(?:because|since|as)\b")
_SHORT_FOR = {
    **dict.fromkeys("y ja oui sí si sì sim tak".split(), "yes"),
    **dict.fromkeys("n nein nee nei nej non não nie".split(), "no"),
    "t": "true",
    "f": "false",
}
_OF_A_CLASS = re.compile(r"\s*+(?:class|towards?|.*\b(?:to|as))\b", re.IGNORECASE)
_LONGEST_CHOICE = 1_000


def labels(options: Sequence[Option]) -> list[str]:
    """Letters, unless an option is itself a letter, as classes A and B are."""
    texts = [_normal(option.text) for option in options]
    if not any(len(text) == 1 and text.isalpha() for text in texts):
        return list(ascii_lowercase[: len(options)])
    is_short = all(len(option.text.strip("$")) == 1 for option in options)
    return ["" if is_short else str(place + 1) for place in range(len(options))]


def typed_labels(options: Sequence[Option]) -> list[str]:
    """What to type for each: its label, or its text where that is one character."""
    pairs = zip(labels(options), options, strict=True)
    return [label or option.text.strip("$") for label, option in pairs]


def as_printed(options: Sequence[Option], picks: Sequence[str]) -> str:
    """Never by id, since an author's name for an option may tell whether it is right."""
    return "; ".join(
        f"({label}) {option.text}" if label else option.text
        for option, label in zip(options, labels(options), strict=True)
        if option.id in picks
    )


def chosen(value: Value) -> tuple[str, ...]:
    if isinstance(value, Expr) and value.integer is not None:
        return (str(value.integer),)
    if not isinstance(value, str | tuple):
        raise MathError(
            "The answer to a choice is an option in quotation marks, or a list of them."
        )
    return tuple(sorted({value} if isinstance(value, str) else set(value)))


def _normal(text: str) -> str:
    return _tidied(text).casefold()


@lru_cache(maxsize=512)
def _tidied(text: str) -> str:
    words = " ".join(re.sub(r"[*\"{}]", " ", simplified(text)).split()).rstrip(".!")
    bare = re.sub(r"(?<=[a-zA-Z])-(?=[a-zA-Z]{2})", " ", _FILLER.sub("", words))
    return bare[1:-1].strip() if re.fullmatch(r"[(\[] ?\w+ ?[)\]]", bare) else bare


class ChoiceRules(Rules):
    has_prose = is_one_line = False

    def read(self, script: Script, expected: Value | None) -> Reading:
        *above, whole = script.text.rstrip().split("\n")
        picks, closing = self._picks_among_words(whole, ""), whole
        # A closing sentence may follow on a line of its own.
        while not picks and above and len(closing) < _LONGEST_CHOICE:
            picks = self._picks_among_words(whole := above.pop(), closing)
            closing = f"{whole} {closing}"
        if not picks:
            raise MathError(self._guidance(), script.lines[-1].start)
        count = 1
        if expected is not None and len(chosen(expected)) > 1:  # a list, an option to a line
            for line in filter(str.strip, reversed(above)):
                if not (more := self._picks(line.rstrip(" ,;"))):
                    break
                picks, count = more + picks, count + 1
        return Reading(tuple(sorted(set(picks))), Text(whole), lines=count)

    def read_back(self, reading: Reading) -> str:
        picks = chosen(reading.value)
        return as_printed(self.key.options, picks) if self.key.options else ", ".join(picks)

    def _picks_among_words(self, line: str, below: str) -> list[str]:
        """The whole line comes first, since an option's text may hold words such as "so"."""
        if len(line) > _LONGEST_CHOICE:
            return []
        words = re.finditer(r"[^\W\d]+\b[,:]*|:|[-=]>|[⇒→∴]|\\(?:[rR]ightarrow|implies)", line)
        starts = [
            0,
            *(
                w.end()
                for w in words
                if w[0].lower().rstrip(",") in OPENERS
                or (not w[0][-1].isalpha() and w[0][-1] != ",")
            ),
        ]
        ends = [len(line), *reversed([found.start() for found in _CLOSING.finditer(line)])]
        for start, end in product(starts[:1] + starts[1:][-3:], ends[:1] + ends[1:][-3:]):
            picks = self._picks(line[start:end]) if start < end else []
            if picks and self._say_nothing(line[:start], f"{line[end:]} {below}", picks):
                return picks
        return []

    def _say_nothing(self, lead_in: str, closing: str, picks: list[str]) -> bool:
        """Whether these words neither take the choice back nor name another option."""
        options = self.key.options
        reason = _REASON.search(closing) if len(options) == 2 else None
        # A reason may hold mathematics, and "No, they are not" denies nothing.
        plain = closing[: reason.start()] if reason else closing
        is_no = [_normal(one.text) for one in options if one.id in picks] == ["no"]
        if objection(lead_in) or objection(closing, is_own_sentence=bool(reason) or is_no):
            return False
        if _SECOND_THOUGHT.search(closing) or re.search(r"[0-9=<>]|\b(?:and|also|too)\b", plain):
            return False
        concludes = STEP_WORDS.intersection(words_in(lead_in)) - {"is", "this", "that", "we"}
        said = " ".join(
            re.findall(r"\w+", closing if concludes or "⇒" in lead_in else f"{lead_in} {closing}")
        )
        said = re.sub(r"\ba (?=[a-z]{3})|^A (?=[a-z]{4})", "", said).casefold()
        pairs = zip(options, typed_labels(options), strict=True)
        others = (
            _normal(n) for one, label in pairs if one.id not in picks for n in (label, one.text)
        )
        return not any(f" {name} " in f" {said} " for name in others) and (
            bool(options) or not said
        )

    def _picks(self, typed: str) -> list[str]:
        typed = " ".join(typed.split())
        if len(typed) > _LONGEST_CHOICE:
            return []
        if self.key.options:
            if pick := self._pick(typed):
                return [pick]
            found = _LETTERED.fullmatch(_normal(typed))
            if found and len(found["text"] or "") > 3 and self._spelled(found["text"]):
                return []  # the label of one option, and the text of another
        ways = [_SEPARATOR.split(typed.casefold()), typed.split()]
        if typed.isalpha() and list(typed.lower()) == sorted(set(typed.lower())):
            ways.append(list(typed))  # "ac", but not "bad"
        for pieces in ways:
            picks = [self._pick(piece) for piece in pieces if piece.strip()]
            if picks and all(picks):
                return [pick for pick in picks if pick]
        return []

    def _pick(self, typed: str) -> str | None:
        options, text = self.key.options, _normal(typed)
        if not options:
            return text or None
        if (word := _SHORT_FOR.get(text)) and text not in labels(options):
            return self._spelled(typed) or self._spelled(word)
        # "Towards B" is about a class, whatever option (b) is.
        is_class = len(text) == 1 and _OF_A_CLASS.match(typed)
        found = None if is_class else _LETTERED.fullmatch(text)
        for option, label in zip(options, labels(options), strict=True):
            if found and found["label"] == label:
                if not found["text"] or self._spelled(found["text"]) == option.id:
                    return option.id
        return self._spelled(typed)

    def _spelled(self, typed: str) -> str | None:
        """The one option with this text. Letter case counts only if it must, as in σ and Σ."""
        for spelling in (_normal, _tidied):
            text = spelling(typed)
            ids = [option.id for option in self.key.options if text == spelling(option.text)]
            if len(ids) == 1:
                return ids[0]
        # An id counts only as a short name: where the option's own words hold it, and no other's.
        word = re.compile(rf"(?<![\w\\]){re.escape(_normal(typed))}(?!\w)")
        holders = [option.id for option in self.key.options if word.search(_normal(option.text))]
        return holders[0] if list(map(_normal, holders)) == [_normal(typed)] else None

    def _guidance(self) -> str:
        choices = listed(typed_labels(self.key.options), "or")
        return f"This is not one of the options. Answer {choices}."

    def written(self, value: Value, logs: Sequence[Expr] = ()) -> Node:
        ids = [option.id for option in self.key.options]
        if unknown := [pick for pick in chosen(value) if pick not in ids]:
            mend = (
                f"is not among the options: {listed(ids)}" if ids else 'needs "options". Add them'
            )
            raise MathError(f'The answer "{unknown[0]}" {mend}.')
        # An option that is its own id, such as "yes", says more than its letter.
        spellings = (
            option.id if option.id == option.text and self._pick(option.id) == option.id else label
            for option, label in zip(self.key.options, typed_labels(self.key.options), strict=True)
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
