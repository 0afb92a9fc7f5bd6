"""Boundaries of random models, written in many ways that are right or wrong by construction."""

import re
from random import Random

import sympy as sp

DIMENSIONS = (2, 2, 1, 2, 3, 2, 2, 1, 2, 2, 1, 3)
QUADRATIC = (1, 2, 5, 8)  # which of those models are QDA


def cases(seed=0):
    random = Random(seed)
    found = []
    for index, dimension in enumerate(DIMENSIONS):
        found += _cases_of(_model(random, dimension, shared=index not in QUADRATIC), random)
    return found


def _model(random, dimension, *, shared):
    def covariance():
        factor = sp.Matrix(dimension, dimension, lambda *_: random.randint(-1, 1))
        return factor * factor.T + random.randint(1, 2) * sp.eye(dimension)

    common, prior = covariance(), sp.Rational(random.choice([1, 2, 3, 7, 8, 9]), 10)
    while True:
        means = [sp.Matrix([random.randint(-4, 5) for _ in range(dimension)]) for _ in "AB"]
        classes = [
            (prior, means[0], common),
            (1 - prior, means[1], common if shared else covariance()),
        ]
        x = _variables(dimension)
        f = _difference(classes, x)
        is_curved = sp.degree(f, x[-1]) == 2 and classes[0][2].det() != classes[1][2].det()
        sides = {bool(f.subs(dict(zip(x, mean, strict=True))) > 0) for mean in means}
        if f.free_symbols == set(x) and len(sides) == 2 and (shared or is_curved):
            return classes


def _variables(dimension):
    return sp.Matrix(sp.symbols(f"x1:{dimension + 1}") if dimension > 1 else [sp.Symbol("x")])


def _score(member, x, mistake=None):
    prior, mean, covariance = member
    precision = {"covariance-not-inverted": covariance, "covariance-ignored": sp.eye(len(x))}.get(
        mistake, covariance.inv()
    )
    return sp.expand(
        -(x.T * precision * x)[0] / 2 * int(mistake != "quadratic-term-dropped")
        + (x.T * precision * mean)[0]
        - (mean.T * precision * mean)[0] / (1 if mistake == "half-dropped" else 2)
        - sp.log(covariance.det()) / 2 * int(mistake != "log-det-omitted")
        + sp.log(prior) * {"prior-omitted": 0, "prior-sign": -1}.get(mistake, 1)
    )


def _difference(classes, x, mistake=None):
    return _score(classes[0], x, mistake) - _score(classes[1], x, mistake)


def _rounded(f, x, places, off=0):
    terms = sp.Poly(f, *x).terms()
    return (
        " + ".join(
            f"{float(c) * (1 + off * (not any(powers))):.{places}f}*{sp.prod(map(pow, x, powers))}"
            for powers, c in terms
        )
        .replace("+ -", "- ")
        .replace("*1 ", " ")
        .removesuffix("*1")
    )


def _cases_of(classes, random):
    x = _variables(len(classes[0][1]))
    f, last = _difference(classes, x), x[-1]
    g = sp.expand(6 * f)
    constant, rest = g.as_independent(*x)
    moved, logs = f"{rest} = {-constant}", sp.logcombine(-constant, force=True)
    is_linear = sp.Poly(f, *x).total_degree() == 1
    subscripts = str.maketrans("123", "₁₂₃")
    right = [
        f"{f} = 0",
        f"{g} = 0",
        moved,
        re.sub(r"(\d)\*x", r"\1x", moved),
        re.sub(r"x(\d)", r"x_\1", moved).replace("log", "ln"),
        f"{g} == 0".replace("log", "np.log"),
        f"{sp.latex(rest)} = {sp.latex(-constant)}",
        rf"$\boxed{{{sp.latex(f, ln_notation=True)} = 0}}$",
        re.sub(r"x\d", lambda m: m[0].translate(subscripts), moved)
        .replace("**2", "²")
        .replace("-", "−"),
        f"{_score(classes[0], x)} = {_score(classes[1], x)}",
        f"{sp.expand_log(f, force=True)} = 0",
        f"{rest} = {logs}",
        *(f"{_rounded(f, x, places)} = 0" for places in (3, 4, 5)),
    ]
    wrong = [
        f"{g + 1} = 0",
        f"{sp.latex(rest)} = {sp.latex(1 - constant)}",
        f"{rest} = {constant}",
        f"{g} = {g}",
        f"{_rounded(f, x, 3, off=0.15)} = 0",
    ]
    a, b, c = (f.coeff(last, n) for n in (2, 1, 0))
    if is_linear:
        solved = sp.expand(-c / b)
        right += [f"({g})^2 = 0", f"{last} = {solved}", f"{sp.latex(last)} = {sp.latex(solved)}"]
        right += [f"{last} ≈ {solved.evalf(5)}", f"{last} = {solved.evalf(5)}".replace(".", ",")]
        wrong += [f"({g})*({x[0]} - 37) = 0", f"{g.subs(last, -last)} = 0"]
    else:
        centre, root = sp.expand(-b / (2 * a)), f"sqrt({sp.expand(b**2 / (4 * a**2) - c / a)})"
        right += [
            f"{last} = {centre} ± {root}",
            f"{last} = {centre} + {root} or {last} = {centre} - {root}",
        ]
        wrong += [f"{last} = {centre} + {root}"]

    typed = {"kind": "equation", "variables": list(map(str, x)), "expected": f"{f} = 0"}
    found = [{**typed, "answer": answer, "right": answer in right} for answer in right + wrong]
    region = {**typed, "kind": "region", "expected": f"{f} > 0"}
    for answer, is_right in ((f"{g} > 0", True), (f"{-g} < 0", True), (f"{-g} > 0", False)):
        found.append({**region, "answer": answer, "right": is_right})

    members = [
        {"name": name, "prior": str(p), "mean": list(map(str, m)), "covariance": s.tolist()}
        for name, (p, m, s) in zip("AB", classes, strict=True)
    ]
    for member in members:
        member["covariance"] = [list(map(str, row)) for row in member["covariance"]]
    modelled = {**typed, "model": {"classes": members}}
    mistakes = ["covariance-not-inverted", "prior-omitted", "prior-sign"]
    mistakes += (
        ["covariance-ignored", "half-dropped"]
        if is_linear
        else ["log-det-omitted", "quadratic-term-dropped"]
    )
    for mistake in mistakes:
        slipped = _difference(classes, x, mistake)
        if not sp.cancel(slipped / f).is_constant(*x):
            found.append({**modelled, "answer": f"{sp.expand(2 * slipped)} = 0", "right": False})
    slip = random.randint(0, 1)
    lines = [
        right[9],
        f"{f + slip} = 0",
        f"{rest} = {-constant - 6 * slip}",
        f"{2 * rest} = {-2 * constant - 12 * slip}",
    ]
    return [*found, {**modelled, "answer": "\n".join(lines), "right": not slip}]
