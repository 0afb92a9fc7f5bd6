"""What the writers of prose share. Whatever is not markup or mathematics stays text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from deltak_generator.prose.mathematics import MATH

FIGURE = re.compile(r"!\[\]\(figure:(\w+)\)")
DrawFigures = Callable[[list[str]], str]  # the markup for a row of figures, by name
FIGURE_ROW = re.compile(rf"{FIGURE.pattern}(?: {FIGURE.pattern})*")


_HIDDEN = "\ue001"
_IS_LAYOUT = re.compile(r"[|\n]")  # may end a table's cell or a list's item


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])  # they stay as they were typed
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def parsed(prose: str, *, matrices_apart: bool = False) -> SyntaxTreeNode:
    """The tree is valid until the next call: variants of one text share it."""
    spread, formulas = _displays_apart(prose, matrices_apart), []

    def hidden(found: re.Match[str]) -> str:
        if not found.lastgroup or _IS_LAYOUT.search(found["inline"] or ""):
            return found[0]
        formulas.append(found[0].strip("$"))
        return f"$$\n{_HIDDEN}\n$$" if found["display"] else f"${_HIDDEN}$"

    tree, places = _skeleton(MATH.sub(hidden, spread))
    if len(places) != len(formulas) or _HIDDEN in spread:  # Markdown saw the dollars otherwise
        return SyntaxTreeNode(_markdown().parse(spread))
    for place, formula in zip(places, formulas, strict=True):
        place.content = formula
    return tree


@lru_cache(maxsize=1024)
def _skeleton(prose: str) -> tuple[SyntaxTreeNode, list[Token]]:
    """Parsing is slow, and variants mostly differ only inside their mathematics."""
    tree = SyntaxTreeNode(_markdown().parse(prose))
    tokens = (node.token for node in tree.walk() if node.token and node.type.startswith("math"))
    return tree, [token for token in tokens if token.content.strip() == _HIDDEN]


def _displays_apart(prose: str, matrices_too: bool) -> str:
    """Every display and row of figures in a paragraph of its own. A display keeps its full stop."""

    def apart(found: re.Match[str]) -> str:
        is_matrix = matrices_too and "\\begin" in (found["inline"] or "")
        is_in_table = prose.startswith("|", prose.rfind("\n", 0, found.start()) + 1)
        if not (found["display"] or (is_matrix and not is_in_table)):
            return found[0]
        lines = (found["display"] or found["inline"]).strip().splitlines()
        source = "\n".join(line.strip() for line in lines if line.strip())
        return f"\n\n$$\n{source}{(found['after'] or '').strip()}\n$$\n\n"

    spread = FIGURE_ROW.sub(r"\n\n\g<0>\n\n", _MATH_AND_PUNCTUATION.sub(apart, prose))
    return re.sub(r"[ \t]*\n(?:[ \t]*\n)+", "\n\n", spread).strip()


_MATH_AND_PUNCTUATION = re.compile(rf"(?:{MATH.pattern})(?P<after>[.,;:?]?[ ]*)", re.DOTALL)


class Markup(str):
    """Text that is already in the output format."""


class Writer(ABC):
    @abstractmethod
    def text(self, text: str) -> str:
        """Plain text, escaped."""

    @abstractmethod
    def verbatim(self, text: str) -> str:
        """A block that shows text exactly as it was typed."""

    @abstractmethod
    def prose(self, prose: str, figures: DrawFigures) -> str: ...


def figure_row(paragraph: SyntaxTreeNode) -> list[str]:
    """The names of its figures, if a paragraph is a row of them."""
    source = paragraph.children[0].content
    return FIGURE.findall(source) if FIGURE_ROW.fullmatch(source) else []
