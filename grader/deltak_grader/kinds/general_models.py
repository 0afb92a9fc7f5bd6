"""Models in general position, on which formulas in symbols are compared."""

from functools import lru_cache
from itertools import count

from deltak_core.algebra.expr import ONE, Expr, total
from deltak_core.algebra.limits import budget
from deltak_core.algebra.matrix import Matrix
from deltak_core.discriminant.model import GaussianClass, Model

_INSTANCES = 2
_PRIMES = [n for n in range(11, 400) if all(n % d for d in range(2, 20) if d < n)]


@lru_cache(maxsize=64)
@budget()  # a cache hit and a miss must cost the caller the same
def general_models(
    names: tuple[str, ...], dimension: int, *, shared: bool, spherical: bool, costs: bool
) -> list[Model]:
    """Models whose numbers are unrelated fractions, so that only true identities hold on them."""
    # Fixed rather than drawn: the same answer must get the same verdict on every run.
    fractions = (
        Expr.number(_PRIMES[n * 7 % len(_PRIMES)], _PRIMES[(n * 13 + 5) % 23] + 2) for n in count(1)
    )
    span = range(dimension)

    def covariance() -> Matrix:
        if spherical or dimension == 1:
            return Matrix.diagonal([next(fractions) ** 2] * dimension)
        factor = Matrix.of((next(fractions) * int(j <= i) for j in span) for i in span)
        return factor @ factor.transposed

    models = []
    for instance in range(_INSTANCES):
        weights, common = [next(fractions) for _ in names], covariance()
        classes = (
            GaussianClass(
                name,
                weight / total(weights),
                Matrix.column(next(fractions) * (-1) ** (index + i + instance) for i in span),
                common if shared else covariance(),
                next(fractions) if costs else ONE,
            )
            for index, (name, weight) in enumerate(zip(names, weights, strict=True))
        )
        models.append(Model(tuple(classes)))
    return models
