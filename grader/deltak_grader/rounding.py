"""When a decimal answer is near enough. docs/marking.md states these rules for instructors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx, fmpq

from deltak_core.algebra.balls import QUICK_BITS, midpoint, sign, to_rational
from deltak_core.algebra.expr import ZERO, Expr, Monomial, Op
from deltak_core.algebra.functions import exp, log
from deltak_core.algebra.limits import budget, spend
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.polynomials import completed_squares, tidy_scale
from deltak_core.algebra.syntax import Node, Number, walk
from deltak_core.discriminant.quadric import Quadric
from deltak_grader.key import DEFAULT_TOLERANCE

_MOST_PLACES = 12
_ASKED_FIGURES = 4  # papers say "exact, or four significant figures"
_Term = tuple[Expr, Expr, Monomial]  # a constant, the u of exp(u), and the other factors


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

    @staticmethod
    def of(relative: Fraction) -> "Tolerance":
        share = fmpq(relative.numerator, relative.denominator)
        return Tolerance(share, 20 * share, forgives_rounding=relative >= DEFAULT_TOLERANCE)

    def allowance(self, typed: fmpq, exact: fmpq, decimals: Decimals) -> fmpq:
        share = self.relative * abs(exact)
        share = share if self.cap is None else min(share, self.cap)
        return max(share, decimals.last_place(typed)) if self.forgives_rounding else share

    def number(self, typed: Expr, exact: Expr, decimals: Decimals) -> bool:
        a, b = to_rational(typed), to_rational(exact)
        return abs(a - b) <= self.allowance(a, b, decimals)

    def coefficients(self, typed: Expr, exact: Expr, decimals: Decimals) -> bool:
        """The rule for numbers, on each coefficient of an expression."""
        ours, theirs = typed.coefficients(), exact.coefficients()
        return all(
            self.number(ours.get(monomial, ZERO), theirs.get(monomial, ZERO), decimals)
            for monomial in sorted(ours.keys() | theirs.keys())
        )

    def multiple(self, typed: Sequence[fmpq], exact: Sequence[fmpq], pivots: int) -> int:
        """The sign of the factor between two lists that agree up to scale, or else 0.

        The scale is set by the largest of the first `pivots` exact entries.
        """
        largest = max(abs(value) for value in exact[:pivots])
        for pivot in range(pivots):
            if abs(exact[pivot]) == largest and typed[pivot] and largest:
                scale = exact[pivot] / typed[pivot]
                pairs = zip(typed, exact, strict=True)
                if all(abs(a * scale - b) <= self.relative * abs(b) for a, b in pairs):
                    return 1 if scale > 0 else -1
        return 0

    def polynomial(self, typed: Expr, exact: Expr, variables: Sequence[str]) -> int:
        """The sign of the factor between two lines or conics that are near enough, or else 0."""
        spend(20 * len(variables) ** 2)
        ours, theirs = _Figures(typed, variables), _key_figures(exact, tuple(variables))
        if [bool(a) for a in ours.square] != [bool(b) for b in theirs.square]:
            return 0
        side = self._near(ours, theirs)
        return side or (_honestly_rounded(ours, theirs) if self.forgives_rounding else 0)

    def _near(self, ours: "_Figures", theirs: "_Figures") -> int:
        if theirs.centre is None:
            return self.multiple(ours.expanded, theirs.expanded, len(theirs.expanded) - 1)
        if ours.centre is None:
            return 0
        for a, b, linear in zip(ours.centre, theirs.centre, theirs.linear, strict=True):
            # A coordinate that is zero only by cancellation cannot stay zero under rounding.
            size = max(map(abs, theirs.centre)) if linear and not b else abs(b)
            if abs(a - b) > self.relative * size:
                return 0
        return self.multiple(ours.centred, theirs.centred, len(theirs.square))


USUAL = Tolerance.of(DEFAULT_TOLERANCE)
CLOSE = Tolerance(fmpq(1, 20), None, forgives_rounding=False)


class _Figures:
    """The numbers in a line or conic, as it is written expanded and as it is written centred."""

    def __init__(self, polynomial: Expr, variables: Sequence[str]) -> None:
        self.polynomial = polynomial
        quadric = Quadric.of(polynomial, variables)
        self.square = [
            to_rational(entry) * (1 if i == j else 2)
            for i, row in enumerate(quadric.quadratic.rows)
            for j, entry in enumerate(row[: i + 1])
        ]
        self.linear = [to_rational(entry) for entry in quadric.linear.entries]
        self.expanded = [*self.square, *self.linear, to_rational(quadric.constant)]
        self.centre: list[fmpq] | None = None
        self.centred: list[fmpq] = []
        if any(self.square) and (centre := _centre(quadric)):
            self.centre = [to_rational(entry) for entry in centre.entries]
            self.centred = [*self.square, to_rational(quadric.value_at(centre))]


# One key meets many answers. Its own budget makes a hit and a miss cost the caller the same.
_key_figures = lru_cache(maxsize=256)(budget()(_Figures))


def _centre(quadric: Quadric) -> Matrix | None:
    """The centre, where a variable that does not occur counts as centred on zero."""
    rows = quadric.quadratic.rows
    absent = [not any(row) and not w for row, w in zip(rows, quadric.linear.entries, strict=True)]
    filled = quadric.quadratic + Matrix.diagonal(Expr.number(int(flag)) for flag in absent)
    return Quadric(filled, quadric.linear, quadric.constant).centre()


def _honestly_rounded(ours: _Figures, theirs: _Figures) -> int:
    own_scales = [fmpq(1), to_rational(tidy_scale(theirs.polynomial))]
    if side := rounded_multiple(ours.expanded, theirs.expanded, own_scales):
        return side
    if ours.centre and theirs.centre and all(map(is_rounding, ours.centre, theirs.centre)):
        side = rounded_multiple(ours.centred, theirs.centred, own_scales)
        if side := side or _rounded_lengths(ours.centred, theirs.centred):
            return side
    # With one square completed: x2 = a (x1 - h)² + k, or x2 = h ± sqrt(…).
    squares = completed_squares(ours.polynomial)
    for variable, exact in completed_squares(theirs.polynomial).items():
        typed = squares[variable]
        if all(map(is_rounding, *_aligned(typed.inner, exact.inner))):
            unit = Expr.variable(variable) ** 2
            outer = _aligned(typed.size * unit + typed.rest, exact.size * unit + exact.rest)
            if side := rounded_multiple(*outer, own_scales):
                return side
    return 0


def _aligned(first: Expr, second: Expr) -> tuple[list[fmpq], list[fmpq]]:
    ours, theirs = first.coefficients(), second.coefficients()
    monomials = sorted(ours.keys() | theirs.keys())
    return (
        [to_rational(ours.get(monomial, ZERO)) for monomial in monomials],
        [to_rational(theirs.get(monomial, ZERO)) for monomial in monomials],
    )


def _rounded_lengths(typed: Sequence[fmpq], exact: Sequence[fmpq]) -> int:
    """As `rounded_multiple`, where what was rounded is a radius, or the a or a² of x²/a²."""
    pairs = [(a, b) for a, b in zip(typed, exact, strict=True) if a or b]
    sides = {(a * b > 0) - (a * b < 0) for a, b in pairs}
    if sides not in ({1}, {-1}):
        return 0
    for unit_typed, unit_exact in pairs:
        spend(_MOST_PLACES * len(pairs))
        ratios = [(abs(unit_typed / a), abs(unit_exact / b)) for a, b in pairs]
        if all(is_rounding(a, b) for a, b in ratios) or any(
            all(_is_rounded_root(a**power, b**power) for a, b in ratios) for power in (1, -1)
        ):
            return sides.pop()
    return 0


def _is_rounded_root(typed: fmpq, exact: fmpq) -> bool:
    if not (typed.p.is_square() and typed.q.is_square()):
        return typed == exact
    with ctx.workprec(QUICK_BITS):
        return is_rounding(fmpq(typed.p.isqrt(), typed.q.isqrt()), midpoint(arb(exact).sqrt()))


def rounded_multiple(typed: Sequence[fmpq], exact: Sequence[fmpq], scales: Sequence[fmpq]) -> int:
    """The sign of the factor between `typed` and an honest rounding of `exact`, or else 0.

    `exact` is rounded at each of `scales`, and with each of its entries made 1.
    """
    if [bool(a) for a in typed] != [bool(b) for b in exact] or not any(exact):
        return 0
    pairs = [(a, b) for a, b in zip(typed, exact, strict=True) if b]
    first_typed, first_exact = pairs[0]
    # Two significant digits are within 5%, so most answers are ruled out at once.
    if any(abs(a / first_typed * first_exact / b - 1) > fmpq(1, 8) for a, b in pairs):
        return 0
    for scale in (*scales, *(1 / b for _, b in pairs)):
        spend(_MOST_PLACES * len(pairs))
        for rounded in _roundings(first_exact * scale):
            if all(is_rounding(a * rounded / first_typed, b * scale) for a, b in pairs[1:]):
                return 1 if first_typed * first_exact > 0 else -1
    return 0


def _shows_enough(digits: int, places: int) -> bool:
    return abs(digits) >= (10 if places >= 2 else 10 ** (_ASKED_FIGURES - 1))


def _roundings(exact: fmpq) -> Iterator[fmpq]:
    yield exact
    for places in range(_MOST_PLACES):
        scaled = exact * 10**places
        for digits in {int((scaled + fmpq(1, 2)).floor()), int((scaled - fmpq(1, 2)).ceil())}:
            if _shows_enough(digits, places):
                yield fmpq(digits, 10**places)


def is_rounding(typed: fmpq, exact: fmpq) -> bool:
    gap = abs(typed - exact)
    if gap * 10**20 <= abs(exact):  # left exact; irrationals are held to 25 digits
        return True
    for places in range(_MOST_PLACES):
        if 2 * gap * 10**places > 1:
            break
        if (digits := typed * 10**places).q == 1 and _shows_enough(int(digits.p), places):
            return True
    return False


def is_near_formula(typed: Expr, exact: Expr, tolerance: Tolerance, decimals: Decimals) -> bool:
    """Whether two expressions are built alike, with every coefficient near enough."""
    ours, theirs = typed.coefficients(), exact.coefficients()
    if ours.keys() == theirs.keys() or (typed.is_polynomial and exact.is_polynomial):
        return tolerance.coefficients(typed, exact, decimals)
    unmatched = list(theirs)
    for monomial, coefficient in ours.items():
        for other in unmatched:
            if len(monomial) == len(other) and tolerance.number(
                coefficient, theirs[other], decimals
            ):
                if all(
                    (a.op, a.order, m) == (b.op, b.order, n)
                    and (a.op is not Op.VARIABLE or a == b)
                    and is_near_formula(a.argument, b.argument, tolerance, decimals)
                    for (a, m), (b, n) in zip(monomial, other, strict=True)
                ):
                    unmatched.remove(other)
                    break
        else:
            return False
    return not unmatched


def is_near_fraction(typed: Expr, exact: Expr, tolerance: Tolerance, decimals: Decimals) -> bool:
    """Whether two quotients are built alike once a term below the line is made 1.

    So exp(u)/(1 + exp(u)) meets 1/(1 + exp(-u)), and 0.33 exp(x) meets exp(x - 1.10).
    """
    ours, theirs = typed.as_fraction(), exact.as_fraction()

    def is_near_term(first: _Term, second: _Term) -> bool:
        (a, u, monomial), (b, v, other) = first, second
        if monomial != other or sign(a) != sign(b) or not tolerance.coefficients(u, v, decimals):
            return False
        if tolerance.number(a, b, decimals):
            return True
        return bool(u) and tolerance.number(log(a * sign(a)), log(b * sign(b)), decimals)

    def is_near_sum(first: Expr, second: Expr) -> bool:
        terms, others = _terms(first), _terms(second)
        spend(10 * len(terms) * len(others))
        near = [[is_near_term(term, other) for other in others] for term in terms]
        return len(terms) == len(others) and all(map(any, [*near, *zip(*near, strict=True)]))

    return any(
        all(is_near_sum(a / our_unit, b / their_unit) for a, b in zip(ours, theirs, strict=True))
        for our_unit in _addends(ours[1])
        for their_unit in _addends(theirs[1])
    )


def _addends(expr: Expr) -> list[Expr]:
    return [size * Expr.monomial(monomial) for monomial, size in expr.coefficients().items()]


def _terms(expr: Expr) -> list[_Term]:
    terms = []
    for monomial, size in expr.coefficients().items():
        exponent = next((atom.argument for atom, _ in monomial if atom.op is Op.EXP), ZERO)
        constant = exponent.coefficients().get((), ZERO)
        others = tuple(factor for factor in monomial if factor[0].op is not Op.EXP)
        terms.append((size * exp(constant), exponent - constant, others))
    return terms
