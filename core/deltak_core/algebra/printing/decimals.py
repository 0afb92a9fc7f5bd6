"""Lay a value out in decimals."""

from flint import fmpq

from deltak_core.algebra.balls import nearest_whole, to_rational
from deltak_core.algebra.expr import Expr
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.printing.arrange import arranged, summed, term_order, times
from deltak_core.algebra.statements import Both, Comparison, Either
from deltak_core.algebra.syntax import Chain, Group, Joined, Node, Number, Product, Signed
from deltak_core.algebra.values import Value, as_scalar


def decimal(value: fmpq, figures: int = 4) -> Node:
    """A value to `figures` significant figures, and at least two decimal places."""
    size, places = abs(value), 2
    while size and size * 10**places < 10 ** (figures - 1):
        places += 1
    digits = str(nearest_whole(size * 10**places)).zfill(places + 1)
    number = Number(f"{digits[:-places]}.{digits[-places:]}", fmpq(int(digits), 10**places), places)
    return Signed("-", number) if value < 0 else number


def approximated(value: Value, figures: int = 4) -> Node:
    """With every coefficient but the whole ones in decimals."""
    if isinstance(value, Matrix):
        return Group([[approximated(entry, figures) for entry in row] for row in value.rows], "##")
    if isinstance(value, Comparison):
        sides = [approximated(side, figures) for side in (value.left, value.right)]
        return Chain(sides, [value.relation])
    if isinstance(value, Both | Either):
        parts = [approximated(part, figures) for part in value.parts]
        return (
            Joined("and" if isinstance(value, Both) else "or", parts) if parts else arranged(value)
        )
    coefficients, terms = as_scalar(value).coefficients(), []
    for monomial in sorted(coefficients, key=term_order):
        size = to_rational(coefficients[monomial])
        factors = [arranged(Expr.monomial(monomial))] if monomial else []
        if size.q == 1:
            terms.append(times(size, factors))
        else:
            number = decimal(abs(size), figures)
            terms.append((size < 0, Product([number, *factors]) if factors else number))
    return summed(terms)
