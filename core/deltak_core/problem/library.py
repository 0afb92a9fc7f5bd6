"""The functions that a template's expressions may call. Students' answers cannot."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Protocol

from flint import fmpq, fmpz

from deltak_core.algebra.balls import is_zero, sign, to_rational
from deltak_core.algebra.expr import ONE, ZERO, Expr, total
from deltak_core.algebra.functions import substitute
from deltak_core.algebra.limits import MAX_MATRIX_ENTRIES, MAX_TYPED_DIGITS
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.polynomials import solutions, solved_for, tidy_scale
from deltak_core.algebra.statements import Comparison
from deltak_core.algebra.values import (
    STATEMENTS,
    Named,
    Value,
    as_constant,
    as_integer,
    as_matrix,
    as_scalar,
    described,
    simplest,
)
from deltak_core.discriminant.estimation import (
    Divisor,
    Structure,
    sample_covariance,
    sample_mean,
    scatter,
    structured,
)
from deltak_core.discriminant.mistakes import Mistakes
from deltak_core.discriminant.quadric import Quadric
from deltak_core.discriminant.scores import Classifier, largest
from deltak_core.errors import LimitError, MathError, UndefinedError
from deltak_core.words import listed


class Context(Protocol):
    @property
    def classifier(self) -> Classifier: ...
    @property
    def variables(self) -> tuple[str, ...]: ...
    @property
    def mistakes(self) -> Mistakes: ...


_Implementation = Callable[..., Value]
LIBRARY: dict[str, _Implementation] = {}


def _function(implementation: _Implementation) -> _Implementation:
    LIBRARY[implementation.__name__.strip("_")] = implementation
    return implementation


def call(name: str, context: Context, arguments: Sequence[Value]) -> Value:
    implementation = LIBRARY[name]
    code = implementation.__code__
    most = len(arguments) if code.co_flags & inspect.CO_VARARGS else code.co_argcount - 1
    if not code.co_argcount - 1 - len(implementation.__defaults__ or ()) <= len(arguments) <= most:
        raise MathError(f"{name} has the wrong number of arguments. Write {usage(name)}.")
    return implementation(context, *arguments)


def usage(name: str) -> str:
    parameters = list(inspect.signature(LIBRARY[name]).parameters.values())[1:]
    shown = ("…" if p.kind is p.VAR_POSITIONAL else p.name for p in parameters)
    return f"{name}({', '.join(shown)})" if parameters else f"{name}()"


def class_name(context: Context, value: Value) -> str:
    if isinstance(value, Expr) and value.integer is not None:
        value = str(value.integer)
    if not isinstance(value, str) or value not in context.classifier.model.names:
        names = listed(context.classifier.model.names, "or")
        raise MathError(f"The name of a class belongs here: {names}.")
    return value


def variable_name(value: Value) -> str:
    names = as_scalar(value).variables
    if len(names) != 1 or value != Expr.variable(min(names)):
        raise MathError("A variable belongs here.")
    return min(names)


def _polynomial(value: Value) -> Expr:
    """An expression, or an equation's left side less its right."""
    if isinstance(value, STATEMENTS) and not isinstance(value, Comparison):
        raise UndefinedError("One equation belongs here, and this is a list of them.")
    return value.difference if isinstance(value, Comparison) else as_scalar(value)


def _only(candidates: list[str]) -> str:
    if len(candidates) > 1:
        raise UndefinedError(f"The point is on the border of {listed(candidates)}.")
    return candidates[0]


@_function
def _score(context: Context, k: Value) -> Value:
    return context.classifier.score(class_name(context, k))


@_function
def _scores(context: Context, first: Value, second: Value, *others: Value) -> Value:
    names = [class_name(context, k) for k in (first, second, *others)]
    return Named(tuple((f"delta_{name}", context.classifier.score(name)) for name in names))


@_function
def _prior_term(context: Context, k: Value) -> Value:
    return context.classifier.terms(class_name(context, k)).prior


@_function
def _difference(context: Context, first: Value, second: Value) -> Value:
    return context.classifier.difference(class_name(context, first), class_name(context, second))


@_function
def _boundary(context: Context, first: Value, second: Value) -> Value:
    return Comparison(as_scalar(_difference(context, first, second)), "=")


@_function
def _region(context: Context, k: Value, *rivals: Value) -> Value:
    names = [class_name(context, rival) for rival in rivals]
    return context.classifier.region(class_name(context, k), names)


@_function
def _side_of(_: Context, equation: Value, region: Value) -> Value:
    """The side of an equation that lies as the region does, to follow a boundary through."""
    if not isinstance(region, Comparison) or region.relation in ("=", "!="):
        raise MathError("One inequality belongs here.")
    border = _polynomial(equation)
    side = sign(tidy_scale(border)) * sign(tidy_scale(region.difference))
    return Comparison(border * side, region.relation)


@_function
def _normal(context: Context, first: Value, second: Value) -> Value:
    return _linear(context, _difference(context, first, second))


@_function
def _threshold(context: Context, first: Value, second: Value) -> Value:
    return _solution(context, _difference(context, first, second), Expr.variable("x"))


@_function
def _classify(context: Context, point: Value) -> Value:
    return _only(context.classifier.winners(as_matrix(point)))


@_function
def _posterior(context: Context, k: Value, point: Value) -> Value:
    return context.classifier.posterior(class_name(context, k), as_matrix(point))


@_function
def _log_odds(context: Context, first: Value, second: Value) -> Value:
    return context.classifier.log_odds(class_name(context, first), class_name(context, second))


@_function
def _error_rate(context: Context, first: Value, second: Value) -> Value:
    if class_name(context, first) == class_name(context, second):
        raise MathError("The error rate is between two different classes.")
    return context.classifier.error_rate()


@_function
def _winner(context: Context, scores: Value, point: Value) -> Value:
    if not isinstance(scores, Named):
        raise MathError(f"A set of scores belongs here, not {described(scores)}.")
    values = {name: as_constant(_at(context, score, point)) for name, score in scores.entries}
    return _only(largest(values)).removeprefix("delta_")


@_function
def _quadratic(context: Context, polynomial: Value) -> Value:
    return simplest(Quadric.of(_polynomial(polynomial), context.variables).quadratic)


@_function
def _linear(context: Context, polynomial: Value) -> Value:
    return simplest(Quadric.of(_polynomial(polynomial), context.variables).linear)


@_function
def _constant(context: Context, polynomial: Value) -> Value:
    return Quadric.of(_polynomial(polynomial), context.variables).constant


@_function
def _shape(context: Context, equation: Value) -> Value:
    return Quadric.of(_polynomial(equation), context.variables).shape().value


@_function
def _centre(context: Context, equation: Value) -> Value:
    if not (centre := Quadric.of(_polynomial(equation), context.variables).centre()):
        raise UndefinedError("This boundary has no centre.")
    return simplest(centre)


@_function
def _tidy(_: Context, equation: Value) -> Value:
    """The equation with coprime whole coefficients, and 0 on the right."""
    polynomial = _polynomial(equation)
    return Comparison(polynomial * tidy_scale(polynomial), "=")


@_function
def _solve(_: Context, equation: Value, variable: Value) -> Value:
    return solved_for(_polynomial(equation), variable_name(variable))


@_function
def _solution(_: Context, equation: Value, variable: Value, number: Value | None = None) -> Value:
    roots = solutions(_polynomial(equation), variable_name(variable))
    place = 1 if number is None else as_integer(number)
    if not 1 <= place <= len(roots) or (number is None and len(roots) > 1):
        raise UndefinedError(f"This equation has {len(roots)} solutions.")
    return roots[place - 1]


@_function
def _meet(context: Context, first: Value, *others: Value) -> Value:
    lines = [Quadric.of(_polynomial(line), context.variables) for line in (first, *others)]
    if any(entry for line in lines for entry in line.quadratic.entries):
        raise UndefinedError("Only linear equations can be met in a point.")
    normals = Matrix.of(line.linear.entries for line in lines)
    return simplest(normals.inverse() @ Matrix.column(-line.constant for line in lines))


@_function
def _at(context: Context, expression: Value, point: Value) -> Value:
    coordinates = as_matrix(point).entries
    if len(coordinates) != len(context.variables):
        raise MathError(f"The point must have {len(context.variables)} coordinates.")
    values = dict(zip(context.variables, coordinates, strict=True))
    return substitute(_polynomial(expression), values)


@_function
def _mean(_: Context, data: Value) -> Value:
    return simplest(sample_mean(as_matrix(data)))


@_function
def _scatter(_: Context, data: Value) -> Value:
    return simplest(scatter(as_matrix(data)))


def _divisor(value: Value) -> Divisor:
    if not isinstance(value, str) or value not in list(Divisor):
        raise MathError('The divisor is "n" or "n-1", in quotation marks.')
    return Divisor(value)


@_function
def _covariance(context: Context, data: Value, divisor: Value) -> Value:
    return simplest(sample_covariance(as_matrix(data), _divisor(divisor), context.mistakes))


@_function
def _pooled(context: Context, divisor: Value, first: Value, second: Value, *others: Value) -> Value:
    """The covariance pooled over several classes' data, weighted by class size."""
    rule, mistakes = _divisor(divisor), context.mistakes
    samples = [as_matrix(data) for data in (first, second, *others)]
    if len({data.shape[1] for data in samples}) > 1:
        raise MathError("These tables have different numbers of columns.")
    covariances = [
        sample_covariance(data, rule, mistakes) if len(data.rows) > 1 else scatter(data)
        for data in samples
    ]
    weights = [rule.of(len(data.rows), mistakes) for data in samples]
    return simplest(structured(covariances, weights, Structure.POOLED, mistakes)[0])


@_function
def _shifted(_: Context, data: Value, offset: Value) -> Value:
    """The data with a vector added to every row."""
    table = as_matrix(data)
    return simplest(table + Matrix.of([as_matrix(offset).entries] * len(table.rows)))


@_function
def _pick(_: Context, number: Value, first: Value, *others: Value) -> Value:
    """One of the values after `number`, counting from 1."""
    values = (first, *others)
    if not 1 <= (place := as_integer(number)) <= len(values):
        raise MathError(f"They are numbered from 1 to {len(values)}.")
    return values[place - 1]


@_function
def _diag(_: Context, first: Value, *others: Value) -> Value:
    entries = [entry for value in (first, *others) for entry in as_matrix(value).entries]
    if len(entries) ** 2 > MAX_MATRIX_ENTRIES:
        raise LimitError(f"A matrix may have {MAX_MATRIX_ENTRIES:,} entries.")
    return simplest(Matrix.diagonal(entries))


@_function
def _entry(context: Context, matrix: Value, row: Value, column: Value | None = None) -> Value:
    """What `v[2]` and `M[1, 2]` stand for."""
    table = as_matrix(matrix)
    if column is not None:
        return _entry(context, _row(context, table, row), column)
    if not table.is_vector:
        raise MathError("An entry of a matrix needs a row and a column, as in M[1, 2].")
    return _row(context, Matrix.column(table.entries), row)


@_function
def _row(_: Context, matrix: Value, number: Value) -> Value:
    rows = as_matrix(matrix).rows
    if not 1 <= (place := as_integer(number)) <= len(rows):
        raise MathError(f"They are numbered from 1 to {len(rows)}.")
    return simplest(Matrix.column(rows[place - 1]))


@_function
def _column(context: Context, matrix: Value, number: Value) -> Value:
    return _row(context, as_matrix(matrix).transposed, number)


@_function
def _columns(_: Context, first: Value, *others: Value) -> Value:
    """A matrix from its columns. A number stands for a column that is all that number."""
    given = [as_matrix(value).entries for value in (first, *others)]
    height = max(map(len, given))
    if any(len(column) not in (1, height) for column in given):
        raise MathError("These columns have different lengths.")
    return Matrix.of(column * (height // len(column)) for column in given).transposed


@_function
def _dot(_: Context, first: Value, second: Value) -> Value:
    return as_matrix(first).dot(as_matrix(second))


def _entries(values: Sequence[Value]) -> list[Expr]:
    return [entry for value in values for entry in as_matrix(value).entries]


@_function
def _sum(_: Context, first: Value, *others: Value) -> Value:
    return total(_entries([first, *others]))


@_function
def _min(_: Context, first: Value, *others: Value) -> Value:
    numbers = map(as_constant, _entries([first, *others]))
    return reduce(lambda a, b: a if sign(a - b) <= 0 else b, numbers)


@_function
def _max(context: Context, first: Value, *others: Value) -> Value:
    return -as_scalar(_min(context, *(-entry for entry in _entries([first, *others]))))


@_function
def _sign(_: Context, number: Value) -> Value:
    return Expr.number(sign(as_constant(number)))


@_function
def _round(_: Context, number: Value, places: Value = ZERO) -> Value:
    if abs(as_integer(places)) > MAX_TYPED_DIGITS:
        raise LimitError(f"Round to at most {MAX_TYPED_DIGITS} places.")
    scale, value = fmpq(10) ** as_integer(places), as_constant(number)
    return Expr.number((abs(to_rational(value)) * scale + fmpq(1, 2)).floor() / scale * sign(value))


@_function
def _denominator(_: Context, value: Value) -> Value:
    """The least number that makes every coefficient whole."""
    entries = value.entries if isinstance(value, Matrix) else [_polynomial(value)]
    return Expr.number(reduce(fmpz.lcm, (entry.content.q for entry in entries)))


@_function
def _zeros(_: Context, value: Value) -> Value:
    return total(ONE for entry in as_matrix(value).entries if is_zero(entry))
