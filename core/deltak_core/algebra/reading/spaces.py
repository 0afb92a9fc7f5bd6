"""Put in the commas that `[2 1; 1 2]` and NumPy's `[[2 1] [1 2]]` leave out."""

from dataclasses import dataclass, field

from deltak_core.algebra.reading.tokens import OPERAND_ENDS, Token

_OPERAND_STARTS = frozenset({"NUMBER", "NAME", "OPEN", "CALL", "FUNCTION", "FRACTION", "RADICAL"})


@dataclass
class _Level:
    """The tokens directly inside one pair of brackets."""

    bracket: str
    gaps: list[int] = field(default_factory=list)  # where a space could part two entries
    has_commas: bool = False
    is_list: bool = False


def with_separators(tokens: list[Token], *, matrix_expected: bool) -> list[Token]:
    levels = [_Level("")]
    finished = []
    for index, token in enumerate(tokens):
        level = levels[-1]
        if index and _parts_entries(tokens, index):
            level.gaps.append(index)
            level.is_list |= _is_surely_list(tokens, index, level.bracket, matrix_expected)
        if token.type in ("OPEN", "BAR_OPEN"):
            levels.append(_Level(token.value))
        elif token.type in ("CLOSE", "_BAR_CLOSE"):
            finished.append(levels.pop())
        elif token.type == "_COMMA":
            level.has_commas = True
        elif token.type == "_ROW" and level.bracket == "[":
            level.is_list = True
    separators = {}
    for level in (*finished, *levels):
        for index in level.gaps:
            if "\n" in tokens[index].gap and (level.is_list or level.bracket == "["):
                separators[index] = Token("_ROW", ";", tokens[index].position)
            elif level.is_list and not level.has_commas:
                separators[index] = Token("_COMMA", ",", tokens[index].position)
    if not separators:
        return tokens
    return [t for i, token in enumerate(tokens) for t in (separators.get(i), token) if t]


def _parts_entries(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if not token.gap or tokens[index - 1].type not in OPERAND_ENDS:
        return False
    if token.type == "SIGN":  # [1 -2] has two entries, and [1 - 2] one
        return index + 1 < len(tokens) and not tokens[index + 1].gap
    return token.type in _OPERAND_STARTS


def _is_surely_list(tokens: list[Token], index: int, bracket: str, matrix_expected: bool) -> bool:
    before, token = tokens[index - 1], tokens[index]
    two_numbers = before.type == token.type == "NUMBER"
    if bracket == "[":
        return matrix_expected or two_numbers or before.value + token.value == "]["
    if bracket == "(":
        signed = before.type == "NUMBER" and token.type == "SIGN" and _is_outermost(tokens, index)
        return two_numbers or (matrix_expected and signed)
    only_numbers = all(t.type in ("NUMBER", "SIGN", "OVER", "_ROW") for t in tokens[index - 1 :])
    return bracket == "" and matrix_expected and only_numbers


def _is_outermost(tokens: list[Token], index: int) -> bool:
    return sum(token.type == "OPEN" for token in tokens[:index]) == 1 and not any(
        token.type in ("OPEN", "_COMMA") for token in tokens[index:]
    )
