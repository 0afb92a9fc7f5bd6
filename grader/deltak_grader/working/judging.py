"""Judge each claim of the working against the problem, and against the lines before it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from typing import TypeVar

from deltak_core.algebra.expr import PI, ZERO, Expr, Monomial, total
from deltak_core.algebra.functions import log
from deltak_core.algebra.statements import Comparison, Statement, comparisons, either, variables_of
from deltak_core.algebra.values import Named, as_statement
from deltak_core.errors import UndecidedError
from deltak_grader.key import Key, Kind
from deltak_grader.kinds.base import Match, Rules
from deltak_grader.kinds.scores import agree_up_to_shared_term, split_scores
from deltak_grader.kinds.sets import SetRules
from deltak_grader.reading.final_set import links_of
from deltak_grader.reading.lines import Line, labelled
from deltak_grader.reading.script import Reading, Script, readable, symbols_in
from deltak_grader.rounding import USUAL, Decimals
from deltak_grader.sets.comparing import proportion
from deltak_grader.sets.functions import is_same_function
from deltak_grader.sets.locus import is_region, locus
from deltak_grader.working.claims import (
    Claim,
    Computation,
    ScoreClaim,
    SetClaim,
    Transcriber,
    restates,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Judged:
    line: int
    is_right: bool
    follows: bool = False  # from the student's own earlier lines
    # If right, it is real progress, unlike the question restated. If wrong, it is a small slip.
    has_merit: bool = False


class Judge:
    def __init__(self, rules: Rules, script: Script, right: Reading) -> None:
        self.rules, self.script, self.right = rules, script, right
        self.transcriber = Transcriber(rules, script)
        self.variables = self.transcriber.variables
        self.claims: list[Claim] = []

    def lines(self, final: Reading, *, is_correct: bool) -> list[Judged]:
        lines = split_scores(self.script)
        working, last = lines[: len(lines) - final.lines], lines[len(lines) - final.lines :]
        for line in working:
            if claim := _unless_undecided(partial(self.transcriber.claim, line)):
                self.claims.append(claim)
        verdicts = (partial(self._judge, claim, is_correct=is_correct) for claim in self.claims)
        judged = [one for one in map(_unless_undecided, verdicts) if one]
        if not last:
            return judged
        if is_correct:
            return [*judged, Judged(last[0].number, is_right=True)]
        follows = not final.broken_link and self._final_follows(last[-1], final)
        # In a list of roots, blame the first that is not one.
        claims = (readable(partial(self.transcriber.claim, line)) for line in last[:-1])
        wrong = (c.line for c in claims if isinstance(c, SetClaim) and not self._is_true(c.reading))
        return [*judged, Judged(next(wrong, last[-1].number), is_right=False, follows=follows)]

    def _judge(self, claim: Claim, *, is_correct: bool) -> Judged | None:
        if isinstance(claim, Computation):
            return Judged(claim.line, claim.is_right, claim.follows, not claim.is_right)
        if isinstance(claim, ScoreClaim):
            return self._score(claim, is_correct=is_correct)
        statement = as_statement(claim.reading.value)
        targets = self._targets(region=is_region(statement))
        is_right = not claim.reading.broken_link and self._is_true(claim.reading)
        # "x1 = 0" may only be on its way to an intercept.
        is_aside = len(variables_of(statement)) == 1 < len(self.variables)
        if not targets or (
            is_aside
            and not is_right
            and isinstance(statement, Comparison)
            and statement.difference.degree == 1
        ):
            return None
        if is_right:
            return Judged(claim.line, is_right=True, has_merit=not claim.is_symbolic)
        earlier = self.claims[: next(i for i, c in enumerate(self.claims) if c is claim)]
        follows = self._follows(claim.reading, earlier) or self._is_true(claim.as_given)
        ours = locus(statement, self.variables)
        is_slip = any(_is_one_term_off(ours, locus(target, self.variables)) for target in targets)
        return Judged(claim.line, False, follows and not claim.reading.broken_link, is_slip)

    def _score(self, claim: ScoreClaim, *, is_correct: bool) -> Judged | None:
        """A score is right beside another that shares its extra term, or with a usual one."""
        if (exact := self._true_score(claim.name)) is None:
            return None
        usual = [((term, ZERO), claim.decimals) for term in self._usual_shared_terms()]
        partners = [
            ((other.score, theirs), Decimals(claim.decimals.places | other.decimals.places))
            for other in self.claims
            if isinstance(other, ScoreClaim) and other.name != claim.name
            if (theirs := self._true_score(other.name)) is not None
        ]
        is_right = any(_share_a_term((claim.score, exact), *pair) for pair in partners + usual)
        if self.rules.key.kind is not Kind.SCORES:  # doubling every score moves no boundary
            is_right |= any(proportion(claim.score - a, exact - b) for (a, b), _ in partners)
        if is_right or (is_correct and not partners):
            return Judged(claim.line, is_right=True, has_merit=is_right and not claim.is_symbolic)
        own = claim.own_score
        follows = own is not None and any(_share_a_term((claim.score, own), *one) for one in usual)
        return Judged(claim.line, False, follows, _is_one_term_off(claim.score, exact))

    def _true_score(self, name: str) -> Expr | None:
        scope = self.rules.setting.scope
        if isinstance(self.right.value, Named):
            return dict(self.right.value.entries).get(name)
        return score if name in scope and isinstance(score := scope[name], Expr) else None

    def _usual_shared_terms(self) -> Iterator[Expr]:
        """What a score may keep of the terms that all classes share, or drop of equal priors."""
        terms = []
        if self.rules.setting.model:
            model = self.rules.setting.scope.classifier.model
            first = model.classes[0]
            terms.append(log(2 * PI) * Expr.number(-model.dimension, 2))
            if model.is_linear:
                terms.append(-model.x.dot(first.precision @ model.x) / 2)
                terms.append(-log(first.covariance.det()) / 2)
            if all(member.prior == first.prior for member in model.classes):
                terms.append(-log(first.prior))
        for kept in product((False, True), repeat=len(terms)):
            yield total(term for term, keep in zip(terms, kept, strict=True) if keep)

    def _targets(self, *, region: bool) -> list[Statement]:
        """The sets that a line of working may rightly describe."""
        setting, borders = self.rules.setting, []
        if isinstance(self.rules, SetRules):
            key = as_statement(self.right.value)
            if region and is_region(key):
                return [key, *comparisons(key)]
            borders = [comparison.difference for comparison in comparisons(key)]
        whole = [either(Comparison(border, "=") for border in borders)] if borders else []
        if setting.model:
            pairs = combinations(setting.class_names, 2)
            borders = [setting.scope.classifier.difference(*pair) for pair in pairs]
        return _about(borders, region=region) + ([] if region else whole)

    def _matches(self, reading: Reading, targets: list[Statement]) -> bool:
        kind = Kind.REGION if is_region(as_statement(reading.value)) else Kind.EQUATION
        rules = SetRules(Key(kind, "", self.variables), self.rules.setting)
        return any(rules.match(reading, target) >= Match.INCOMPLETE for target in targets)

    def _is_true(self, reading: Reading) -> bool:
        return self._matches(reading, self._targets(region=is_region(as_statement(reading.value))))

    def _follows(self, reading: Reading, earlier: list[Claim]) -> bool:
        """From the equation above it, or else from the student's own scores or covariances."""
        region = is_region(as_statement(reading.value))
        above = next((c for c in reversed(earlier) if isinstance(c, SetClaim)), None)
        scores = {c.name: c.score for c in earlier if isinstance(c, ScoreClaim)}
        if above:
            source = as_statement(above.reading.value)
            borders = [c.difference for c in comparisons(source)]
            sources = [source] if is_region(source) == region else _about(borders, region=region)
            if above.is_symbolic and isinstance(source, Comparison):  # δ_A − δ_B = this
                sources += _about([source.right], region=region)
            return self._matches(reading, sources)
        if len(scores) < 2 and (own := self.transcriber.own_classifier()):
            scores = {f"delta_{name}": own.score(name) for name in own.model.names} | scores
        borders = [a - b for a, b in combinations(scores.values(), 2)]
        return self._matches(reading, _about(borders, region=region))

    def _final_follows(self, line: Line, final: Reading) -> bool:
        if isinstance(self.rules, SetRules):
            above = self.transcriber.last_link
            if not line.continues or above is None:
                return self._follows(final, self.claims)
        elif isinstance(final.value, Expr) and final.value.is_constant and len(self.variables) == 1:
            root = Comparison(Expr.variable(self.variables[0]), "=", final.value)
            if self._follows(replace(final, value=root, earlier_links=()), self.claims):
                return True
        source = self.transcriber.last_link if line.continues else None
        tree = readable(lambda: self.transcriber.tree(labelled(self.script.text, line)))
        if tree is None:
            return False
        first, *_, last = [source or links_of(tree)[0], *links_of(tree)]
        if source is None and not symbols_in(first, self.variables):
            return False
        evaluate = self.transcriber.evaluator()
        return bool(readable(lambda: restates(evaluate(first), evaluate(last), final.decimals)))


def _unless_undecided(work: Callable[[], T | None]) -> T | None:
    try:
        return readable(work)
    except UndecidedError:
        return None


def _about(borders: list[Expr], *, region: bool) -> list[Statement]:
    return [Comparison(border, r) for border in borders for r in ("<>" if region else "=")]


def _share_a_term(first: tuple[Expr, Expr], second: tuple[Expr, Expr], decimals: Decimals) -> bool:
    if is_same_function(first[0] - first[1], second[0] - second[1]):
        return True
    return bool(decimals) and agree_up_to_shared_term(first, second, USUAL, decimals)


def _is_one_term_off(ours: Expr | None, theirs: Expr | None) -> bool:
    if not ours or not theirs or len(theirs.coefficients()) < 3:
        return False

    def without(polynomial: Expr, monomial: Monomial) -> Expr:
        return total(
            c * Expr.monomial(m) for m, c in polynomial.coefficients().items() if m != monomial
        )

    return any(proportion(without(ours, m), without(theirs, m)) for m in theirs.coefficients())
