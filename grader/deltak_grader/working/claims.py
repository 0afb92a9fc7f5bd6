"""Read lines of working into what each one claims, keeping track of the names they define."""

import re
from collections import ChainMap
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from deltak_core.algebra.expr import Expr
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.reading.evaluate import Evaluator
from deltak_core.algebra.reading.tokens import tokenize
from deltak_core.algebra.statements import holds, variables_of
from deltak_core.algebra.syntax import Chain, Group, Joined, Name, Node, Power, unwrapped
from deltak_core.algebra.values import Value, as_matrix, as_scalar, as_statement, simplest
from deltak_core.discriminant.model import GaussianClass, Model
from deltak_core.discriminant.scores import Classifier
from deltak_core.errors import InputError
from deltak_grader.key import Kind
from deltak_grader.kinds.base import Rules, vocabulary_for
from deltak_grader.kinds.scores import class_of_label
from deltak_grader.reading.final_set import links_of
from deltak_grader.reading.lines import Line, labelled
from deltak_grader.reading.script import Reading, Script, evaluator_for, readable, symbols_in
from deltak_grader.reading.statements import StatementReader, is_restatement
from deltak_grader.rounding import Decimals

_OF_X = re.compile(r"\s*\((?:[\s,_{}₁₂₃]|[xyz]\s*_?\{?[1-3]?)*\)$")


@dataclass
class Computation:
    """`Σ⁻¹μ_A = (1, 2)`: one quantity, written several ways."""

    line: int
    is_right: bool
    follows: bool  # with the student's own earlier values


@dataclass
class ScoreClaim:
    line: int
    name: str
    score: Expr
    decimals: Decimals
    is_symbolic: bool
    own_score: Expr | None  # what the student's own earlier values make it


@dataclass
class SetClaim:
    """An equation or inequality in the variables."""

    line: int
    reading: Reading
    as_given: Reading  # with the problem's values for its symbols, not the student's
    is_symbolic: bool


Claim = Computation | ScoreClaim | SetClaim


def restates(first: Value, second: Value, decimals: Decimals) -> bool:
    if not (isinstance(first, Expr | Matrix) and isinstance(second, Expr | Matrix)):
        return False
    ours, theirs = as_matrix(first).entries, as_matrix(second).entries
    return len(ours) == len(theirs) and all(
        is_restatement(a, b, decimals) for a, b in zip(ours, theirs, strict=True)
    )


class Transcriber:
    def __init__(self, rules: Rules, script: Script) -> None:
        self.rules, self.script, self.setting = rules, script, rules.setting
        self.variables = self.setting.scope.variables or rules.variables
        self.vocabulary = vocabulary_for(self.variables, tuple(rules.symbols))
        self.own: dict[str, Value] = {}  # names as the student defined them
        self.last_link: Node | None = None  # what a line that starts with "=" continues
        self._subject: str | None = None

    def evaluator(self, *, as_given: bool = False) -> Evaluator:
        given = cast(dict[str, Value], self.setting.scope)
        own = {n: v for n, v in self.own.items() if not (as_given and n in self.rules.symbols)}
        return evaluator_for(self.variables, ChainMap(own, given))

    def own_classifier(self) -> Classifier | None:
        """The model with the means and covariances that the student wrote down."""
        if not self.setting.model:
            return None

        def as_written(member: GaussianClass) -> GaussianClass:
            covariance = self.own.get(f"Sigma_{member.name}") or self.own.get("Sigma")
            mean = as_matrix(self.own.get(f"mu_{member.name}", member.mean))
            spread = as_matrix(covariance or member.covariance)
            return replace(member, mean=Matrix.column(mean.entries), covariance=spread)

        with suppress(InputError):
            classes = self.setting.scope.classifier.model.classes
            return Classifier(Model(tuple(map(as_written, classes))))
        return None

    def tree(self, line: Line) -> Node:
        def has_no_list(tree: Node) -> bool:
            return not isinstance(tree, Group)

        return self.script.read(line, lambda tree: tree, has_no_list, self.vocabulary)

    def claim(self, line: Line) -> Claim | None:
        above, self.last_link = self.last_link if line.continues else None, None
        named = labelled(self.script.text, line)
        if not line.continues:
            self._subject = self._name_in(named.label)
        if named.label and (self._subject or not readable(lambda: self.tree(line))):
            line = named
        tree = self.tree(line)
        chain, links = unwrapped(tree), links_of(tree)
        relations = chain.relations if isinstance(chain, Chain) else []
        self.last_link = links[-1]
        if self._subject and self._subject.startswith("delta_") and set(relations) <= {"="}:
            return self._score(line, self._subject, links)
        if above is None and self._subject in self.rules.symbols:
            above = Name(self._subject)
        if above is not None:
            links, relations = [above, *links], ["=", *relations]
            tree = Chain(links, relations)
        if set(relations) <= {"="} and (values := readable(lambda: self._values(links))):
            is_computation = all(map(_is_constant, values)) or self._holds(values, tree)
            if self._subject:
                self._define(self._subject, values[-1 if is_computation else 0])
            if len(links) == 1:
                return None
            if len(links) > 1 and is_computation:
                return self._computation(line, links, values, tree)
        return self._set(line, tree) if relations or isinstance(chain, Group | Joined) else None

    def _values(self, links: list[Node], *, as_given: bool = False) -> list[Value]:
        return list(map(self.evaluator(as_given=as_given), links))

    def _holds(self, values: list[Value], tree: Node) -> bool:
        decimals = Decimals.of(tree)
        return all(restates(a, b, decimals) for a, b in pairwise(values))

    def _name_in(self, label: str) -> str | None:
        """The one name in `w` or `δ_A(x)`, unless it is a variable."""
        name = _OF_X.sub("", label)
        if "(" not in name and (member := class_of_label(name, self.setting.class_names)):
            return f"delta_{member}"
        tokens = readable(lambda: tokenize(name, self.vocabulary, (0, len(name)))) or []
        if len(tokens) != 1 or tokens[0].type not in ("NAME", "UNKNOWN"):
            return None
        is_variable = tokens[0].value in (*self.variables, "x") or re.match(r"x_?\d", name)
        return None if is_variable else tokens[0].value

    def _define(self, name: str, value: Value) -> None:
        self.own[name] = value
        is_function = isinstance(value, Expr) and not value.is_constant
        self.vocabulary = self.vocabulary.including([name], [name] if is_function else [])

    def _score(self, line: Line, name: str, links: list[Node]) -> ScoreClaim:
        score = as_scalar(self.evaluator()(links[-1]))
        classifier, member = self.own_classifier(), name.removeprefix("delta_")
        own_score = classifier.score(member) if classifier else None
        self._define(name, score)
        is_symbolic = bool(symbols_in(links[-1], self.variables))
        return ScoreClaim(line.number, name, score, Decimals.of(links[-1]), is_symbolic, own_score)

    def _computation(
        self, line: Line, links: list[Node], values: list[Value], tree: Node
    ) -> Computation:
        is_right = self._holds(self._values(links, as_given=True), tree)
        match unwrapped(links[0]):
            case Power(Name(name), exponent) if self.evaluator()(exponent) == Expr.number(-1):
                if not is_right and (inverse := readable(as_matrix(values[-1]).inverse)):
                    self.own[name] = simplest(inverse)
        return Computation(line.number, is_right, self._holds(values, tree))

    def _set(self, line: Line, tree: Node) -> Claim:
        def reading(*, as_given: bool) -> Reading:
            is_region = self.rules.key.kind is Kind.REGION
            evaluator = self.evaluator(as_given=as_given)
            reader = StatementReader(evaluator, self.variables, region=is_region)
            statement = reader.read(tree)
            return Reading(statement, tree, Decimals.of(tree), broken_link=reader.broken_link)

        own = reading(as_given=False)
        is_symbolic = bool(symbols_in(tree, self.variables))
        given = reading(as_given=True) if is_symbolic and self.own else own
        if not variables_of(as_statement(own.value)):
            truths = (holds(as_statement(one.value)) for one in (given, own))
            return Computation(line.number, *truths)
        return SetClaim(line.number, own, given, is_symbolic)


def _is_constant(value: Value) -> bool:
    return isinstance(value, Expr | Matrix) and all(e.is_constant for e in as_matrix(value).entries)
