"""Mark one student's answers on their frozen paper."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256

from deltak.grading.results import Decision, PartResult, StudentResult
from deltak.submissions.fates import Status
from deltak.submissions.sheets import Answer, Answers
from deltak_core.words import listed
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.record import Mend, Paper, Policy
from deltak_grader.key import Kind
from deltak_grader.marker import Marker, is_blank
from deltak_grader.problems import mark_parts
from deltak_grader.verdicts import Credit, Mark, Rule, Verdict

_MATCHES_THE_KEY = (Rule.EXACT, Rule.ROUNDED, Rule.WRONG_FORM, Rule.FOLLOW_THROUGH)
_KEPT = "This is marked against the key as it was before it was mended, which earns more."


@dataclass(frozen=True)
class _Given:
    text: str
    line: int = 0
    doubt: Mark | None = None
    suspicion: str = ""
    restored: str = ""
    decision: Decision | None = None

    @property
    def retyped(self) -> str:
        return self.decision.read_as if self.decision else ""

    @property
    def to_mark(self) -> str:
        return self.retyped or ("" if self.doubt else self.text)


def mark_paper(paper: Paper, answers: Answers, credit: Credit) -> dict[str, PartResult]:
    given = {label: _given(label, part.key.kind, answers) for label, _, part in paper.parts()}
    return _marked(paper, given, credit)


def marked_again(
    result: StudentResult, paper: Paper, credit: Credit, decisions: Mapping[str, Decision]
) -> StudentResult:
    """The same answers against today's keys, with these decisions, by label."""
    if not result.parts:
        return result
    given = {
        label: _Given(
            part.answer, part.line, part.doubt, part.suspicion, part.restored, decisions.get(label)
        )
        for label, part in result.parts.items()
    }
    parts = _marked(paper, given, credit)
    return replace(result, parts=parts, status=status_of(parts))


def status_of(parts: dict[str, PartResult]) -> Status:
    if any(part.points is None for part in parts.values()):
        return Status.PENDING
    is_empty = all(part.outcome != "decided" and is_blank(part.answer) for part in parts.values())
    return Status.BLANK if is_empty else Status.MARKED


def fingerprint(*texts: str) -> str:
    """Short enough to type, blind to spacing at the ends of lines, and never taken for a number."""
    lines = (line.strip() for line in "\0".join(texts).splitlines())
    return "k" + sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:9]


def _given(label: str, kind: Kind, answers: Answers) -> _Given:
    if repeats := answers.repeated.get(label):
        text = "\n\n".join(f"{label}: {one.text}" for one in repeats)
        why = "This part is answered twice, so staff will mark it."
        return _Given(text, repeats[0].line, Mark(Verdict.REVIEW, why, rule=Rule.REPEATED))
    answer = answers.found.get(label, Answer(""))
    if is_blank(answer.text) and answers.unknown:
        text = "\n\n".join(f"{name}: {one.text}" for name, one in answers.unknown.items())
        strays = listed(list(answers.unknown)[:5])
        why = f"This is blank, but the sheet answers {strays}, which the paper lacks."
        return _Given(text, 0, Mark(Verdict.REVIEW, why, rule=Rule.STRAY_LABEL))
    if is_blank(answer.text) and (doubt := _if_blank(label, kind, answers)):
        return _Given("", answer.line, doubt)
    return _Given(answer.text, answer.line, None, answer.suspicion, answer.restored)


def _if_blank(label: str, kind: Kind, answers: Answers) -> Mark | None:
    """Why a part with nothing typed may have been answered all the same."""
    if kind is Kind.TEXT:
        why, rule = "Nothing is typed, so staff will look for this part on paper.", Rule.RUBRIC
    elif label in answers.unasked:
        why, rule = "The table has no column for this part, so staff will mark it.", Rule.NO_COLUMN
    elif answers.has_unread_file:
        why, rule = (
            "This is blank, so staff will look in the file that was not read.",
            Rule.UNREAD_FILE,
        )
    else:
        return None
    return Mark(Verdict.REVIEW, why, rule=rule)


def _marked(paper: Paper, given: dict[str, _Given], credit: Credit) -> dict[str, PartResult]:
    results = {}
    for number, variant in enumerate(paper.problems, 1):
        parts = dict(variant.labelled_parts(number))
        mends = [mend for mend in paper.mends if mend.problem == number]
        marks = _problem_marks(mends, variant, [given[label] for label in parts], credit)
        for (label, part), mark in zip(parts.items(), marks, strict=True):
            one = given[label]
            points = None if mark.verdict.is_pending else mark.credit * part.points
            if one.decision and one.decision.points is not None:
                points = one.decision.points
            results[label] = PartResult(
                one.text,
                one.line,
                mark,
                part.points if label in paper.voided else points,
                part.points,
                variant.template,
                fingerprint(paper.code, label, one.text),
                one.doubt,
                one.decision,
                label in paper.voided,
                one.suspicion,
                one.restored,
            )
    return results


def _problem_marks(
    mends: list[Mend], variant: Variant, given: list[_Given], credit: Credit
) -> Iterator[Mark]:
    texts = [one.to_mark for one in given]
    for index, mark in enumerate(_marks_after(mends, variant, texts, credit)):
        one = given[index]
        # A cell that a spreadsheet may have changed loses no point without staff's word.
        is_suspect = bool(one.suspicion) and mark.verdict is not Verdict.CORRECT
        if is_suspect and one.restored:
            trial = [*texts[:index], one.restored, *texts[index + 1 :]]
            is_suspect = _marks_after(mends, variant, trial, credit)[index].credit > mark.credit
        if one.retyped or not (one.doubt or is_suspect):
            yield mark
        else:
            why = f"A spreadsheet or an editor may have {one.suspicion}, so staff will mark it."
            yield one.doubt or Mark(Verdict.REVIEW, why, rule=Rule.SPREADSHEET)


def _marks(variant: Variant, texts: list[str], credit: Credit) -> list[Mark]:
    answered = zip(variant.parts, texts, strict=True)
    return list(
        mark_parts((p.name, Marker(p.key, variant.setting, credit), t) for p, t in answered)
    )


def _marks_after(
    mends: list[Mend], variant: Variant, texts: list[str], credit: Credit
) -> list[Mark]:
    """Mark against each key that the problem has had, oldest first, under each mend's policy."""
    versions = [*(mend.earlier for mend in mends if mend.earlier), variant]
    policies = [mend.policy for mend in mends if mend.earlier]
    before = _marks(versions[0], texts, credit)
    standing = list(before)
    for policy, old, new in zip(policies, versions, versions[1:], strict=False):
        after = _marks(new, texts, credit)
        for index, mark in enumerate(after):
            # What an earlier mend granted survives a mend of some other part.
            is_untouched = (
                old.parts[index].key.expected == new.parts[index].key.expected
                and before[index].credit == mark.credit
            )
            earlier = standing[index]
            earns_more = earlier.credit > mark.credit and (
                earlier.credit == 1 or not mark.verdict.is_pending
            )
            if not (earns_more and (is_untouched or _is_protected(earlier, policy))):
                standing[index] = mark
            elif _KEPT not in earlier.feedback:
                standing[index] = replace(earlier, feedback=f"{earlier.feedback} {_KEPT}")
        before = after
    return standing


def _is_protected(mark: Mark, policy: Policy) -> bool:
    if policy is Policy.EITHER_KEY:
        return mark.rule in _MATCHES_THE_KEY
    return policy is Policy.LOWER_NO_MARK
