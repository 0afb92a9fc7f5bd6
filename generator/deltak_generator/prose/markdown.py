"""Prose as GitHub's Markdown."""

import re

from deltak_generator.prose.writers import (
    FIGURE,
    FIGURE_ROW,
    MATH_AND_PUNCTUATION,
    DrawFigures,
    Writer,
    displays_apart,
)
from deltak_grader.textfile import printable


class MarkdownWriter(Writer):
    """GitHub runs plain $…$ through Markdown first, so only its protected forms are used."""

    def text(self, text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$&#~!])", r"\\\1", " ".join(printable(text).split()))

    def verbatim(self, text: str) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{printable(text)}\n{fence}"

    def prose(self, prose: str, figures: DrawFigures) -> str:
        source, pieces, start = displays_apart(printable(prose), matrices_too=True), [], 0
        for found in MATH_AND_PUNCTUATION.finditer(source):
            pieces.append(self._between(source[start : found.start()], figures))
            start = found.end()
            if found["display"]:
                pieces.append(f"```math\n{_for_github(found['display']).strip()}\n```")
            elif found["inline"]:
                # It needs white space on both sides, so the punctuation after it moves inside.
                inner = " ".join(_for_github(found["inline"]).split()) + found["after"].strip()
                before = "" if source[: found.start()][-1:] in ("", " ", "\n") else " "
                after = "" if source[start : start + 1] in ("", "\n") else " "
                pieces.append(f"{before}$`{inner}`${after}")
            else:
                pieces.append(found[0])
        return "".join([*pieces, self._between(source[start:], figures)])

    def _between(self, markdown: str, figures: DrawFigures) -> str:
        inert = re.sub(r"<|!(?=\[(?!\]\(figure:))", r"\\\g<0>", markdown)
        return FIGURE_ROW.sub(lambda row: figures(FIGURE.findall(row[0])), inert)


def _for_github(tex: str) -> str:
    bars = re.sub(r"(?<!\\)\|(?![lcr|]*\})", r"\\vert ", tex)  # a bar would end a table's cell
    return bars.replace("<", r"\lt ").replace(">", r"\gt ").replace("`", "'")
