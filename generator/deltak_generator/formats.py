"""The formats in which documents are written."""

from enum import StrEnum

from deltak_core.errors import InputError
from deltak_core.words import suggestion


class Format(StrEnum):
    MARKDOWN = "markdown"
    LATEX = "latex"
    HTML = "html"
    PDF = "pdf"

    @property
    def suffix(self) -> str:
        return {"markdown": ".md", "latex": ".tex", "html": ".html", "pdf": ".pdf"}[self]

    @property
    def folder(self) -> str:
        """Of the Jinja2 files that write it."""
        return "latex" if self is Format.PDF else self.value


def parse_formats(text: str) -> list[Format]:
    names = text.lower().replace(",", " ").split()
    by_name = {name: one for one in Format for name in (one.value, one.suffix[1:])}
    for name in names or [""]:
        if name not in by_name:
            raise InputError(f'"{name[:30]}" is not a format. {suggestion(name, Format)}')
    return list(dict.fromkeys(by_name[name] for name in names))
