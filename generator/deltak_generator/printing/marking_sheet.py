"""What staff need to mark a paper by hand: each key, its decimals, and the likely wrong answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from deltak_core.algebra.limits import budget
from deltak_core.algebra.printing.spelling import plain, tex
from deltak_core.algebra.statements import Both, Either
from deltak_core.algebra.values import Value
from deltak_core.errors import InputError, UndecidedError
from deltak_generator.drawing.variant import Variant, VariantPart
from deltak_generator.exam.record import Paper
from deltak_generator.prose.filling import approximated
from deltak_generator.prose.mathematics import MATH
from deltak_generator.prose.writers import FIGURE
from deltak_grader.key import Key, Kind
from deltak_grader.kinds.choices import labels
from deltak_grader.marker import Marker

_MOST_MISTAKES = 3
_LONGEST_MISTAKE = 70  # characters of TeX


@dataclass(frozen=True)
class MarkingRow:
    """`key`, `decimals` and the mistakes' answers are prose of one line."""

    label: str
    points: Fraction
    key: str
    decimals: str = ""
    mistakes: tuple[tuple[str, str], ...] = ()  # each one's name, and the answer that it gives


def marking_rows(paper: Paper) -> list[MarkingRow]:
    voided = {label for mend in paper.mends for label in mend.voided}
    return [
        MarkingRow(label, part.points, "Voided.") if label in voided else _row(label, problem, part)
        for label, problem, part in paper.parts()
    ]


def _row(label: str, problem: Variant, part: VariantPart) -> MarkingRow:
    key = _one_line(f"Rubric: {part.rubric}" if part.rubric else part.answer)
    if part.key.kind in (Kind.TEXT, Kind.FORMULA, Kind.CHOICE):
        return MarkingRow(label, part.points, key, "", tuple(_distractors(part.key)))
    marker = Marker(part.key, problem.setting)
    decimals = _in_decimals(marker, marker.right.value)
    mistakes = []
    for slip in marker.diagnoser.common:
        if 0 < len(answer := _in_decimals(marker, slip.value)) <= _LONGEST_MISTAKE:
            mistakes.append((slip.mistakes[0].replace("-", " "), f"${answer}$"))
        if len(mistakes) == _MOST_MISTAKES:
            break
    is_news = "." in decimals and decimals not in key
    return MarkingRow(label, part.points, key, f"${decimals}$" * is_news, tuple(mistakes))


def _distractors(key: Key) -> Iterator[tuple[str, str]]:
    for mark, option in zip(labels(key.options), key.options, strict=True):
        if option.mistakes:
            yield option.mistakes[0].replace("-", " "), f"({mark})"


def _in_decimals(marker: Marker, value: Value) -> str:
    """TeX, in the form that the part asks for. Empty for a value that has no decimals."""
    try:
        with budget():
            shown = plain(marker.rules.written(value))
            return _approximate_tex(marker.setting.scope.evaluate(shown))
    except (InputError, UndecidedError):
        return ""


def _approximate_tex(value: Value) -> str:
    if isinstance(value, Both | Either):
        word = "and" if isinstance(value, Both) else "or"
        parts = (
            f"({_approximate_tex(p)})" if isinstance(p, Both | Either) else _approximate_tex(p)
            for p in value.parts
        )
        return rf"\text{{ {word} }}".join(parts)
    return tex(approximated(value))


def _one_line(prose: str) -> str:
    inline = MATH.sub(lambda m: f"${m['display'].strip()}$" if m["display"] else m[0], prose)
    return " ".join(FIGURE.sub("(see the solutions)", inline).split())
