"""The tables in answers/: what people type or paste, and the verdict that each must get."""

import json
from pathlib import Path

import pytest

from deltak.checking import marker_for

ALLOWED = {"wrong": {"partial", "incorrect"}, "refused": {"incorrect", "unreadable", "review"}}


def tables():
    for path in sorted(Path(__file__).with_name("answers").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").split("\n\n")[1:]:
            question, *rows = block.strip().split("\n")
            yield pytest.param(json.loads(question), rows, id=f"{path.stem} {question}")


@pytest.mark.parametrize(("question", "rows"), list(tables()))
def test_each_answer_gets_its_verdict(question, rows):
    marker, misses = marker_for(question), []
    for row in rows:
        wanted, _, answer = row.partition(" ")
        mark = marker.mark(answer.replace(" ⏎ ", "\n"))
        if mark.verdict not in ALLOWED.get(wanted, {wanted}) or mark.rule == "fault":
            misses.append(f"{row}  GOT {mark.verdict} [{mark.read_as}] {mark.feedback}")
    assert not misses, "\n".join(misses)
