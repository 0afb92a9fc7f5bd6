"""Mark one student's answers on their frozen paper."""

from fractions import Fraction

from deltak.grading.results import PartResult, Status
from deltak_core.words import listed
from deltak_generator.exam.record import Paper
from deltak_grader.marker import Marker
from deltak_grader.problems import mark_parts
from deltak_grader.sheets import Answer, Answers
from deltak_grader.verdicts import Credit, Mark, Verdict


def mark_paper(paper: Paper, answers: Answers, credit: Credit) -> dict[str, PartResult]:
    results = {}
    for number, variant in enumerate(paper.problems, 1):
        parts = dict(variant.labelled_parts(number))
        given = {label: _only_answer(label, answers) for label in parts}
        marks = mark_parts(
            (part.name, Marker(part.key, variant.setting, credit), given[label].text)
            for label, part in parts.items()
        )
        for (label, part), mark in zip(parts.items(), marks, strict=True):
            results[label] = _result(label, given[label], mark, part.points, answers)
    return results


def _only_answer(label: str, answers: Answers) -> Answer:
    return Answer("") if label in answers.repeated else answers.found.get(label, Answer(""))


def _result(label: str, answer: Answer, mark: Mark, most: Fraction, answers: Answers) -> PartResult:
    if repeats := answers.repeated.get(label):
        answer = Answer("\n\n".join(f"{label}: {one.text}" for one in repeats), repeats[0].line)
        mark = Mark(
            Verdict.REVIEW, "This part is answered twice, so staff will mark it.", rule="repeated"
        )
    elif mark.verdict is Verdict.BLANK and answers.unknown:
        strays = listed(list(answers.unknown)[:5])
        answer = Answer("\n\n".join(f"{name}: {one.text}" for name, one in answers.unknown.items()))
        text = f"This is blank, but the sheet answers {strays}, which the paper lacks."
        mark = Mark(Verdict.REVIEW, text, rule="stray label")
    points = None if mark.verdict.is_pending else mark.credit * most
    return PartResult(answer.text, answer.line, mark, points, most)


def status_of(parts: dict[str, PartResult]) -> Status:
    if any(part.points is None for part in parts.values()):
        return Status.PENDING
    is_blank = all(part.mark.verdict is Verdict.BLANK for part in parts.values())
    return Status.BLANK if is_blank else Status.MARKED
