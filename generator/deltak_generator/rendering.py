"""Jinja2 files to documents. Values are escaped for the format unless they come from `prose`."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader, PackageLoader, StrictUndefined, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deltak_core.errors import InputError
from deltak_core.words import suggestion
from deltak_generator.drawing.variant import Figure, Variant
from deltak_generator.prose.writers import LatexWriter, MarkdownWriter, Writer
from deltak_grader.key import DEFAULT_TOLERANCE, Key, Kind
from deltak_grader.kinds.choices import labels
from deltak_grader.textfile import printable


class Format(StrEnum):
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def suffix(self) -> str:
        return {"markdown": ".md", "latex": ".tex"}[self]


def parse_formats(text: str) -> list[Format]:
    names = text.lower().replace(",", " ").split()
    by_name = {name: one for one in Format for name in (one.value, one.suffix[1:])}
    for name in names or [""]:
        if name not in by_name:
            raise InputError(f'"{name[:30]}" is not a format. {suggestion(name, Format)}')
    return list(dict.fromkeys(by_name[name] for name in names))


class Markup(str):
    """Text that is already in the output format."""


class _TextWriter(MarkdownWriter):
    def text(self, text: str) -> str:
        return " ".join(printable(text).split())


_WRITERS: dict[str, Writer] = {
    "markdown": MarkdownWriter(),
    "latex": LatexWriter(),
    "text": _TextWriter(),
}


def number(value: Fraction) -> str:
    """Points as people write them: 3, 1.5, 0.3333."""
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def points(value: Fraction) -> str:
    return f"{number(value)} point{'' if value == 1 else 's'}"


def accuracy(key: Key) -> str:
    """What a part asks for, where that differs from the paper's general rule."""
    if key.kind in (Kind.CHOICE, Kind.TEXT, Kind.FORMULA):
        return ""
    if key.exact:
        return "Give the exact answer."
    is_stricter = key.tolerance < DEFAULT_TOLERANCE
    return f"Be accurate to {float(key.tolerance * 100):g}%." if is_stricter else ""


class Renderer:
    """`folder` is a format's folder of Jinja2 files. Files under `overrides` come first."""

    def __init__(self, folder: str, overrides: Path | None = None) -> None:
        self.folder, self.writer = folder, _WRITERS[folder]
        loaders = [FileSystemLoader(overrides / folder)] if overrides else []
        # The usual delimiters collide with TeX's braces.
        self.environment = ImmutableSandboxedEnvironment(
            *("<%", "%>", "<<", ">>", "<#", "#>"),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            undefined=StrictUndefined,
            finalize=self._escaped,
            loader=ChoiceLoader([*loaders, PackageLoader("deltak_templates", folder)]),
            auto_reload=False,
        )
        self.environment.filters |= {
            "prose": self._prose,
            "number": number,
            "points": points,
            "accuracy": accuracy,
            "labelled": lambda options: zip(labels(options), options, strict=True),
            "verbatim": lambda text: Markup(self.writer.verbatim(text)),
        }

    def render(self, name: str, **values: Any) -> str:
        try:
            return self.environment.get_template(name).render(values)
        except TemplateError as error:
            where = getattr(error, "filename", None) or f"{self.folder}/{name}"
            line = f":{error.lineno}" if hasattr(error, "lineno") else ""
            raise InputError(f"{where}{line}: {error.message}.") from None

    def _escaped(self, value: object) -> str:
        return value if isinstance(value, Markup) else self.writer.text(str(value))

    def _prose(self, prose: str, variant: Variant | None = None) -> Markup:
        def figures(names: list[str]) -> str:
            return self._figures([variant.figures[name] for name in names if variant])

        return Markup(self.writer.prose(prose, figures))

    def _figures(self, figures: Sequence[Figure]) -> str:
        raise NotImplementedError
