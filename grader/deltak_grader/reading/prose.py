"""Part an answer's words from its mathematics. Every offset stays where it was."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from deltak_core.algebra.limits import spend
from deltak_core.algebra.reading.characters import blanked
from deltak_core.algebra.reading.connectives import DOUBTFUL
from deltak_core.algebra.reading.tokens import CONNECTIVES, KEYWORDS, phrase_end, tokenize
from deltak_core.algebra.reading.vocabulary import LETTER_OF, Vocabulary
from deltak_core.errors import MathError
from deltak_grader.reading.words import (
    COPULAS,
    HARMLESS,
    OPENERS,
    QUANTITIES,
    STEP_WORDS,
    words_in,
)

STEP = "⇒"  # stands where words stood, so that what is on either side is read apart
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])"
_PIECE = re.compile(
    rf"""(?P<known>(?i:i\.e\.?|e\.g\.?|q\.e\.d\.?|approx\.|ca\.|class\ [0-9]{{1,2}}\b(?![.,][0-9])
            | (?:step|part|question|problem|eq\.|equation)\ *+\(?[0-9]{{1,2}}[a-z]?
              (?=[:)]|\.(?![0-9]))))
      | (?<![\\^_0-9])(?P<word>{_LETTERS}++(?:['-]{_LETTERS}++)*+(?:(?<=s)')?)(?![\w(\[^'])
      | (?P<stop>[,;!?…](?![0-9])|\.(?!\w)|:(?!=)|(?<=\s)--?(?=\s)|\#++|//
            |(?<![0-9]\s)(?<![^\s])%(?!\*%)|["“”«»])
      | (?P<open>[(\[{{]|\\begin\b) | (?P<close>[)\]}}]|\\end\b) | (?P<line>\n)
      | (?P<other>\\?\w++|\S)""",
    re.VERBOSE,
)
_RELATION = re.compile(r"[=<>≈≤≥∈]|\\(?:approx|in|[lg][et]q?)\b")
_TAKES_AN_OPERAND = re.compile(
    r"\s*+(?:[=≈*/^·×<>≤≥]|:=|\\(?:approx|cdot|times)\b|(?P<sum>\+|-\s))"
)
_JOINING = {*KEYWORDS, *CONNECTIVES} - DOUBTFUL
_MAY_HAVE_WORDS = re.compile(r"[^\W\d_]{2}|é|è|\.e")
_SETS_APART = re.compile(r"[$`]|\*\*|\\[()\[\]]")


class _Role(Enum):
    WORD = auto()
    EITHER = auto()  # "a", "in" or "x2": a word among words, and otherwise mathematics
    STOP = auto()
    MATHEMATICS = auto()


class _Piece(NamedTuple):
    role: _Role
    start: int
    end: int


class Words(NamedTuple):
    start: int
    end: int


def parted(text: str, typed: str, vocabulary: Vocabulary) -> tuple[str, list[Words]]:
    """The text without its words, and where those stood. `typed` is the same before it was tidied.

    Words that run on from the mathematics, or into it, stay in the text and make it unreadable.
    """
    found: list[Words] = []
    if _MAY_HAVE_WORDS.search(text):
        finder = _Finder(text, typed, vocabulary)
        for pieces in finder.lines():
            for words, stand_in in finder.words(pieces):
                text = (
                    text[: words.start]
                    + stand_in.ljust(words.end - words.start)
                    + text[words.end :]
                )
                found += [words] * (stand_in == STEP)
    return text, found


def without_units(text: str, units: Sequence[str]) -> str:
    """Wherever one of these spellings follows a value, bare or in brackets."""
    if not units:
        return text
    spellings = "|".join(
        re.escape(unit) + "s?" * (len(unit) > 3) for unit in sorted(units, key=len, reverse=True)
    )
    after_a_value = r"(?<=[\w)\]}])(?:(?<![^\W\d])|(?=\s)) *+"
    unit = rf"{after_a_value}(?:[(\[](?:in )?(?:{spellings})[)\]]|\\?(?:{spellings})(?![\w^/²³*]))"
    return re.sub(unit, lambda found: blanked(found[0]), text)


class _Finder:
    def __init__(self, text: str, typed: str, vocabulary: Vocabulary) -> None:
        self.text, self.typed, self.vocabulary = text, typed, vocabulary

    def lines(self) -> Iterator[list[_Piece]]:
        """A pair of brackets is one piece: words if it holds only words, and else mathematics."""
        levels: list[list[_Piece]] = [[]]
        at = 0
        while found := _PIECE.search(self.text, at):
            spend(1)
            kind, (start, at) = found.lastgroup, found.span()
            if kind == "line" and len(levels) == 1:
                yield levels.pop()
                levels.append([])
            elif kind == "open":
                levels.append([_Piece(_Role.STOP, start, at)])
            elif kind == "close" and len(levels) > 1:
                opening, *inside = levels.pop()
                roles = {piece.role for piece in inside}
                is_apart = not self.text[: opening.start][-1:].strip()
                if _Role.WORD in roles and _Role.MATHEMATICS not in roles and is_apart:
                    levels[-1] += [opening, *inside, _Piece(_Role.STOP, start, at)]
                else:
                    levels[-1].append(_Piece(_Role.MATHEMATICS, opening.start, at))
            elif kind == "word" and (end := phrase_end(self.text, start)):
                levels[-1].append(_Piece(_Role.MATHEMATICS, start, at := end))
            elif kind != "line":
                levels[-1].append(_Piece(self._role(kind, found[0]), start, at))
        # An open bracket is the reader's to report.
        yield levels[0] + [_Piece(_Role.MATHEMATICS, one[0].start, at) for one in levels[1:2]]

    def _role(self, kind: str | None, piece: str) -> _Role:
        if kind in ("known", "stop"):
            return _Role.WORD if kind == "known" else _Role.STOP
        if kind == "word" and all(unicodedata.category(c) in _IN_WORDS for c in piece):
            is_word = not all(map(self._may_be_mathematics, re.split("['-]", piece)))
            if is_word or piece in ("é", "è") or piece.lower() in COPULAS:
                return _Role.WORD
            return _Role.EITHER if piece.isalpha() else _Role.MATHEMATICS
        name = self.vocabulary.find(unicodedata.normalize("NFKC", piece).replace("_", ""))
        return _Role.EITHER if name in self.vocabulary.variables else _Role.MATHEMATICS

    def _may_be_mathematics(self, letters: str) -> bool:
        if len(letters) < 2 or letters.lower() in _JOINING or letters in LETTER_OF:
            return True
        try:
            tokens = tokenize(letters, self.vocabulary, (0, len(letters)))
        except MathError:
            return False
        return all(token.type != "UNKNOWN" for token in tokens)

    def words(self, line: list[_Piece]) -> Iterator[tuple[Words, str]]:
        """Each run of words, with what is to stand in its place."""
        at = 0
        for is_mathematics, group in groupby(line, lambda one: one.role is _Role.MATHEMATICS):
            run = list(group)
            before, after, at = line[:at], line[at + len(run) :], at + len(run)
            if is_mathematics or not any(piece.role is _Role.WORD for piece in run):
                continue
            if copula := self._copula(line, run):
                before = [piece for piece in run if piece.end <= copula.start]
                if lead := self._trimmed(before[:-1], has_before=run[0] != line[0], has_after=True):
                    yield from self._if_apart(lead, line)
                yield copula, "="
            elif run := self._trimmed(run, has_before=bool(before), has_after=bool(after)):
                yield from self._if_apart(run, line)

    def _copula(self, line: list[_Piece], run: list[_Piece]) -> Words | None:
        """The "is" of "P(A|x) is about 0.6", on a line with no other relation."""
        said = [(piece, self.text[piece.start : piece.end].lower()) for piece in run]
        verb = next((piece for piece, word in said if word in COPULAS), None)
        if not verb or verb == line[0] or _RELATION.search(self._outside_brackets(line)):
            return None
        subject = line[line.index(verb) - 1]
        name = self.text[subject.start : subject.end]
        is_symbol = subject.role is _Role.MATHEMATICS or (
            subject.role is _Role.EITHER and (len(name) < 3 or name in LETTER_OF) and name != "I"
        )
        if re.search(r"\b(?i:class|of|for) [A-Z]$", self.text[line[0].start : subject.end]):
            return None  # the mean of class A is
        rest = [piece for piece in run if piece.start >= verb.start and piece.role is _Role.WORD]
        is_plain = set(words_in(self.text[verb.end : rest[-1].end])) <= HARMLESS | COPULAS
        has_value = rest[-1] != line[-1] and line[line.index(rest[-1]) + 1].role is not _Role.STOP
        return Words(verb.start, rest[-1].end) if is_symbol and is_plain and has_value else None

    def _outside_brackets(self, line: list[_Piece]) -> str:
        texts = (self.text[piece.start : piece.end] for piece in line)
        return " ".join(text for text in texts if text[0] not in "([")

    def _trimmed(self, run: list[_Piece], *, has_before: bool, has_after: bool) -> list[_Piece]:
        """Without what, at either end, belongs to the mathematics beside it."""
        start, end = 0, len(run)
        while (
            has_before and start < end and self._is_before_the_words(run[start], run[start + 1 :])
        ):
            start += 1
        while has_after and start < end and self._is_after_the_words(run[end - 1]):
            end -= 1
        return run[start:end] if any(one.role is _Role.WORD for one in run[start:end]) else []

    def _is_before_the_words(self, piece: _Piece, rest: list[_Piece]) -> bool:
        text = self.text[piece.start : piece.end]
        if piece.role is _Role.STOP:  # the minus of "4 - x1, a line"
            return text == "-" and rest[0].role is _Role.EITHER and rest[1].role is _Role.STOP
        is_set_apart = self._is_set_apart(piece.start) and text.isalpha() and len(text) > 1
        return piece.role is _Role.EITHER and not is_set_apart and text not in CONNECTIVES

    def _is_after_the_words(self, piece: _Piece) -> bool:
        text = self.text[piece.start : piece.end]
        if piece.role is _Role.WORD:
            operator = _TAKES_AN_OPERAND.match(self.text, piece.end)
            return bool(operator) and not (operator and operator["sum"] and text.lower() in OPENERS)
        return piece.role is _Role.EITHER or text == "-"

    def _is_set_apart(self, at: int) -> bool:
        """Whether a $ or the like stood in the gap that ends, or starts, here."""
        start, end = (
            len(self.text[:at].rstrip(" ")),
            len(self.text) - len(self.text[at:].lstrip(" ")),
        )
        return bool(_SETS_APART.search(self.typed, start, end))

    def _if_apart(self, run: list[_Piece], line: list[_Piece]) -> Iterator[tuple[Words, str]]:
        span = Words(run[0].start, run[-1].end)
        words = words_in(self.text[span.start : span.end])
        before = self.text[line[0].start : span.start].rstrip()
        after = self.text[span.end : line[-1].end]
        if before and after and set(words) <= HARMLESS:  # "x = about 3"
            yield span, STEP * (run[0].role is _Role.STOP and not _RELATION.search(before[-1:]))
            return
        known = (STEP_WORDS | {"and"} if after else HARMLESS) | HARMLESS
        opens = run[0].role is _Role.STOP or self._is_set_apart(span.start) or set(words) <= known
        if before and (not opens or before[-1] in "=+-*/^<>"):
            return
        if after and not (run[-1].role is _Role.STOP or self._is_set_apart(span.end)):
            # "sqr 2" is no lead-in, and "x = 2" means the same after any word that is not telling.
            is_led_in = words and (words[-1] in OPENERS or _RELATION.search(after))
            if not is_led_in or words[-1] in QUANTITIES:
                return
        if not after and QUANTITIES.intersection(words[-1:]) - {"above", "below"}:
            return
        yield span, STEP


_IN_WORDS = {"Ll", "Lu", "Lo", "Mn", "Pd", "Po"}
