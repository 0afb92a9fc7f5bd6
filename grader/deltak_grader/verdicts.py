"""What marking gives back."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Verdict(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    REVIEW = "review"

    @property
    def is_pending(self) -> bool:
        """Staff must look at it before it has any marks, zero included."""
        return self in (Verdict.UNREADABLE, Verdict.REVIEW)


@dataclass(frozen=True)
class Credit:
    """The share of a part's points that each kind of imperfect answer earns."""

    mistake: Fraction = Fraction(1, 2)
    two_mistakes: Fraction = Fraction(1, 4)
    wrong_form: Fraction = Fraction(1, 2)
    close: Fraction = Fraction(1, 2)
    incomplete: Fraction = Fraction(1, 2)
    working: Fraction = Fraction(1, 2)
    follow_through: Fraction = Fraction(1)


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    feedback: str
    read_as: str = ""
    credit: Fraction = Fraction(0)  # of the part's points
    rule: str = ""  # which rule of the marking guide decided it
    mistakes: tuple[str, ...] = ()
    first_wrong_line: int | None = None
    witness: tuple[float, ...] | None = None
