"""The most costly answers that we know how to write."""

from random import Random

_DIGITS = Random(1)


def _big(digits=99):
    return str(_DIGITS.randrange(10 ** (digits - 1), 10**digits))


def _filled(piece, start="", end=""):
    return start + piece * ((9_990 - len(start + end)) // len(piece)) + end


def _matrix(size, entry):
    rows = (", ".join(entry(i, j) for j in range(size)) for i in range(size))
    return "[" + "; ".join(rows) + "]"


VALUES = {
    "tower": "9^9^9^9",
    "long tower": _filled("9^", end="9"),
    "brackets": "(" * 4_000 + "1" + ")" * 4_000,
    "megabyte": "1+" * 500_000 + "1",
    "huge power": "(x1 + x2 + 1)^1000000",
    "huge power of one": "1^(10^999)",
    "huge power of e": "(2e)^(10^999)",
    "huge power of pi": "pi^(10^999)",
    "power of exp": "exp(1999)^(10^900)",
    "exp of a power of exp": "exp(exp(1999)^(10^9))",
    "exp of exp": "exp(exp(exp(exp(exp(x1)))))",
    "exp of a log": "exp(10^900 log(x1))",
    "high degree": "(x1 + x2 + log(2) + log(3))^40",
    "log of a huge number": "log(10^999 + 7)",
    "logs of huge numbers": "+".join(f"log({_big()})" for _ in range(90)),
    "log of a huge semiprime": f"log({_big(30)}*{_big(30)}*{_big()}^9 + 1)",
    "root of a huge number": f"sqrt({_big()}^10 + 1)",
    "Phi of huge numbers": "+".join(f"Phi({n}.{_big(90)})" for n in range(30, 100)),
    "Phi at high precision": "+".join(f"Phi({n}) + Phi(-{n}) - 1" for n in range(90)) + "+1e-999",
    "nested Phi": "Phi(" * 39 + "x1 + 1e-999" + ")" * 39,
    "nested radicals": "sqrt(1 + " * 39 + "x1" + ")" * 39,
    "nested constant radicals": "sqrt(1 + " * 39 + "2" + ")" * 39,
    "many radicals": "+".join(f"sqrt(x1 + {n})" for n in range(30)),
    "many bars": "+".join(f"|x1 - {n}x2 + {n * n}|" for n in range(30)),
    "continued fraction": "1/(x1 + " * 39 + "x1" + ")" * 39,
    "many fractions": "+".join(f"1/(x1 + {n}x2 + 1)" for n in range(200)),
    "many factors": "".join(f"(x1 + {n}x2 - {n * n})" for n in range(30)),
    "many roots": "".join(f"(x1 - {n}.1)" for n in range(40)),
    "close roots": f"x1^40 - 2({_big(20)}x1 - 1)^2",
    "sparse": "x1^40 x2^39 + x1^17 - x2^33 + 1e-999",
    "high root": "x1^(1/999) + x2^(1/997)",
    "determinant": "det(" + _matrix(45, lambda i, j: str(_DIGITS.randrange(99))) + ")",
    "symbolic determinant": "det(" + _matrix(12, lambda i, j: f"x1 + {i**j % 17}") + ")",
    "inverse": _matrix(9, lambda i, j: f"1/{_big(90)}") + "^-40",
    "matrix power": _matrix(45, lambda i, j: "1") + "^40",
    **{
        f"only {piece!r}": _filled(piece, "1", "1")
        for piece in (
            *" -+x,.|&_{[(\\'$²=<;\t√±*",
            *("x1", " 1", "1,", "+1", "*2", "/2", "ln ", " so ", "a_", "\\frac", "\\text{", "{x "),
            *("\\left ", "() ", "=1", "<x1", " or x1=1", ", x1>1", "\n+ 1", " and", "} ", ". "),
        )
    },
    "spaces after a name": _filled(" ", "x", "1"),
    "spaces in a set": _filled(" ", "{x", "1}"),
    "spaces at the end": _filled(" ", "(1", "\n)"),
    "long vector": _filled(" -1", "(1", ")"),
    "long label": _filled("(a)", "f(", ") = 1"),
    "working": "\n".join(f"(x1 + x2 + {n})^9 = (x1 - {n}.5)^8" for n in range(99)) + "\n1",
    "working with roots": "\n".join(f"x1 = {n},5 + sqrt(x2 + {n})" for n in range(100)),
    "continued working": "1" + "".join(f"\n= (x1 + {n}.5)^7" for n in range(99)),
}
