"""Arithmetic against SymPy, and printing against reading."""

import re

import pytest
import sympy
from flint import arb, ctx, fmpq
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from deltak_core.algebra.balls import Point, is_zero, sign
from deltak_core.algebra.limits import budget
from deltak_core.algebra.printing.arrange import arranged
from deltak_core.algebra.printing.spelling import plain, tex, unicode
from deltak_core.algebra.reading.evaluate import Evaluator
from deltak_core.algebra.reading.parser import parse
from deltak_core.algebra.reading.vocabulary import Vocabulary
from deltak_core.errors import LimitError, MathError, UndefinedError

VARIABLES = ("x1", "x2")
PLACE = {"x1": (5, 7), "x2": (-11, 13)}
CONSTANTS = ["0", "1", "2", "3", "12", "(1/2)", "(7/3)", "(-1)", "pi", "log(6)", "sqrt(8)"]
UNARY = ["(-{})", "({}**2)", "({}**3)", "({}**(-1))", "sqrt({})", "log({})", "abs({})", "exp({}/9)"]
POLYNOMIAL = ["({} + {})", "({} - {})", "({}*{})"]


def texts(leaves, unary, binary):
    """Text that both we and SymPy can read."""
    return st.recursive(
        st.sampled_from(leaves),
        lambda inner: (
            st.builds(str.format, st.sampled_from(unary), inner)
            | st.builds(str.format, st.sampled_from(binary), inner, inner)
        ),
        max_leaves=6,
    )


expressions = texts([*CONSTANTS, *VARIABLES * 4], UNARY, [*POLYNOMIAL, "({}/{})"])
polynomials = texts([*CONSTANTS, *VARIABLES * 4], UNARY[:2], POLYNOMIAL)


def tree_of(text):
    return parse(text, Vocabulary.of(VARIABLES))


def value_of(text):
    with budget():
        return Evaluator({}, lambda: VARIABLES)(tree_of(text))


def at_place(expr):
    with ctx.workprec(800):
        return float(Point({name: arb(fmpq(*ratio)) for name, ratio in PLACE.items()}).value(expr))


def real_at_place(text):
    """The value of the text, which must be real at PLACE at every step."""
    evaluate = Evaluator({}, lambda: VARIABLES)
    try:
        with budget():
            value = evaluate(tree_of(text))
        conditions = [(at_place(c.difference), c.relation) for c in evaluate.domain]
    except (UndefinedError, LimitError):
        assume(False)
    assume(all((abs(size) if relation == "!=" else size) > 1e-9 for size, relation in conditions))
    return value


@settings(max_examples=200)
@given(expressions)
def test_values_agree_with_sympy(text):
    value = real_at_place(text)
    place = {name: sympy.Rational(*ratio) for name, ratio in PLACE.items()}
    expected = float(sympy.sympify(text, locals=place).evalf(40))
    assert at_place(value) == pytest.approx(expected, rel=1e-12, abs=1e-30)


@settings(max_examples=60)
@given(polynomials)
def test_a_polynomial_has_the_form_of_its_expansion_by_sympy(text):
    assert value_of(text) == value_of(str(sympy.expand(sympy.sympify(text))))


@settings(max_examples=200)
@given(expressions)
def test_what_is_printed_reads_back(text):
    value = real_at_place(text)
    for printer in (plain, tex, unicode):
        printed = printer(arranged(value))
        assert not re.search(r"[-−+] [-−+]|(?<![\d/^{_x])1 ?[*·]? ?x", printed)
        for spelled in (printed, printer(tree_of(text))):
            again = value_of(spelled)
            assert again == value or at_place(again) == pytest.approx(at_place(value)), spelled


@pytest.mark.parametrize(
    "text",
    [
        "log(6) - log(2) - log(3)",
        "sqrt(3 + 2sqrt(2)) - 1 - sqrt(2)",
        "1/(1 + sqrt(2)) - sqrt(2) + 1",
        "Phi(3) + Phi(-3) - 1",
        "log(1000003*1000033) - log(1000003) - log(1000033)",
    ],
)
def test_a_zero_in_disguise_is_zero(text):
    assert is_zero(value_of(text))


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("exp(pi sqrt(163)) - 640320^3 - 744", -1),
        ("log(1 + 10^-300) - 10^-300", -1),
        ("sqrt(10^400 + 1) - 10^200", 1),
        ("exp(-1999)", 1),
    ],
)
def test_a_near_zero_has_its_sign(text, side):
    assert sign(value_of(text)) == side


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("x1+x2", "x1 + x2"),
        ("x₁²", "x1^2"),
        ("x^2_1", "x1^2"),
        ("x1x2", "x1*x2"),
        ("1/2x1", "(1/2)*x1"),
        ("1/2 ln 2", "(1/2)*log(2)"),
        (r"\frac{1}{2}3", "(1/2)*3"),
        ("-x1^2", "-x1^2"),
        ("2^3^2", "2^(3^2)"),
        ("log 2π", "log(2*pi)"),
        ("2e-3", "2e-3"),
        ("2e - 3", "2*e - 3"),
    ],
)
def test_reading(typed, read):
    assert plain(tree_of(typed)) == read


@pytest.mark.parametrize(
    ("typed", "position", "says"),
    [
        ("1 + ln 3/2", 4, "How far does log reach"),
        ("2 + x3", 4, 'Unknown name "x3"'),
        ("x1 2", 3, "operator is missing"),
        ("x1/2x2", 2, "below the line"),
        ("1 + (2", 4, "never closed"),
        ("2½", 1, "mixed number"),
        ("1 + 1/0", 5, "divides by zero"),
    ],
)
def test_a_refusal_gives_the_place(typed, position, says):
    with pytest.raises(MathError, match=says) as caught:
        value_of(typed)
    assert caught.value.position == position
