"""The steps of the working from data to a model's numbers."""

from functools import reduce

from deltak_core.algebra.expr import Expr, total
from deltak_core.algebra.matrix import Matrix
from deltak_core.algebra.printing.arrange import arranged
from deltak_core.algebra.syntax import Name, Node, Product, Signed, Sum
from deltak_core.algebra.values import as_matrix, simplest
from deltak_core.discriminant.estimation import Structure, sample_covariance, scatter
from deltak_core.discriminant.working import Step, equal
from deltak_core.errors import MathError
from deltak_core.problem.model_spec import ModelSpec
from deltak_core.problem.setting import Setting


def _shown(matrix: Matrix) -> Node:
    return arranged(simplest(matrix))


def _over(count: int, node: Node) -> Node:
    return node if count == 1 else Product([arranged(Expr.number(1, count)), node])


def estimation_steps(setting: Setting) -> list[Step]:
    spec = setting.model
    if not isinstance(spec, ModelSpec) or not all(member.data for member in spec.classes):
        raise MathError("estimation_steps needs a model with data for every class.")
    model = setting.scope.classifier.model
    samples = [as_matrix(setting.scope.evaluate(member.data or "")) for member in spec.classes]
    means = []
    for member, data in zip(model.classes, samples, strict=True):
        sums = Matrix.column(map(total, data.transposed.rows))
        means.append(
            equal(
                Name(f"mu_{member.name}"), _over(len(data.rows), _shown(sums)), _shown(member.mean)
            )
        )
    steps = [Step("Each mean is the sum of the class's observations over their number.", means)]
    if spec.divisor is None or spec.covariance or spec.classes[0].covariance:
        return steps
    scatters = [
        equal(Name(f"S_{n}"), _shown(scatter(d))) for n, d in zip(model.names, samples, strict=True)
    ]
    steps.append(
        Step(
            "Take the class's mean from each observation. Add up the squares of these deviations "
            "on the diagonal, and their products off it.",
            scatters,
        )
    )
    counts = [spec.divisor.of(len(data.rows)) for data in samples]
    first, *others = (Name(f"S_{name}") for name in model.names)
    pooled = _over(sum(counts), Sum([first, *(Signed("+", other) for other in others)]))
    result = _shown(model.classes[0].covariance)
    if spec.structure is Structure.POOLED:
        return [*steps, Step("Pool them.", [equal(Name("Sigma"), pooled, result)])]
    if spec.structure is Structure.SPHERICAL:
        text = "Pool them, and put the average of the diagonal on the whole diagonal."
        whole = reduce(Matrix.__add__, map(scatter, samples)).scaled(Expr.number(1, sum(counts)))
        return [*steps, Step(text, [equal(pooled, _shown(whole)), equal(Name("Sigma"), result)])]
    lines = [
        equal(
            Name(f"Sigma_{name}"),
            _over(count, Name(f"S_{name}")),
            _shown(sample_covariance(data, spec.divisor)),
        )
        for name, count, data in zip(model.names, counts, samples, strict=True)
    ]
    steps.append(Step("Divide, to get each covariance.", lines))
    if spec.structure is Structure.AVERAGED:
        steps.append(Step("Average them.", [equal(Name("Sigma"), result)]))
    elif spec.structure is Structure.DIAGONAL:
        kept = [equal(Name(f"Sigma_{m.name}"), _shown(m.covariance)) for m in model.classes]
        steps.append(Step("Keep only the diagonals.", kept))
    return steps
