"""The script that an instructor might write instead: Matrix, simplify and latex.

It sets the same five problems, with the same lines of working. It does not screen its draws for
mistakes or effort, keep answers distinct, or freeze a record.
"""

from random import Random

import sympy as sp
from sympy import Eq, Matrix, Rational, latex, log, simplify


def draw(random, dimension, *, shared=True, equal_priors=False):
    def covariance():
        while True:
            a, b, c = random.randint(1, 4), random.randint(-2, 2), random.randint(1, 4)
            if a * c > b * b:
                return Matrix([[a, b], [b, c]]) if dimension == 2 else Matrix([a + 1])

    prior = (
        Rational(1, 2) if equal_priors else Rational(random.choice([1, 2, 3, 4, 6, 7, 8, 9]), 10)
    )
    common = covariance()
    means = [Matrix([random.randint(-4, 4) for _ in range(dimension)]) for _ in "AB"]
    return [(prior, means[0], common), (1 - prior, means[1], common if shared else covariance())]


def problem(random, dimension, *, solved=False, at_point=False, **options):
    x = Matrix(sp.symbols("x_1 x_2") if dimension == 2 else [sp.Symbol("x")])
    while True:
        classes, scores, lines = draw(random, dimension, **options), [], []
        for prior, mean, covariance in classes:
            inverse = covariance.inv()
            if options.get("shared", True):
                lines += [inverse, inverse * mean, (mean.T * inverse * mean)[0]]
                score = (x.T * inverse * mean)[0] - (mean.T * inverse * mean)[0] / 2
            else:
                distance = ((x - mean).T * inverse * (x - mean))[0]
                lines += [covariance.det(), inverse, sp.expand(distance)]
                score = -distance / 2 - log(covariance.det()) / 2
            scores.append(simplify(score + log(prior)))
        difference = simplify(scores[0] - scores[1])
        if difference.has(x[-1]):
            break
    lines += [*scores, Eq(*scores, evaluate=False), Eq(difference, 0, evaluate=False)]
    if solved:
        lines.append(Eq(x[-1], simplify(sp.solve(difference, x[-1])[0])))
    if at_point:
        value = simplify(difference.subs({v: random.randint(-3, 3) for v in x}))
        lines += [value, value.evalf(4)]
    givens = ", ".join(latex(item) for member in classes for item in member)
    return f"$${givens}$$", "\n\n".join(f"$${latex(line)}$$" for line in lines)


def write_papers(folder, count, seed):
    random = Random(seed)
    folder.mkdir()
    for number in range(count):
        problems = [
            problem(random, 1, solved=True),
            problem(random, 2, solved=True, equal_priors=True),
            problem(random, 2, solved=True),
            problem(random, 2, at_point=True),
            problem(random, 2, shared=False),
        ]
        (folder / f"{number}.md").write_text("\n\n".join(question for question, _ in problems))
        (folder / f"{number}-solutions.md").write_text("\n\n".join(map("\n\n".join, problems)))
