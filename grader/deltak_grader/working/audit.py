"""What the working of an answer shows, as a whole."""

from dataclasses import dataclass
from functools import partial

from deltak_core.algebra.statements import Comparison
from deltak_core.algebra.syntax import Chain, unwrapped
from deltak_grader.kinds.base import Rules
from deltak_grader.kinds.choices import ChoiceRules
from deltak_grader.kinds.formulas import FormulaRules
from deltak_grader.kinds.scores import class_of_label
from deltak_grader.reading.lines import labelled
from deltak_grader.reading.script import Reading, Script, readable
from deltak_grader.working.judging import Judge, Judged


@dataclass(frozen=True)
class Audit:
    first_wrong_line: int | None = None
    remark: str = ""
    earns_credit: bool = False


def audit(
    rules: Rules, script: Script, final: Reading, right: Reading, *, is_correct: bool
) -> Audit:
    if len(script.lines) <= max(final.lines, 1) or isinstance(rules, ChoiceRules):
        return Audit()
    if isinstance(rules, FormulaRules):
        lines = _derivation(rules, script, right)
    else:
        lines = Judge(rules, script, right).lines(final, is_correct=is_correct)
    index = next((index for index, line in enumerate(lines) if not line.is_right), None)
    if index is None:
        return Audit()
    earlier, slip, later = lines[:index], lines[index], lines[index + 1 :]
    if is_correct:
        return Audit(slip.line, f"Line {slip.line} of the working is wrong, though.")
    remark = f"The first wrong line is line {slip.line}."
    stray = next((line for line in later if not (line.follows or line.is_right)), None)
    if stray:
        return Audit(slip.line, f"{remark} Line {stray.line} does not follow from it.")
    # Any equation can be rearranged, so sound steps count only after real work or a small slip.
    has_merit = any(line.has_merit for line in earlier) or (slip.has_merit and bool(later))
    is_empty = isinstance(final.value, Comparison) and final.value.difference.is_constant
    remark += " The rest follows from it." if later else ""
    return Audit(slip.line, remark, has_merit and not is_empty)


def _derivation(rules: FormulaRules, script: Script, right: Reading) -> list[Judged]:
    """Each line is a formula for the key, or an identity on the side."""
    judged: list[Judged] = []
    above, is_about_key = None, True
    for line in script.lines:
        label = labelled(script.text, line).label
        reading = readable(partial(rules.read_line, script, line, None))
        if not line.continues and line is not script.lines[-1]:
            is_identity = reading is None or isinstance(unwrapped(reading.tree), Chain)
            is_about_key = bool(class_of_label(label, [])) if label else not is_identity
        if reading and (is_about_key or line is script.lines[-1]):
            is_right = not reading.broken_link and rules.is_same(reading, right.value)
            follows = above is not None and rules.is_same(reading, above.value)
            judged.append(Judged(line.number, is_right, follows, has_merit=is_right))
            above = reading
        elif reading and reading.broken_link:
            judged.append(Judged(line.number, is_right=False))
    return judged
