"""Equations and inequalities, joined by "and" and "or". Each stands for a set of real points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from deltak_core.algebra.balls import Point, sign
from deltak_core.algebra.expr import ZERO, Expr
from deltak_core.errors import UndefinedError

# The signs of (left - right) at which each relation holds.
SIGNS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
INEQUALITIES = frozenset({"<", "<=", ">", ">="})


@dataclass(frozen=True)
class Comparison:
    """`left relation right`, which is false wherever a condition in `domain` fails."""

    left: Expr
    relation: str
    right: Expr = ZERO
    domain: tuple[Comparison, ...] = ()

    @cached_property
    def difference(self) -> Expr:
        return self.left - self.right


@dataclass(frozen=True)
class Both:
    parts: tuple[Statement, ...]


@dataclass(frozen=True)
class Either:
    parts: tuple[Statement, ...]


Statement = Comparison | Both | Either
EVERYTHING = Both(())
NOTHING = Either(())


def both(parts: Iterable[Statement]) -> Statement:
    flat = [p for part in parts for p in (part.parts if isinstance(part, Both) else [part])]
    return flat[0] if len(flat) == 1 else Both(tuple(flat))


def either(parts: Iterable[Statement]) -> Statement:
    flat = [p for part in parts for p in (part.parts if isinstance(part, Either) else [part])]
    return flat[0] if len(flat) == 1 else Either(tuple(flat))


def comparisons(statement: Statement) -> Iterator[Comparison]:
    if isinstance(statement, Comparison):
        yield statement
    else:
        for part in statement.parts:
            yield from comparisons(part)


def variables_of(statement: Statement) -> frozenset[str]:
    return frozenset().union(
        *(c.difference.variables for one in comparisons(statement) for c in (one, *one.domain))
    )


def turned(statement: Statement) -> Statement:
    """The statement with every inequality facing the other way: the other side of its border."""
    return _reversed(statement, MIRRORED)


def negated(statement: Statement) -> Statement:
    """True wherever the statement is real and false."""
    return _reversed(statement, _OPPOSITE)


def _reversed(statement: Statement, relations: Mapping[str, str]) -> Statement:
    if isinstance(statement, Comparison):
        relation = relations[statement.relation]
        return Comparison(statement.left, relation, statement.right, statement.domain)
    join = either if isinstance(statement, Both) else both
    return join(_reversed(part, relations) for part in statement.parts)


def holds(statement: Statement, point: Point | None = None) -> bool:
    """Whether it is true at a point, or with no point, whether a statement of constants is."""
    if isinstance(statement, Both):
        return all(holds(part, point) for part in statement.parts)
    if isinstance(statement, Either):
        return any(holds(part, point) for part in statement.parts)
    if not all(holds(condition, point) for condition in statement.domain):
        return False
    try:
        side = point.sign(statement.difference) if point else sign(statement.difference)
    except UndefinedError:
        return False
    return side in SIGNS[statement.relation]
