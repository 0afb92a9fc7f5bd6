"""One student's feedback page, which is all that an appeal needs."""

from contextlib import suppress
from fractions import Fraction

from deltak.grading.results import PartResult, StudentResult
from deltak.reports.secrecy import Shown
from deltak_core.algebra.expr import Expr
from deltak_core.algebra.limits import budget
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.statements import Comparison
from deltak_core.algebra.values import as_matrix, as_statement
from deltak_generator.drawing.values import literal
from deltak_generator.drawing.variant import Variant, VariantPart
from deltak_generator.exam.record import Header, Paper
from deltak_generator.figures.comparison import comparison_svg
from deltak_generator.prose.writers import Markup
from deltak_generator.rendering import Renderer
from deltak_grader.geometry import classes_between
from deltak_grader.key import Kind
from deltak_grader.marker import Marker
from deltak_grader.sets.locus import locus

RULES = {
    "exact": "The answer is mathematically the same as the key.",
    "rounded": "The answer is the key, within the rounding that is allowed.",
    "wrong form": "The right set of points in another form than the one asked for earns a share.",
    "follow-through": "A later part is also marked against your own earlier answer.",
    "known mistake": "The answer is the one that a known mistake leads to.",
    "incomplete": "Part of the solution set earns a share.",
    "close": "A decimal answer within 5% that misses the allowed rounding earns a share.",
    "sound working": "Working that is sound after one slip earns a share.",
    "different": "The answer was read, and shown to differ from the key.",
    "broken chain": "Each link of a chain of equalities must hold.",
    "blank": "A part with no answer earns nothing.",
    "unreadable": "An answer that cannot be read is never guessed at. Staff mark it.",
    "limit": "An answer too large to read is marked by staff.",
    "undecided": "An answer that is shown neither right nor wrong is marked by staff.",
    "fault": "An answer on which the grader fails is marked by staff.",
    "rubric": "Staff mark this part against a rubric.",
    "repeated": "Of two different answers to one part, staff choose.",
    "spreadsheet": "An answer that a spreadsheet may have changed is marked by staff.",
    "no column": "A part that a table of answers leaves out is marked by staff.",
    "unread file": "A blank part is marked by staff if a file that came with it was not read.",
    "stray label": "An answer under a label that the paper lacks is placed by staff.",
}


def feedback_page(
    renderer: Renderer, exam: Header, paper: Paper, result: StudentResult, shown: list[Shown]
) -> str:
    return renderer.render(
        "feedback.j2",
        exam=exam,
        paper=paper,
        result=result,
        shown=[one.name.lower() for one in shown],
        rules=RULES,
        picture=_picture,
    )


def _picture(variant: Variant, part: VariantPart, marked: PartResult) -> Markup | None:
    """The student's boundary or region against the right one, unless it is the right one."""
    mark, key = marked.mark, part.key
    kinds = (Kind.EQUATION, Kind.REGION, Kind.NUMBER)
    if key.kind not in kinds or not variant.model or not mark.read_as:
        return None
    model = variant.setting.scope.classifier.model
    if mark.rule in ("exact", "rounded") or (key.kind is Kind.NUMBER and model.dimension > 1):
        return None
    with suppress(Exception), budget():  # no answer, however odd, may stop a run over a picture
        marker = Marker(key, variant.setting)
        typed = (marked.decision.read_as if marked.decision else "") or marked.answer
        theirs = marker.rules.read(marker.rules.script(typed), marker.right.value).value
        right, attempt = (
            Comparison(Expr.variable(model.variables[0]) - value, "=")
            if isinstance(value, Expr)
            else as_statement(value)
            for value in (marker.right.value, theirs)
        )
        polynomial = locus(right, model.variables)
        if polynomial and classes_between(variant.setting, polynomial):
            return comparison_svg(model, attempt, _point(mark.witness), reveal=True)
    return None


def _point(witness: tuple[float, ...] | None) -> Matrix | None:
    if not witness:
        return None
    return as_matrix(literal(f"[{', '.join(str(Fraction(f'{x:.6g}')) for x in witness)}]"))
