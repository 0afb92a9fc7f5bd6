"""The public Python API. Bad input raises `deltak.InputError`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deltak.checking import marker_for
from deltak.solving import Solution, solve_model
from deltak_core.discriminant.model import Model
from deltak_generator.model_file import load_model, model_from
from deltak_generator.yamlfile import Document
from deltak_grader.verdicts import Mark

__all__ = ["Mark", "Solution", "check", "solve"]

PathLike = str | os.PathLike[str]
ModelSource = PathLike | Mapping[str, Any]


def _model(source: ModelSource) -> Model:
    if isinstance(source, Mapping):
        return model_from(Document("model", dict(source)))
    return load_model(Path(source))


def solve(model: ModelSource, *, at: str | Sequence[object] | None = None) -> Solution:
    """Scores, boundaries and working for a model file, or for a mapping of the same shape."""
    point = at if at is None or isinstance(at, str) else ", ".join(map(str, at))
    return solve_model(_model(model), point)


def check(
    expected: str | None = None,
    answer: str = "",
    *,
    model: ModelSource | None = None,
    kind: str | None = None,
    variables: Sequence[str] | None = None,
    form: str | None = None,
    exact: bool = False,
) -> Mark:
    """Mark an answer against a typed key, or against a model, which also names mistakes."""
    fields = {
        "expected": expected,
        "kind": kind,
        "variables": variables,
        "form": form,
        "exact": exact,
    }
    return marker_for(fields, None if model is None else _model(model)).mark(answer)
