"""Quiz and template files as people type and paste them."""

from fractions import Fraction

import pytest

from deltak_core.errors import InputError
from deltak_generator.authoring.courses import problems_in
from deltak_generator.authoring.quiz import load_quiz
from deltak_generator.authoring.template import Template
from support import write

QUIZ = """\
title: Week 5
problems:
  - template: lda-2d-equal-priors
    with: [sketch]
credit: {wrong_form: 0.5}
"""
TEMPLATE = """\
id: t
title: T
parameters:
  n: {integers: [-4, 9]}
  m: {choice: [1, 2]}
require:
  - n > 5
question: Q
parts:
  - {ask: A, answer: n, tolerance: 0.001, catches: [prior-omitted]}
  - {ask: B, answer: '"a"', options: {a: One, b: Two}}
"""


def read(folder, typed, instead):
    assert (instead in QUIZ) != (instead in TEMPLATE)
    if instead in QUIZ:
        return load_quiz(write(folder / "q.yaml", QUIZ.replace(instead, typed))).file
    return Template.parse("t.yaml", TEMPLATE.replace(instead, typed)).whole


@pytest.mark.parametrize(
    ("typed", "instead"),
    [
        ("“Week 5”", "Week 5"),
        ("Week 5  #3 of the term\n\t\nminutes: null\ninstructions: ~", "Week 5"),
        ("\u200bPROBLEMS:", "problems:"),
        ("\u3000\u00a0- template", "  - template"),
        ("‘Sketch’", "sketch"),
        ("Wrong form: 50 %}\n---", "wrong_form: 0.5}"),
        ("[−4, 9]", "[-4, 9]"),
        ("1e-3", "0.001"),
        ("Prior omitted", "prior-omitted"),
        ("‘“a”’", "'\"a\"'"),
    ],
)
def test_another_spelling_reads_alike(tmp_path, typed, instead):
    assert read(tmp_path, typed, instead) == read(tmp_path, instead, instead)


@pytest.mark.parametrize(
    ("typed", "instead", "says"),
    [
        ("“Week 5: LDA”", "Week 5", ":1: .*straight quotes"),
        ("Stat 101 #3", "Week 5", ":1: A # starts a comment"),
        ("Give the # of points", "Week 5", ":1: A # starts a comment"),
        ("title:Week 5", "title: Week 5", "colon and a space"),
        ("  • classify-point\nx:\n  - template", "  - template", ":3: Start each item"),
        ("0,5", "0.5", ":5: .*has a comma"),
        ("0.5, Wrong-form: 1", "0.5", ":5: .*given twice"),
        ("0.5}\n---\n{a: b", "0.5", "Remove the ---"),
        ("[sketch]\n    points: 1,000", "[sketch]", ":5: .*Write a number"),
        ("[0,5, 1,5]", "[1, 2]", ":5: Write decimals with a point"),
        ("! n > 5", "n > 5", ":7: YAML drops"),
        ("1e-999999999", "0.001", ":10: .*Write a number"),
        ("Yes, it is", "One", ":11: .*has a comma"),
        ("“Yes, it is”", "One", ":11: Use straight quotes"),
        ("[a, b, a]", "{a: One, b: Two}", ":11: .*options are the same"),
    ],
)
def test_what_would_be_misread_is_refused_by_line(tmp_path, typed, instead, says):
    with pytest.raises(InputError, match=says):
        read(tmp_path, typed, instead)


def test_credit_is_what_was_typed(tmp_path):
    quiz = load_quiz(write(tmp_path / "q.yaml", QUIZ.replace("wrong_form: 0.5", "Mistake: '0,1'")))
    assert quiz.credit.mistake == Fraction(1, 10)


def test_another_programs_yaml_in_a_course_is_passed_over(tmp_path):
    assert problems_in(write(tmp_path / "site.yml", "key: !ENV KEY"), is_named=False) == []
