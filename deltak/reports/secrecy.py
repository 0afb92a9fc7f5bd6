"""What a feedback page must hold back while others, or its own student, could still use it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum

from deltak.grading.results import Results, StudentResult
from deltak_generator.authoring.template import Template
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.record import Exam, Paper
from deltak_grader.key import Kind


class Shown(IntEnum):
    ANSWERS = 0  # only what the student wrote, as a right answer beside its mark is a key
    MARKS = 1
    KEYS = 2


class Secrecy:
    def __init__(self, exam: Exam, results: Results) -> None:
        self.is_released = results.is_released
        # Without a roster, nobody can tell who else has a paper that several students share.
        seated = [one for one in results.students if one.paper]
        uses = Counter(one.paper for one in seated)
        self._shared = {code for code, count in uses.items() if count > 1}
        # The absent and the held have no parts, and so count as blank.
        awaited = {one.paper for one in seated if one.is_blank} | self._shared
        self._invariant = _with_invariant_parts(exam) if awaited and not self.is_released else set()
        self._in_use: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for code in () if self.is_released else awaited:
            for variant in exam.paper(code).problems:
                for secret in self._secrets(variant):
                    self._in_use[secret].add(code)

    def shown(self, result: StudentResult, paper: Paper) -> list[Shown]:
        """For each problem of the paper."""
        return [self._shown(result, n, variant) for n, variant in enumerate(paper.problems, 1)]

    def _shown(self, result: StudentResult, number: int, variant: Variant) -> Shown:
        if self.is_released:
            return Shown.KEYS
        holders = {
            code for secret in self._secrets(variant) for code in self._in_use.get(secret, ())
        }
        if holders - {result.paper} or result.paper in self._shared:
            return Shown.ANSWERS
        parts = (result.parts[label] for label, _ in variant.labelled_parts(number))
        may_resubmit = result.is_blank or any(p.points is None for p in parts)
        return Shown.MARKS if may_resubmit else Shown.KEYS

    def _secrets(self, variant: Variant) -> Iterator[tuple[str, ...]]:
        """Two problems that have one of these in common give each other's answers away."""
        yield variant.template, "values", *variant.values.values()
        general = (Kind.FORMULA, Kind.TEXT)
        keys = [p.key.expected for p in variant.parts if p.key.kind not in (*general, Kind.CHOICE)]
        if keys:
            yield variant.template, "keys", *keys
        for part in variant.parts:
            if part.key.kind in general:
                yield variant.template, "general", part.key.expected, part.rubric
        if variant.template in self._invariant:
            yield (variant.template,)


def _with_invariant_parts(exam: Exam) -> set[str]:
    """The templates on which one option is right whatever the numbers."""
    templates = (Template.parse(name, text) for name, text in exam.header.templates.items())
    return {one.id for one in templates if any(part.invariant for part in one.whole.parts)}
