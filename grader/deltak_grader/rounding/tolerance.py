"""How far a number may be off."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from deltak_core.algebra.balls import to_rational
from deltak_core.algebra.expr import Expr
from deltak_core.algebra.polynomials import paired_coefficients
from deltak_core.algebra.syntax import Node, Number, walk
from deltak_grader.key import DEFAULT_TOLERANCE


@dataclass(frozen=True)
class Decimals:
    """The decimal numbers typed in an answer, with the places each shows."""

    places: dict[fmpq, int] = field(default_factory=dict)

    @staticmethod
    def of(*trees: Node) -> "Decimals":
        numbers = (node for tree in trees for node in walk(tree) if isinstance(node, Number))
        return Decimals({number.value: number.places for number in numbers if number.places})

    def __bool__(self) -> bool:
        return bool(self.places)

    def last_place(self, value: fmpq) -> fmpq:
        """One unit in the last place, if typed with two decimals and two significant digits."""
        places = self.places.get(abs(value), 0)
        return fmpq(1, 10**places) if places >= 2 and abs(value) * 10**places >= 10 else fmpq(0)

    def rounds(self, value: fmpq, exact: fmpq) -> bool:
        """Whether a typed decimal is `exact` rounded, to however few places."""
        places = self.places.get(abs(value))
        return places is not None and abs(value - exact) * 2 * 10**places <= 1


@dataclass(frozen=True)
class Tolerance:
    relative: fmpq
    cap: fmpq | None  # the most that a number may be off
    forgives_rounding: bool
    allows_hundredths: bool = False  # two right decimals, however few digits they show

    @staticmethod
    def of(relative: Fraction) -> "Tolerance":
        share = fmpq(relative.numerator, relative.denominator)
        return Tolerance(share, 20 * share, forgives_rounding=relative >= DEFAULT_TOLERANCE)

    def allowance(self, typed: fmpq, exact: fmpq, decimals: Decimals) -> fmpq:
        share = self.relative * abs(exact)
        share = share if self.cap is None else min(share, self.cap)
        share = max(share, self._half_unit(typed))
        return max(share, decimals.last_place(typed)) if self.forgives_rounding else share

    def _half_unit(self, typed: fmpq) -> fmpq:
        return fmpq(int(self.allows_hundredths and bool(typed) and (100 * typed).q == 1), 200)

    def number(self, typed: Expr, exact: Expr, decimals: Decimals) -> bool:
        a, b = to_rational(typed), to_rational(exact)
        return abs(a - b) <= self.allowance(a, b, decimals)

    def coefficients(self, typed: Expr, exact: Expr, decimals: Decimals) -> bool:
        """The rule for numbers, on each coefficient of an expression."""
        return all(self.number(a, b, decimals) for _, a, b in paired_coefficients(typed, exact))

    def multiple(self, typed: Sequence[fmpq], exact: Sequence[fmpq], pivots: int) -> int:
        """The sign of the factor between two lists that agree up to scale, or else 0.

        The scale is set by the largest of the first `pivots` exact entries.
        """
        largest = max(abs(value) for value in exact[:pivots])
        for pivot in range(pivots):
            if abs(exact[pivot]) == largest and typed[pivot] and largest:
                scale = exact[pivot] / typed[pivot]
                # Or else tiny coefficients would be near anything.
                reach = abs(scale) if 10 * abs(typed[pivot]) >= 1 else 0
                if all(
                    abs(a * scale - b) <= max(self.relative * abs(b), reach * self._half_unit(a))
                    for a, b in zip(typed, exact, strict=True)
                ):
                    return 1 if scale > 0 else -1
        return 0


USUAL = Tolerance.of(DEFAULT_TOLERANCE)
CLOSE = Tolerance(fmpq(1, 20), None, forgives_rounding=False, allows_hundredths=True)
