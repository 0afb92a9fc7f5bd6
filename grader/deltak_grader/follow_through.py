"""Whether an earlier wrong answer is substantial enough to be followed through."""

from deltak_core.algebra.expr import Expr, Monomial
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.polynomials import tidy_scale
from deltak_core.algebra.statements import comparisons
from deltak_core.algebra.values import STATEMENTS, Named, Value

_MOST_BITS_COUNTED = 8  # so that one long decimal does not pass for much work


def _expressions(value: Value) -> list[Expr]:
    if isinstance(value, Expr):
        return [value]
    if isinstance(value, Matrix):
        return value.entries
    if isinstance(value, Named):
        return [score - value.entries[0][1] for _, score in value.entries[1:]]
    if isinstance(value, STATEMENTS):
        return [c.difference * tidy_scale(c.difference) for c in comparisons(value)]
    return []


def effort(value: Value, most_bits: int = _MOST_BITS_COUNTED) -> int:
    """A rough measure of the arithmetic in a value: a unit a term, and one a bit of its numbers."""
    return sum(
        1 + min(coefficient.height_bits(), most_bits) * (abs(coefficient) != 1)
        for expr in _expressions(value)
        for coefficient in expr.terms.values()
    )


def _places(value: Value) -> set[tuple[int, Monomial]]:
    return {(i, m) for i, expr in enumerate(_expressions(value)) for m in expr.coefficients()}


def _scaled_places(value: Value) -> set[tuple[int, Monomial]]:
    """The terms in variables whose coefficient is not ±1, and so takes work to carry along."""
    return {
        (i, monomial)
        for i, expr in enumerate(_expressions(value))
        for monomial, coefficient in expr.coefficients().items()
        if monomial and abs(coefficient.rational or 0) != 1
    }


def keeps_work(own_key: Value, right: Value) -> bool:
    """Whether a later part, done from the student's earlier answer, loses none of its terms."""
    return _places(right) <= _places(own_key)


def is_substantial(given: Value, right: Value) -> bool:
    """Whether `given` has every term of `right`, and numbers about as awkward."""
    if _scaled_places(right) and not _scaled_places(given):
        return False
    return keeps_work(given, right) and 2 * effort(given) >= effort(right)
