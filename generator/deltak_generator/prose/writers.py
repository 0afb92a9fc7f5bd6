"""Prose in each output format. Whatever is not markup or mathematics stays text."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from deltak_core.algebra.reading.vocabulary import GREEK
from deltak_generator.prose.mathematics import MATH, require_safe
from deltak_grader.textfile import printable

FIGURE = re.compile(r"!\[\]\(figure:(\w+)\)")
DrawFigures = Callable[[list[str]], str]  # the markup for a row of figures, by name
_FIGURE_ROW = re.compile(rf"{FIGURE.pattern}(?: {FIGURE.pattern})*")


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def parsed(prose: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_markdown().parse(displays_apart(prose)))


def displays_apart(prose: str, *, matrices_too: bool = False) -> str:
    """Every display in a paragraph of its own, with the punctuation after it taken in."""

    def apart(found: re.Match[str]) -> str:
        is_matrix = matrices_too and "\\begin" in (found["inline"] or "")
        if not (found["display"] or is_matrix):
            return found[0]
        lines = (found["display"] or found["inline"]).strip().splitlines()
        source = "\n".join(line.strip() for line in lines if line.strip())
        return f"\n\n$$\n{source}{(found['after'] or '').strip()}\n$$\n\n"

    spread = _MATH_AND_PUNCTUATION.sub(apart, prose)
    return re.sub(r"[ \t]*\n(?:[ \t]*\n)+", "\n\n", spread).strip()


_MATH_AND_PUNCTUATION = re.compile(rf"(?:{MATH.pattern})(?P<after>[.,;:?]?[ ]*)", re.DOTALL)


class Writer(ABC):
    @abstractmethod
    def text(self, text: str) -> str:
        """Plain text, escaped."""

    @abstractmethod
    def verbatim(self, text: str) -> str:
        """A block that shows text exactly as it was typed."""

    @abstractmethod
    def prose(self, prose: str, figures: DrawFigures) -> str: ...


class MarkdownWriter(Writer):
    """GitHub runs plain $…$ through Markdown first, so only its protected forms are used."""

    def text(self, text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$&#~!])", r"\\\1", " ".join(printable(text).split()))

    def verbatim(self, text: str) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{printable(text)}\n{fence}"

    def prose(self, prose: str, figures: DrawFigures) -> str:
        source, pieces, start = displays_apart(printable(prose), matrices_too=True), [], 0
        for found in _MATH_AND_PUNCTUATION.finditer(source):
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
        return _FIGURE_ROW.sub(lambda row: figures(FIGURE.findall(row[0])), inert)


def _for_github(tex: str) -> str:
    bars = re.sub(r"(?<!\\)\|(?![lcr|]*\})", r"\\vert ", tex)  # a bar would end a table's cell
    return bars.replace("<", r"\lt ").replace(">", r"\gt ").replace("`", "'")


_TEX_SPECIALS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "[": "{[}",
    "]": "{]}",
}
_TEX_SYMBOLS = {
    **{letter: "\\" + name for letter, name in GREEK.items()},
    "−": "-",
    "≤": r"\le",
    "≥": r"\ge",
    "≈": r"\approx",
    "≠": r"\ne",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "√": r"\surd",
    "ᵀ": r"{}^{\top}",
    "ₖ": "{}_k",
    "⁻": "{}^-",
    **{digit: f"{{}}_{n}" for n, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{digit: f"{{}}^{n}" for n, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
# A Greek letter beside another is part of a word, not a symbol.
_TEX_SYMBOL = re.compile(
    rf"(?<![Ͱ-Ͽ])[{''.join(GREEK)}](?![Ͱ-Ͽ])|[{''.join(_TEX_SYMBOLS.keys() - GREEK.keys())}]"
)


class LatexWriter(Writer):
    def text(self, text: str) -> str:
        plain = re.sub(r"\s+", " ", unicodedata.normalize("NFC", printable(text)))
        return _with_symbols("".join(_TEX_SPECIALS.get(c, c) for c in plain))

    def verbatim(self, text: str) -> str:
        return "".join(rf"\texttt{{{self.text(line)}}}\par" + "\n" for line in text.splitlines())

    def prose(self, prose: str, figures: DrawFigures) -> str:
        text = "".join(self._node(node, figures) for node in parsed(prose).children)
        # An empty line before a display would leave an empty line on the page.
        return re.sub(r"\n+(\\\[\n)", r"\n\1", text).strip()

    def _node(self, node: SyntaxTreeNode, figures: DrawFigures) -> str:
        def inner() -> str:
            return "".join(self._node(child, figures) for child in node.children)

        match node.type:
            case "text":
                return self.text(node.content)
            case "math_inline":
                return f"${_checked(node.content)}$"
            case "math_block" | "math_inline_double":
                return f"\\[\n{_checked(node.content)}\n\\]\n"
            case "paragraph" if _FIGURE_ROW.fullmatch(source := node.children[0].content):
                return f"\n{figures(FIGURE.findall(source))}\n\n"
            case "paragraph":
                return inner() + "\n\n"
            case "softbreak" | "hardbreak":
                return "\n" if node.type == "softbreak" else "\\leavevmode\\newline\n"
            case "strong" | "em":
                return rf"\{'textbf' if node.type == 'strong' else 'emph'}{{{inner()}}}"
            case "heading":
                return f"\\textbf{{{inner()}}}\n\n"
            case "code_inline":
                return rf"\texttt{{{self.text(node.content)}}}"
            case "fence" | "code_block":
                return self.verbatim(node.content)
            case "bullet_list" | "ordered_list":
                name = "itemize" if node.type == "bullet_list" else "enumerate"
                return f"\\begin{{{name}}}\n{inner()}\\end{{{name}}}\n\n"
            case "list_item":
                return f"\\item {inner()}"
            case "table":
                columns = "l" + "r" * (len(node.children[0].children[0].children) - 1)
                table = f"\\begin{{tabular}}{{{columns}}}\n{inner()}\\end{{tabular}}"
                return f"\n\\begin{{center}}{table}\\end{{center}}\n\n"
            case "thead":
                return inner() + "\\hline\n"
            case "tr":
                return " & ".join(self._node(cell, figures) for cell in node.children) + " \\\\\n"
        return inner()


def _with_symbols(tex: str) -> str:
    return _TEX_SYMBOL.sub(lambda found: rf"\ensuremath{{{_TEX_SYMBOLS[found[0]]}}}", tex)


def _checked(source: str) -> str:
    """Checked again here, where it meets TeX, whatever way it came into the prose."""
    require_safe(source)
    return _with_symbols(re.sub(r"\n\s*\n", "\n", printable(source).strip()))
