"""Prose as LaTeX."""

import re
import unicodedata

from markdown_it.tree import SyntaxTreeNode

from deltak_core.algebra.reading.vocabulary import GREEK
from deltak_generator.prose.mathematics import require_safe
from deltak_generator.prose.writers import DrawFigures, Writer, figure_row, parsed
from deltak_grader.textfile import printable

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
            case "paragraph" if names := figure_row(node):
                return f"\n{figures(names)}\n\n"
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
