"""What many tests need: the real command, outside programs, and a few models."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
FIRST_SIX = [
    "lda-1d-threshold",
    "lda-2d-equal-priors",
    "lda-2d-unequal-priors",
    "prior-shift-direction",
    "classify-point",
    "qda-2d-boundary",
]


def model(*classes):
    """A model from (prior, mean, covariance) triples, with classes A, B, C."""
    fields = ("name", "prior", "mean", "covariance")
    named = zip("ABCDEF", classes, strict=False)
    return {"classes": [dict(zip(fields, (name, *one), strict=True)) for name, one in named]}


COURSE_MODEL = model(("1/2", [1, 1], [[2, 0], [0, 2]]), ("1/2", [3, 3], [[2, 0], [0, 2]]))


def run(*arguments, cwd=None, input=None, env=None):
    """Run the real command. No input may end in a traceback."""
    done = subprocess.run(
        # -P keeps the working folder off the path, so the installed package is what runs.
        [sys.executable, "-P", "-m", "deltak", *map(str, arguments)],
        cwd=cwd,
        input=input,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def quiz_file(folder, problems, more=""):
    return write(folder / "quiz.yaml", f"title: Quiz\nproblems: {json.dumps(problems)}\n{more}")


def program(name):
    """The path of an outside program. Without it a test skips, except in CI."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} must be installed in CI")
    pytest.skip(f"{name} is not installed")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def undated(folder):
    """The contents without the record, and with what differs from run to run left out."""
    stamp = re.compile(rb'\d{4}-\d\d-\d\dT[\d:]{8}Z|"(?:id|key_version)": "[0-9a-f]{12}"')
    return {
        path.with_name(re.sub(r"-[0-9a-f]{6}(?=\.json)", "", path.name)): stamp.sub(b"", content)
        for path, content in contents(folder).items()
        if "record" not in path.parts and not path.name.startswith(".")
    }
