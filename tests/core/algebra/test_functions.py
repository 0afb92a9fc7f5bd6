"""arctan, the logistic function and counting, against SymPy. Their names are not reserved."""

from random import Random

import pytest
import sympy
from flint import arb, ctx, fmpq

from deltak_core.algebra import limits
from deltak_core.algebra.balls import Point
from deltak_core.algebra.expr import Expr
from deltak_core.algebra.functions import substitute
from deltak_core.algebra.printing.arrange import arranged, as_text
from deltak_core.algebra.printing.spelling import plain, tex, unicode
from deltak_core.algebra.reading.evaluate import Evaluator
from deltak_core.algebra.reading.parser import parse
from deltak_core.algebra.reading.tokens import CONNECTIVES, KEYWORDS
from deltak_core.algebra.reading.vocabulary import YIELDING_FUNCTIONS, Vocabulary
from deltak_core.errors import LimitError
from deltak_core.problem.setting import Setting

LEAVES = ["x", "x", "0", "1", "(-1)", "(7/3)", "sqrt(3)", "(-1/sqrt(3))", "pi", "log(6)"]
FORMS = ["atan({})", "atan({} - {})", "sigmoid({})", "({} + {})", "({}*{})", "(-{})"]


def tree_of(text):
    return parse(text, Vocabulary.of(["x"]))


def value_of(text):
    with limits.budget():
        return Evaluator({}, lambda: ["x"])(tree_of(text))


def drawn(random, depth):
    if not depth:
        return random.choice(LEAVES)
    return random.choice(FORMS).format(drawn(random, depth - 1), drawn(random, depth - 1))


def test_values_agree_with_sympy_to_50_digits_and_read_back():
    random = Random(0)
    names = {"x": sympy.Rational(-5, 7), "sigmoid": lambda z: (1 + sympy.tanh(z / 2)) / 2}
    for _ in range(150):
        text = drawn(random, random.randint(1, 3))
        value = value_of(text)
        printed = (value_of(spell(arranged(value))) for spell in (plain, tex, unicode))
        with ctx.workprec(400):
            expected = arb(str(sympy.sympify(text, locals=names).evalf(70)))
            for ours in (value, substitute(value, {"x": Expr.number(-5, 7)}), *printed):
                gap = Point({"x": arb(fmpq(-5, 7))}).value(ours) - expected
                assert abs(gap) < arb(10) ** -50, text


@pytest.mark.parametrize("tangent", ["0", "1", "-1", "sqrt(3)", "-sqrt(12)/2", "1/sqrt(3)"])
def test_a_known_angle_is_exact(tangent):
    assert value_of(f"atan({tangent})") == value_of(str(sympy.atan(sympy.sympify(tangent))))


def test_counts_agree_with_sympy_up_to_their_limits():
    random = Random(0)
    for n in [0, limits.MAX_FACTORIAL, *random.sample(range(limits.MAX_FACTORIAL), 20)]:
        assert value_of(f"{n}! + 0").integer == sympy.factorial(n)
    most = limits.MAX_CHOSEN_FROM
    pairs = [sorted(random.choices(range(most), k=2)) for _ in range(20)]
    for k, n in [(0, 0), (most // 2, most), *pairs]:
        for text in (f"choose({n}, {k})", f"{n}C{k}", rf"\binom{{{n}}}{{{k}}}"):
            assert value_of(f"1*{text}").integer == sympy.binomial(n, k)


@pytest.mark.parametrize("text", ["factorial(401)", "factorial(10^99)", "choose(10^99, 10^98)"])
def test_a_count_past_its_limit_is_not_computed(text):
    with pytest.raises(LimitError):
        value_of(text)


def test_a_power_of_ten_makes_the_same_decimal_as_e():
    random = Random(0)
    for _ in range(50):
        digits, exponent = str(random.randint(1, 999) / 10), random.randint(-9, 9)
        for mantissa in (digits, digits.replace(".", "")):
            number = tree_of(f"{mantissa}*10^{exponent}")
            assert number == tree_of(f"{mantissa}e{exponent}")
            assert str(number.value) == str(sympy.Rational(mantissa) * sympy.S(10) ** exponent)


def test_counts_in_tex():
    assert tex(tree_of("2*factorial(3)*(1 + 2)!*5C2")) == (
        r"2 \cdot 3! \cdot (1 + 2)! \binom{5}{2}"
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [("n!", "24"), ("choose(n, 2)", "6"), ("4 atan(n/4)", "pi"), ("if(n!=4, 1, 2)", "2")],
)
def test_in_a_template(text, value):
    assert as_text(Setting({"n": Expr.number(4)}).scope.evaluate(text)) == value


@pytest.mark.parametrize(
    "name",
    sorted(
        {*YIELDING_FUNCTIONS, *filter(str.isascii, CONNECTIVES), "C", "atan2"} - {"e", *KEYWORDS}
    ),
)
def test_a_template_may_have_its_own_use_for_a_name(name):
    scope = Setting({name: Expr.number(7)}).scope
    assert as_text(scope.evaluate(f"2 {name} + {name}(1 + 1) + 3! + 4 {name} (1)")) == "62"
