"""Factorials and binomial coefficients, of whole numbers only."""

import math

from deltak_core.algebra.expr import Expr
from deltak_core.algebra.limits import MAX_CHOSEN_FROM, MAX_FACTORIAL, spend
from deltak_core.errors import LimitError, UndefinedError


def factorial(number: Expr) -> Expr:
    n = number.integer
    if n is None or n < 0:
        raise UndefinedError("A factorial needs a whole number that is not negative.")
    if n > MAX_FACTORIAL:
        raise LimitError(f"This is beyond {MAX_FACTORIAL}!, the largest factorial allowed.")
    spend(1 + n // 10)
    return Expr.number(math.factorial(n))


def choose(available: Expr, chosen: Expr) -> Expr:
    n, k = available.integer, chosen.integer
    # By convention choose(2, 5) is 0, but whoever types it has more likely swapped the two.
    if n is None or k is None or not 0 <= k <= n:
        raise UndefinedError("choose(n, k) needs whole numbers, with k from 0 to n.")
    if n > MAX_CHOSEN_FROM:
        raise LimitError(f"In choose(n, k), n may be {MAX_CHOSEN_FROM:,} at most.")
    spend(1 + n // 10)
    return Expr.number(math.comb(n, k))
