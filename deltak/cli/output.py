"""Data to standard output, and progress and warnings to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def safe(text: str) -> str:
    """Users' text can neither drive the terminal nor pass for a command to a CI runner."""
    from deltak_grader.textfile import printable

    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", printable(text)).replace("##[", "## [")


def say(text: str = "") -> None:
    print(safe(text))


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False).replace("##[", r"#\u0023["))


def progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    if not sys.stderr.isatty():
        return iter(items)
    from rich.console import Console
    from rich.progress import track

    return iter(track(items, what, total, console=Console(stderr=True), transient=True))
