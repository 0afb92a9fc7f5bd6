"""What a feedback page must withhold while others, or its own student, could still use it."""

from collections import Counter
from enum import IntEnum

from deltak.grading.results import Results, StudentResult
from deltak_generator.authoring.template import Template
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.index import Index, secrets
from deltak_generator.exam.record import Exam, Paper

_SEVERAL = "several"


class Shown(IntEnum):
    ANSWERS = 0  # only what the student wrote, as a right answer beside its mark is a key
    MARKS = 1
    KEYS = 2


class Secrecy:
    def __init__(self, exam: Exam, results: Results, index: Index) -> None:
        self.is_released = results.is_released
        # Without a roster, nobody can tell who else has a paper that several students share.
        seated = [one for one in results.students if one.paper]
        uses = Counter(one.paper for one in seated)
        self._shared = {code for code, count in uses.items() if count > 1}
        # The absent and the held have no parts, and so count as blank.
        awaited = {one.paper for one in seated if one.is_blank} | self._shared
        self._invariant = _with_invariant_parts(exam) if awaited and not self.is_released else set()
        self._holders: dict[str, str] = {}  # of each secret, the awaited paper that has it
        for code in () if self.is_released else awaited:
            for secret in index.secrets(code):
                if self._holders.setdefault(secret, code) != code:
                    self._holders[secret] = _SEVERAL

    def shown(self, result: StudentResult, paper: Paper) -> list[Shown]:
        """For each problem of the paper."""
        return [self._shown(result, n, variant) for n, variant in enumerate(paper.problems, 1)]

    def _shown(self, result: StudentResult, number: int, variant: Variant) -> Shown:
        if self.is_released:
            return Shown.KEYS
        own = secrets(variant, is_invariant=variant.template in self._invariant)
        holders = {self._holders[secret] for secret in own if secret in self._holders}
        if holders - {result.paper} or result.paper in self._shared:
            return Shown.ANSWERS
        parts = (result.parts[label] for label, _ in variant.labelled_parts(number))
        may_resubmit = result.is_blank or any(p.points is None for p in parts)
        return Shown.MARKS if may_resubmit else Shown.KEYS


def _with_invariant_parts(exam: Exam) -> set[str]:
    """The templates on which one option is right whatever the numbers."""
    templates = (Template.parse(name, text) for name, text in exam.header.templates.items())
    return {one.id for one in templates if any(part.invariant for part in one.whole.parts)}
