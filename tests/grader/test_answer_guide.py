"""The tables of docs/answers.md."""

import re

import deltak
from deltak_core.algebra import limits
from support import CHECKOUT

PAGE = (CHECKOUT / "docs" / "answers.md").read_text(encoding="utf-8")


def rows(heading):
    body = PAGE.split(f"| {heading} |")[1].split("\n\n")[0]
    found = [line.strip("| ").split(" | ") for line in body.split("\n")[2:]]
    assert found
    return found


def examples(cell):
    return re.findall("`([^`]+)`", cell)


def as_expression(typed):
    return deltak.check("x1 + x2", typed)


def test_notation():
    for _, spellings, reading in rows("For"):
        assert {as_expression(typed).read_as for typed in examples(spellings)} == {reading[1:-1]}


def test_ambiguities():
    for ambiguous, clear in rows("Ambiguous"):
        assert as_expression(ambiguous[1:-1]).verdict == "unreadable"
        assert all(as_expression(typed).read_as for typed in examples(clear))


def test_kinds():
    for _, key, answers in rows("Asked for"):
        for typed in examples(answers):
            assert deltak.check(key[1:-1], typed).verdict == "correct", typed


def test_limits():
    assert [int(most.replace(",", "")) for _, most in rows("What")] == [
        limits.MAX_CHARACTERS,
        limits.MAX_LINES,
        limits.MAX_NESTING,
        limits.MAX_DEGREE,
        limits.MAX_TYPED_DIGITS,
        limits.MAX_COMPUTED_DIGITS,
        limits.MAX_EXP_ARGUMENT,
        limits.MAX_MATRIX_ENTRIES,
    ]
