"""Whether a draw tests what it claims to, and is about as hard as its fellows."""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from deltak_core.algebra.balls import to_rational
from deltak_core.algebra.expr import Expr, monomial_degree, total
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.statements import Comparison
from deltak_core.algebra.syntax import Text
from deltak_core.algebra.values import Named, Value
from deltak_core.discriminant.quadric import Quadric, Shape
from deltak_core.discriminant.scores import Classifier
from deltak_grader.follow_through import effort
from deltak_grader.kinds.base import Rules
from deltak_grader.reading.script import Reading
from deltak_grader.rounding import Decimals, Tolerance

_CURVED = frozenset(
    {Shape.TWO_POINTS, Shape.CIRCLE, Shape.ELLIPSE, Shape.PARABOLA, Shape.HYPERBOLA}
    | {Shape.SPHERE, Shape.ELLIPSOID, Shape.PARABOLOID, Shape.HYPERBOLOID}
)
_MARGIN = 3  # times the tolerance, so that a mistake is not saved by a careless last digit


def unwanted_shape(classifier: Classifier, allowed: list[Shape]) -> Shape | None:
    model = classifier.model
    for pair in combinations(model.names, 2):
        shape = Quadric.of(classifier.difference(*pair), model.variables).shape()
        is_flat = model.is_linear and shape not in (Shape.EMPTY, Shape.EVERYWHERE)
        if not (shape in allowed if allowed else is_flat or shape in _CURVED):
            return shape
    return None


def arithmetic(classifier: Classifier | None, keys: list[Value]) -> int:
    """How much there is to compute: the size of the keys, the inverses and the boundaries."""
    values = list(keys)
    if classifier:
        model = classifier.model
        values += {member.precision for member in model.classes}
        values += [classifier.difference(*pair) for pair in combinations(model.names, 2)]
    return sum(effort(value, most_bits=64) for value in values)


def would_pass(rules: Rules, wrong: Value, right: Value) -> bool:
    """Whether a wrong answer would be marked correct, exact or rounded."""
    if isinstance(wrong, Comparison) and not _is_within_reach(wrong, right):
        return False
    if rules.is_same(Reading(wrong, Text("")), right):
        return True
    if rules.key.exact:
        return False
    wide = Tolerance.of(rules.key.tolerance * _MARGIN)
    if rules.is_near(Reading(wrong, Text("")), right, wide):
        return True
    return any(rules.is_near(reading, right, rules.tolerance) for reading in _rounded(wrong, right))


def _rounded(value: Value, right: Value) -> Iterator[Reading]:
    """The value to two decimals, at each scale that a student might write it in."""
    places: dict[fmpq, int] = {}

    def rounded(expr: Expr) -> Expr:
        terms = []
        for monomial, coefficient in expr.coefficients().items():
            short = (to_rational(coefficient) * 100 + fmpq(1, 2)).floor() / fmpq(100)
            places[abs(short)] = 2
            terms.append(Expr.monomial(monomial) * short)
        return total(terms)

    candidates: list[Value] = []
    if isinstance(value, Expr):
        candidates = [rounded(value)]
    elif isinstance(value, Matrix):
        candidates = [value.map(rounded)]
    elif isinstance(value, Named):
        candidates = [Named(tuple((name, rounded(score)) for name, score in value.entries))]
    elif isinstance(value, Comparison) and _is_within_reach(value, right, expanded=True):
        sizes = {abs(to_rational(c)) for c in value.difference.coefficients().values()}
        scaled = (value.difference / size for size in sorted({fmpq(1), *sizes}) if size)
        candidates = [Comparison(rounded(polynomial), value.relation) for polynomial in scaled]
    return (Reading(candidate, Text(""), Decimals(places)) for candidate in candidates)


def _is_within_reach(value: Comparison, right: Value, *, expanded: bool = False) -> bool:
    """Rounding cannot close a gap of a third between two ratios of coefficients.

    A conic is also compared by its centre, and then only its squares must be in proportion.
    """
    if not isinstance(right, Comparison) or value.difference.degree != right.difference.degree:
        return True
    ours, theirs = value.difference.coefficients(), right.difference.coefficients()
    least = 2 if right.difference.degree == 2 and not expanded else 0
    shared = (m for m in ours.keys() & theirs.keys() if monomial_degree(m) >= least)
    sizes = [(to_rational(ours[m]), to_rational(theirs[m])) for m in shared]
    ratios = [abs(a / b) for a, b in sizes if b]
    return not ratios or 3 * max(ratios) <= 4 * min(ratios)
