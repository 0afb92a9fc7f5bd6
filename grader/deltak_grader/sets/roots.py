"""The real roots of a polynomial whose coefficients are balls, multiple roots included."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from flint import arb, arb_poly, ctx

from deltak_core.algebra.balls import ball_sign, step_cost
from deltak_core.algebra.limits import spend
from deltak_core.errors import UndecidedError


def real_roots(rising_powers: Sequence[arb]) -> list[arb]:
    coefficients = list(rising_powers)
    while coefficients and not ball_sign(coefficients[-1]):
        coefficients.pop()
    spend(3 * len(coefficients) * step_cost())
    match coefficients:
        case [] | [_]:
            return []
        case [c, b]:
            return [-c / b]
        case [c, b, a]:
            centre = -b / (2 * a)
            square = centre * centre - c / a
            if (side := ball_sign(square)) <= 0:
                return [] if side else [centre]
            return [centre - square.sqrt(), centre + square.sqrt()]
    # Between turning points there is at most one root, and a multiple root is a turning point.
    polynomial = arb_poly(coefficients)
    turns = real_roots([n * c for n, c in enumerate(coefficients)][1:])
    bound = (2 + max((c / coefficients[-1]).abs_upper() for c in coefficients)).mid()
    marks = [(x, ball_sign(polynomial(x))) for x in (-bound, *turns, bound)]
    roots = [x for x, side in marks if not side]
    for (low, low_side), (high, high_side) in pairwise(marks):
        if low_side * high_side < 0:
            roots.append(_root_between(polynomial, low.mid(), high.mid(), low_side))
    return distinct(roots)


def _root_between(polynomial: arb_poly, low: arb, high: arb, low_side: int) -> arb:
    """Newton's method, kept inside the bracket by bisection."""
    slope = polynomial.derivative()
    resolution = arb(2) ** (8 - ctx.prec)
    x = ((low + high) / 2).mid()
    while True:
        spend((4 + len(polynomial) // 2) * step_cost() ** 2)
        value = polynomial(x)
        step, finest = value / slope(x), resolution * (1 + abs(x))
        if not (value > 0 or value < 0) or abs(step) < finest:
            return arb(x, (4 * abs(step) + finest).upper())
        low, high = (x, high) if ball_sign(value) == low_side else (low, x)
        guess = (x - step).mid()
        x = guess if low < guess < high else ((low + high) / 2).mid()


def distinct(values: Iterable[arb]) -> list[arb]:
    """In rising order, each value once."""
    ordered: list[arb] = []
    for value in sorted(values, key=arb.mid):
        if not value.is_finite():
            raise UndecidedError("a root could not be located")
        if not ordered or ball_sign(value - ordered[-1]):
            ordered.append(value)
    return ordered
