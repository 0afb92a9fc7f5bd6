"""The tables in answers/: what people type or paste, and the verdict that each must get."""

import pytest

from deltak.checking import marker_for
from typed_answers import fuzzed, tables

ALLOWED = {"wrong": {"partial", "incorrect"}, "refused": {"incorrect", "unreadable", "review"}}


@pytest.mark.parametrize(
    ("question", "rows"), [pytest.param(*table, id=table[0]["expected"]) for table in tables()]
)
def test_each_answer_gets_its_verdict(question, rows):
    marker, misses = marker_for(question), []
    for wanted, answer in rows:
        mark = marker.mark(answer)
        if mark.verdict not in ALLOWED.get(wanted, {wanted}) or mark.rule == "fault":
            misses.append(f"{answer!r} is {mark.verdict}, read as {mark.read_as}: {mark.feedback}")
    assert not misses, "\n".join(misses)


def test_mutated_answers_cause_no_fault():
    faults = [typed for _, marker, typed in fuzzed(0, 500) if marker.mark(typed).rule == "fault"]
    assert not faults
