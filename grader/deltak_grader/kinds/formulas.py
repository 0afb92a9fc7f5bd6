"""Formulas in the problem's symbols, compared by their values on models in general position."""

from functools import cached_property, lru_cache
from itertools import count

from flint import fmpq, fmpq_mat

from deltak_core.algebra.balls import is_zero
from deltak_core.algebra.expr import ONE, Expr, Monomial, monomial_degree, total
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.reading.vocabulary import Vocabulary
from deltak_core.algebra.syntax import Name, Node, walk
from deltak_core.algebra.values import Value, as_matrix, as_scalar
from deltak_core.discriminant.mistakes import Mistakes
from deltak_core.discriminant.model import GaussianClass, Model
from deltak_core.discriminant.scores import Classifier
from deltak_core.problem.setting import Scope, Setting
from deltak_core.problem.symbols import class_symbols, model_symbols
from deltak_core.words import listed
from deltak_grader.kinds.base import Remark, ValueRules, vocabulary_for
from deltak_grader.reading.lines import labelled
from deltak_grader.reading.script import Reading, evaluator_for
from deltak_grader.rounding import Tolerance
from deltak_grader.sets.functions import is_same_function

_INSTANCES = 2
_PRIMES = [n for n in range(11, 400) if all(n % d for d in range(2, 20) if d < n)]
_TERM_NAMES: dict[bool, tuple[str, ...]] = {
    False: ("−½ xᵀΣₖ⁻¹x", "xᵀΣ⁻¹μₖ", "−½ μₖᵀΣ⁻¹μₖ", "−½ log det Σₖ", "log πₖ"),
    True: ("−x²/(2σₖ²)", "xμₖ/σ²", "−μₖ²/(2σ²)", "−½ log σₖ²", "log πₖ"),
}


@lru_cache(maxsize=64)
def general_models(
    names: tuple[str, ...], dimension: int, *, shared: bool, spherical: bool, costs: bool
) -> list[Model]:
    """Models whose numbers are unrelated fractions, so that only true identities hold on them."""
    # Fixed rather than drawn: the same answer must get the same verdict on every run.
    fractions = (
        Expr.number(_PRIMES[n * 7 % len(_PRIMES)], _PRIMES[(n * 13 + 5) % 23] + 2) for n in count(1)
    )
    span = range(dimension)

    def covariance() -> Matrix:
        if spherical or dimension == 1:
            return Matrix.diagonal([next(fractions) ** 2] * dimension)
        factor = Matrix.of((next(fractions) * int(j <= i) for j in span) for i in span)
        return factor @ factor.transposed

    models = []
    for instance in range(_INSTANCES):
        weights, common = [next(fractions) for _ in names], covariance()
        classes = (
            GaussianClass(
                name,
                weight / total(weights),
                Matrix.column(next(fractions) * (-1) ** (index + i + instance) for i in span),
                common if shared else covariance(),
                next(fractions) if costs else ONE,
            )
            for index, (name, weight) in enumerate(zip(names, weights, strict=True))
        )
        models.append(Model(tuple(classes)))
    return models


class FormulaRules(ValueRules):
    """A value here is a table: a row for each general model, and a column for each class as k."""

    joins_signs = True

    @cached_property
    def symbols(self) -> list[str]:
        names = [*model_symbols(self._class_names), *class_symbols("k", 0)]
        return [name for name in names if not name.startswith("delta")]

    @cached_property
    def _class_names(self) -> list[str]:
        return self.setting.class_names or ["A", "B"]

    @cached_property
    def _key_names(self) -> set[str]:
        script = self.script(self.key.expected)
        tree = script.tree(labelled(script.text, script.lines[-1]), decimal_comma=False)
        return {node.name for node in walk(tree) if isinstance(node, Name)}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for((), tuple(self.symbols))

    @cached_property
    def is_score(self) -> bool:
        """Whether the key is a score for class k, from which shared terms may be dropped."""
        return any(name.endswith("_k") for name in self._key_names) and "x" in self._key_names

    @cached_property
    def models(self) -> list[Model]:
        names = self._key_names
        spherical = any(name.startswith("sigma") for name in names)
        if self.setting.model:
            model = self.setting.scope.classifier.model
            dimension, shared, costs = model.dimension, model.is_linear, model.has_costs
        else:
            dimension = 1 if spherical else 2
            shared = not any(name.lower().startswith("sigma_") for name in names)
            costs = any(name.startswith("c_") for name in names)
        classes = tuple(self._class_names)
        return general_models(classes, dimension, shared=shared, spherical=spherical, costs=costs)

    def interpret(self, tree: Node) -> Reading:
        rows, domain = [], []
        for model in self.models:
            classifier, row = Classifier(model), []
            for index in range(len(model.classes)):
                symbols = model_symbols(model.names) | class_symbols("k", index)
                used = {n.name for n in walk(tree) if isinstance(n, Name)} & symbols.keys()
                values = {name: symbols[name](classifier) for name in sorted(used)}
                evaluate = evaluator_for(model.variables, values)
                row.append(as_scalar(evaluate(tree)))
                domain += evaluate.domain
            rows.append(row)
        return Reading(Matrix.of(rows), tree, domain=tuple(domain))

    def is_symbolic(self, link: Node) -> bool:
        return False

    def value_under(self, mistakes: Mistakes) -> Value:
        assert self.key.recipe
        return Matrix.of(
            (
                as_scalar(
                    Scope(Setting({"k": name}, model=model), mistakes).evaluate(self.key.recipe)
                )
                for name in model.names
            )
            for model in self.models
        )

    def _comparable(self, value: Value) -> list[Expr]:
        rows = as_matrix(value).rows
        if self.is_score:
            return [entry - row[0] for row in rows for entry in row[1:]]
        return as_matrix(value).entries

    def is_same(self, reading: Reading, expected: Value) -> bool:
        pairs = zip(self._comparable(reading.value), self._comparable(expected), strict=True)
        return all(is_same_function(a, b, reading.domain) for a, b in pairs)

    def is_near(self, reading: Reading, expected: Value, tolerance: Tolerance) -> bool:
        return False

    def explain(self, reading: Reading, expected: Value) -> Remark:
        if self.is_same(reading, -as_matrix(expected)):
            return Remark("The whole formula has the wrong sign.")
        terms = self._terms()
        right = self._comparable(expected)
        if any(
            not is_zero(total(parts) - one)
            for one, *parts in zip(right, *terms.values(), strict=True)
        ):
            return Remark("")  # the key is not the plain score, so its terms are not known
        gaps = list(map(Expr.__sub__, self._comparable(reading.value), right))
        sizes = _multiples(gaps, list(terms.values()))
        if sizes is None:
            return Remark(self._unexplained(gaps, terms))
        return Remark(
            " ".join(_term_fault(n, 1 + s) for n, s in zip(terms, sizes, strict=True) if s)
        )

    def _terms(self) -> dict[str, list[Expr]]:
        """Each term of the score that does not cancel, as `_comparable` would list it."""
        tables = [[Classifier(model).terms(name) for name in model.names] for model in self.models]
        names = _TERM_NAMES[self.models[0].dimension == 1]
        if not self.models[0].is_linear:
            names = tuple(n.replace("Σ⁻¹", "Σₖ⁻¹").replace("σ²", "σₖ²") for n in names)
        terms = {
            name: self._comparable(Matrix.of((one[index] for one in row) for row in tables))
            for index, name in enumerate(names)
        }
        return {name: values for name, values in terms.items() if any(values)}

    def _unexplained(self, gaps: list[Expr], terms: dict[str, list[Expr]]) -> str:
        """Where no multiple of the terms explains the gap, its kind still points to one."""
        wrong = {_term_kind(monomial) for gap in gaps for monomial in gap.terms}
        kinds = {name: _term_kind(next(iter(values[0].terms))) for name, values in terms.items()}
        suspects = [name for name, kind in kinds.items() if kind in wrong]
        if not suspects:
            return "It has an extra term that depends on the class."
        return f"Check {listed((f'the term {name}' for name in suspects), 'and')}."


def _term_kind(monomial: Monomial) -> int:
    """The degree in x, or −1 for a logarithm."""
    return monomial_degree(monomial) or -int(bool(monomial))


def _term_fault(name: str, size: fmpq) -> str:
    if not size:
        return f"The term {name} is missing."
    if size == -1:
        return f"The term {name} has the wrong sign."
    return f"The term {name} is multiplied by {size}."


def _multiples(target: list[Expr], basis: list[list[Expr]]) -> list[fmpq] | None:
    """The rational weights by which the lists in `basis` add up to `target`, if there are any."""
    columns = [*basis, target]
    places = sorted({(i, m) for column in columns for i, e in enumerate(column) for m in e.terms})
    table = [[column[i].terms.get(m, fmpq(0)) for column in columns] for i, m in places]
    reduced, rank = fmpq_mat(table).rref()
    rows = reduced.tolist()
    if rank != len(basis) or any(rows[i][i] != 1 for i in range(rank)):
        return None
    return [row[-1] for row in rows[:rank]]
