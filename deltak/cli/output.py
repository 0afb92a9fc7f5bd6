"""Data to standard output, and progress and warnings to standard error."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_FEW = 3


def safe(text: str) -> str:
    """Users' text can neither drive the terminal nor pass for a command to a CI runner."""
    from deltak_grader.textfile import printable

    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", printable(text)).replace("##[", "## [")


def say(text: str = "") -> None:
    print(safe(text))


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr)


def warn_of(warnings: Iterable[str], rest: str = "") -> None:
    """A few of each kind, so that one that is true of a whole class does not bury the others."""
    kinds = defaultdict[str, list[str]](list)
    for warning in warnings:
        # What a warning says after its place, with the names and numbers left out.
        said = re.sub(r'"[^"]*"|\([^)]*\)', "", warning.partition(": ")[2] or warning)
        kinds[" ".join(re.findall(r"(?<!\S)[a-z]+(?![^\s,.])", said)[:6])].append(warning)
    for alike in kinds.values():
        shown = alike if len(alike) <= 2 * _FEW else alike[:_FEW]
        for warning in shown:
            warn(f"warning: {warning}")
        if more := len(alike) - len(shown):
            warn(f"warning: and {more:,} more like that. {rest}".rstrip())


def say_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False).replace("##[", r"#\u0023["))


def progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    if not sys.stderr.isatty():
        return iter(items)
    from rich.console import Console
    from rich.progress import track

    return iter(track(items, what, total, console=Console(stderr=True), transient=True))
