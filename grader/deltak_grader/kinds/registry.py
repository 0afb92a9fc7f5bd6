"""Which rules mark which kind."""

from deltak_core.problem.setting import Setting
from deltak_grader.key import Key, Kind
from deltak_grader.kinds.base import Rules
from deltak_grader.kinds.choices import ChoiceRules
from deltak_grader.kinds.formulas import FormulaRules
from deltak_grader.kinds.matrices import DirectionRules, MatrixRules
from deltak_grader.kinds.scalars import ExpressionRules, NumberRules
from deltak_grader.kinds.scores import ScoresRules
from deltak_grader.kinds.sets import SetRules
from deltak_grader.kinds.text import TextRules

_RULES: dict[Kind, type[Rules]] = {
    Kind.EQUATION: SetRules,
    Kind.REGION: SetRules,
    Kind.NUMBER: NumberRules,
    Kind.EXPRESSION: ExpressionRules,
    Kind.MATRIX: MatrixRules,
    Kind.DIRECTION: DirectionRules,
    Kind.SCORES: ScoresRules,
    Kind.FORMULA: FormulaRules,
    Kind.CHOICE: ChoiceRules,
    Kind.TEXT: TextRules,
}


def rules_for(key: Key, setting: Setting) -> Rules:
    has_own_symbols = key.variables and not setting.model and "Sigma" not in key.expected
    if key.kind is Kind.FORMULA and has_own_symbols and "^T" not in key.expected:
        return ExpressionRules(key, setting)
    return _RULES[key.kind](key, setting)
