"""The bank's files, and a line on each that needs none of the mathematics loaded."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from deltak_files.yamlfile import Document


@cache
def bank_files() -> dict[str, Path]:
    folder = Path(str(files("deltak_problem_bank")))
    return {path.stem: path for path in sorted(folder.glob("*/*.yaml"))}


def bank_listing() -> Iterator[dict[str, Any]]:
    for path in bank_files().values():
        data = Document.parse(path.name, path.read_text(encoding="utf-8")).data
        points = (
            Fraction(part.get("points", 1)) for part in data["parts"] if "optional" not in part
        )
        fields = {name: data[name] for name in ("id", "title", "topics", "difficulty")}
        yield {**fields, "points": float(sum(points))}
