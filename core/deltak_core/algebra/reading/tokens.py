"""Simplified text to tokens. What depends on context is settled here, so the grammar is LALR."""

import re
import unicodedata
from dataclasses import dataclass

from deltak_core.algebra.limits import MAX_NESTING, spend
from deltak_core.algebra.reading.vocabulary import Vocabulary
from deltak_core.algebra.reading.words import STEM, read_word
from deltak_core.errors import LimitError, MathError


@dataclass(slots=True)
class Token:
    type: str
    value: str
    position: int
    gap: str = ""  # the white space before it


def _spelled(kind: str, value: str, spellings: str) -> dict[str, tuple[str, str]]:
    return dict.fromkeys(spellings.split(), (kind, value))


_FIXED = {
    **{sign: ("SIGN", sign) for sign in "+-"},
    **_spelled("SIGN", "±", r"± \pm +/-"),
    **_spelled("SIGN", "∓", r"∓ \mp -/+"),
    **_spelled("TIMES", "*", r"* · × \cdot \times \ast %*% @"),
    **_spelled("OVER", "/", r"/ \div"),
    **_spelled("POWER", "^", "^ **"),
    **_spelled("RELATION", "=", r"= == := ≈ ≡ \approx \simeq \equiv \doteq"),
    **_spelled("RELATION", "!=", r"!= <> ≠ \ne \neq"),
    **_spelled("RELATION", "<", r"< \lt"),
    **_spelled("RELATION", ">", r"> \gt"),
    **_spelled("RELATION", "<=", r"<= =< ≤ \le \leq \leqq \leqslant"),
    **_spelled("RELATION", ">=", r">= ≥ \ge \geq \geqq \geqslant"),
    **_spelled("RELATION", "in", r"∈ \in in"),
    **_spelled("_UNION", "union", r"∪ \cup union"),
    **_spelled("_OR", "or", r"or ∨ \lor \vee"),
    **_spelled("_AND", "and", r"and ∧ && \land \wedge"),
    **_spelled("_AND", "∩", r"∩ \cap"),
    **_spelled("_COMMA", ",", ","),
    **_spelled("_ROW", ";", r"; \\"),
    **_spelled("FRACTION", "frac", r"\frac \dfrac \tfrac \cfrac \nicefrac"),
    **_spelled("FRACTION", "binom", r"\binom \dbinom \tbinom"),
    **_spelled("INFIX", "frac", r"\over"),
    **_spelled("INFIX", "binom", r"\choose \atop"),
    **_spelled("RADICAL", "sqrt", r"\sqrt"),
    **_spelled("FUNCTION", "√", "√"),
    **_spelled("_TRANSPOSE", "T", "' ᵀ ⊤ .T"),
    **_spelled("NAME", "infinity", r"∞ \infty inf infty infinity oo"),
    **_spelled("NAME", "nothing", r"∅ \emptyset \varnothing"),
    **_spelled("NAME", "everything", "ℝ"),
    **_spelled("OPEN", "{", r"{ \{ \lbrace"),
    **_spelled("CLOSE", "}", r"} \} \rbrace"),
    **_spelled("OPEN", "(", "( ⟨ \\langle"),
    **_spelled("CLOSE", ")", ") ⟩ \\rangle"),
    **_spelled("OPEN", "[", "[ \\lbrack"),
    **_spelled("CLOSE", "]", "] \\rbrack"),
    **_spelled("BAR", "|", r"| ‖ \| \vert \lvert \rvert \Vert \lVert \rVert"),
}
KEYWORDS = frozenset(filter(str.isalpha, _FIXED))
_OF_R = {"t": "transpose", "solve": "inv"}
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+", strict=True))
_SCANNER = re.compile(
    rf"""(?P<gap>\s*+)(?:
      (?P<number>(?:[0-9]+(?:(?:\.|\{{,\}})[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?
                 (?:\s*\\?%(?!\*))?)
    | (?P<transpose>\^\s*(?:\{{\s*(?:[Tt⊤]|\\top|\\intercal|\\prime)\s*\}}|\(T\)|[T⊤]
                    |t(?![a-zA-Z])|\\(?:top|intercal|prime)(?![a-zA-Z])))
    | (?P<begin>\\begin\{{(?:array\}}\s*\{{[lcr|\s]*|[pbBv]?(?:small)?matrix)\}})
    | (?P<end>\\end\{{(?:array|[pbBv]?(?:small)?matrix)\}})
    | (?P<nothing>(?i:no\s+(?:real\s+)?(?:solutions?|roots?|boundary)|none|nowhere
                  |(?:the\s+)?empty(?:\s+set)?)\b|\\\{{\s*\\\}}|\A\{{\}})
    | (?P<everything>(?i:all\s+(?:real\s+numbers|reals|x)|everywhere)\b|\\mathbb\s*\{{R\}}
                     |(?:(?<=∈\ )|(?<=in\ )|(?<=∈))R\b)
    | (?P<wrapper>(?:c|array|Matrix|rbind|float64)(?=\()|matrix(?=\(\s*+\[)|■)
    | (?P<columns>cbind(?=\())
    | (?P<cdf>norm\.cdf(?=\())
    | (?P<word>{STEM})
    | (?P<raised>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
    | (?P<text>"[^"]*")
    | (?P<symbol>\+/-|-/\+|%\*%|\*\*|[=!<>:]=|=[<>]|<>|&&|\.T|\\.|\S))""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+(?![0-9]|[.,][0-9])(?:[eE][-+]?[0-9]+)?(?:\s*\\?%)?")
_IN_TIGHT_LIST = re.compile(r"(?<=[0-9],)")
_LOG_BASE = re.compile(r"\s*_\s*(?:\{\s*([0-9]{1,9}|e)\s*\}|(10|[2-9e]))|(₁₀|₂)|(2)(?=\()")
_ALIGNMENT = re.compile(r"\s*+(?:[=<>≈≤≥+\-&]|\\(?:approx|le|ge|lt|gt)|$)")
OPERAND_ENDS = frozenset({"NUMBER", "NAME", "UNKNOWN", "TEXT", "CLOSE", "_BAR_CLOSE", "_TRANSPOSE"})


def tokenize(
    text: str, vocabulary: Vocabulary, span: tuple[int, int], *, decimal_comma: bool = False
) -> list[Token]:
    """Tokens of `text` within `span`. A name that is not in the vocabulary is an UNKNOWN token."""
    return _Scanner(text, vocabulary, span, decimal_comma).run()


def phrase_end(text: str, start: int) -> int:
    """The end of such words as "no solution", which are mathematics, or else 0."""
    found = _SCANNER.match(text, start)
    return found.end() if found and found.lastgroup in ("nothing", "everything") else 0


class _Scanner:
    def __init__(
        self, text: str, vocabulary: Vocabulary, span: tuple[int, int], decimal_comma: bool
    ) -> None:
        self.text, self.vocabulary, self.decimal_comma = text, vocabulary, decimal_comma
        self.next, self.limit = span
        self.start, self.gap = self.next, ""
        self.tokens: list[Token] = []
        self.open: list[Token] = []
        self.infixed: set[int] = set()  # where the braces open that hold an \over
        self.set_sign = ""
        self.skips: dict[int, int] = {}
        # For each unfinished \frac or \sqrt: its bracket depth, and the arguments it still needs.
        self.wanted: list[list[int]] = []

    def run(self) -> list[Token]:
        while found := _SCANNER.match(self.text, self.skips.get(self.next, self.next), self.limit):
            self.gap, self.start, self.next = found["gap"], found.end("gap"), found.end()
            self._scan(found.lastgroup or "", self.text[self.start : self.next])
        if self.open:
            raise MathError("This bracket is never closed.", self.open[-1].position)
        return self.tokens

    def _scan(self, kind: str, typed: str) -> None:
        match kind:
            case "number":
                self._number(typed)
            case "word":
                self._word(typed)
            case "symbol":
                self._symbol(typed)
            case "transpose" if typed.strip("^{}() ") in self.vocabulary.names:
                self.next = self.start + 1
                self._emit("POWER", "^")
            case "transpose":
                self._emit("_TRANSPOSE", "T")
            case "begin":
                if "vmatrix" in typed:
                    self._emit("CALL", "det")
                self._emit("OPEN", "#")
            case "end":
                self._emit("CLOSE", "#")
            case "nothing" | "everything" if self.vocabulary.find(typed):
                self._word(typed)
            case "nothing" | "everything":
                self._emit("NAME", kind)
            case "wrapper" if typed in self.vocabulary.names:
                self._word(typed)
            case "columns":
                self._emit("FUNCTION", "cbind")
            case "cdf":
                self._emit("FUNCTION", "Phi")
            case "raised":
                self._raised("".join(_RAISED[character] for character in typed))
            case "text" if self.vocabulary.authoring:
                self._emit("TEXT", typed[1:-1])
            case "text":
                raise MathError("Quotation marks are not mathematics. Leave them out.", self.start)

    @property
    def _previous(self) -> str:
        return self.tokens[-1].type if self.tokens else ""

    @property
    def _wants_argument(self) -> bool:
        return bool(self.wanted) and self.wanted[-1][0] == len(self.open)

    def _emit(self, kind: str, value: str) -> None:
        spend(3)  # for parsing it too
        token = Token(kind, value, self.start, self.gap)
        self.gap = ""
        if kind in ("OPEN", "BAR_OPEN"):
            if kind == "OPEN" and self._takes_arguments(value):
                self.tokens[-1].type = "CALL"
            self.open.append(token)
            if len(self.open) > MAX_NESTING:
                raise LimitError(f"Brackets are nested more than {MAX_NESTING} deep.", self.start)
        elif kind in ("CLOSE", "_BAR_CLOSE"):
            if not self.open:
                raise MathError("This bracket closes nothing.", self.start)
            if self.open.pop().position in self.infixed:
                self.tokens.append(Token("CLOSE", "}", self.start))
            if self._previous == "_ROW":
                self.tokens.pop()
        self.tokens.append(token)
        if kind in ("FRACTION", "RADICAL"):
            self.wanted.append([len(self.open), 2 if kind == "FRACTION" else 1])
        elif kind in OPERAND_ENDS:
            while self._wants_argument:
                self.wanted[-1][1] -= 1
                if self.wanted[-1][1]:
                    break
                self.wanted.pop()

    def _takes_arguments(self, bracket: str) -> bool:
        if self._previous == "NAME":  # a score such as δ_A is a value and a function
            return bracket == "(" and self.tokens[-1].value in self.vocabulary.functions
        return self._previous == "FUNCTION"

    def _number(self, typed: str) -> None:
        if self._wants_argument:
            if self._previous == "RADICAL" and len(typed) > 1:
                raise MathError(
                    rf"How far does the root reach? Write \sqrt{{{typed}}}.", self.start
                )
            typed = typed[0]  # \frac12 is a half
            if typed == "." or self.text.startswith(".", self.start + 1):
                raise MathError(r"Put braces around each part of \frac.", self.start)
        elif self.decimal_comma and not _IN_TIGHT_LIST.match(self.text, self.start):
            found = _DECIMAL_COMMA.match(self.text, self.start, self.limit)
            typed = found[0] if found else typed
        self.next = self.start + len(typed)
        self._emit("NUMBER", typed.replace("{,}", ".").replace(",", "."))

    def _word(self, typed: str) -> None:
        fixed = _FIXED.get(typed if typed[0] == "\\" else typed.lower())
        if fixed and typed not in self.vocabulary.names:
            self._fixed(*fixed)
            return
        if typed in ("U", "u") and self._previous == "CLOSE" and not self.vocabulary.find(typed):
            self._emit("_UNION", "union")
            return
        is_called = self.text.startswith("(", self.next, self.limit)
        if is_called and typed in _OF_R and not self.vocabulary.find(typed):
            self._emit("FUNCTION", _OF_R[typed])
            return
        word = read_word(self.text, self.start, self.next, self.limit, self.vocabulary)
        self.next = word.end
        if word.skipped:
            self.skips[word.skipped[0]] = word.skipped[1]
        if not word.known:
            self._emit("UNKNOWN", word.name)
        elif word.name in self.vocabulary.values:
            self._emit("NAME", word.name)
        else:
            self._function(word.name)

    def _function(self, name: str) -> None:
        typed = self.text[self.start : self.next]
        if typed.endswith("log10") and not self.text[self.next :].lstrip().startswith(("(", "{")):
            raise MathError("Is this log(10), or base 10? Write log(10) or log10(…).", self.start)
        if name == "log" and (base := _LOG_BASE.match(self.text, self.next, self.limit)):
            if base[4] is None:
                self.next = base.end()
                digits = unicodedata.normalize("NFKC", base[1] or base[2] or base[3])
                name = "log" if digits == "e" else f"log{digits}"
            elif typed.endswith("log"):
                raise MathError("Is this base 2? Write log_2(…) or log(2)*(…).", self.start)
        self._emit("FUNCTION", name)

    def _raised(self, exponent: str) -> None:
        self._emit("POWER", "^")
        if exponent[0] in "+-":
            self._emit("SIGN", exponent[0])
        self._emit("NUMBER", exponent.lstrip("+-"))

    def _symbol(self, typed: str) -> None:
        in_word_matrix = typed in "&@" and "■" in self.text
        if typed == "&" and (in_word_matrix or any(t.value == "#" for t in self.open)):
            self._emit("_COMMA", ",")
        elif typed == "@" and in_word_matrix:
            self._emit("_ROW", ";")
        elif typed == "&":
            if self._previous in OPERAND_ENDS and not _ALIGNMENT.match(self.text, self.next):
                self._emit("_AND", "and")
        elif typed in _FIXED:
            self._fixed(*_FIXED[typed])
        elif unicodedata.decomposition(typed[0]).startswith("<fraction>") and typed != "⅟":
            self._emit("FRACTION", "frac")
            for digits in unicodedata.normalize("NFKC", typed).split("\N{FRACTION SLASH}"):
                self._emit("NUMBER", digits)
        elif typed == "=>":
            raise MathError('For "greater than or equal to", write >=.', self.start)
        else:
            shown = f'"{typed}"' if typed.isprintable() else f"U+{ord(typed[-1]):04X}"
            raise MathError(f"The character {shown} has no meaning here.", self.start)

    def _fixed(self, kind: str, value: str) -> None:
        if kind == "BAR":
            self._bar()
        elif kind == "INFIX":
            self._infix(value)
        elif value in ("union", "∩"):
            if self.set_sign not in ("", value):
                raise MathError('Is ∪ or ∩ first? Use "or", "and" and brackets.', self.start)
            self.set_sign = value
            self._emit(kind, value)
        elif kind == "OPEN" and value == "[" and self._previous == "RADICAL":
            self.tokens[-1].type = "_NTH_RADICAL"
            self.wanted[-1][1] += 1
            self._emit(kind, value)
        elif kind in ("_OR", "_AND") and self._previous in ("_COMMA", "_ROW"):
            self.tokens[-1].type = kind  # "1, or 2"
        else:
            self._emit(kind, value)

    def _infix(self, value: str) -> None:
        """{a \\over b} is \\frac{a}{b}."""
        if not self.open or self.open[-1].value != "{" or self.open[-1].position in self.infixed:
            raise MathError(r"Put braces around this, as in {a \over b}.", self.start)
        spend(len(self.tokens) // 10)
        brace = self.open[-1]
        inside = self.tokens.index(brace) + 1
        above = [
            Token("OPEN", "{", self.start),
            *self.tokens[inside:],
            Token("CLOSE", "}", self.start),
        ]
        self.tokens[inside:] = [Token("FRACTION", value, brace.position), *above]
        self.tokens.append(Token("OPEN", "{", self.start))
        self.infixed.add(brace.position)

    def _bar(self) -> None:
        after_operand = self._previous in OPERAND_ENDS
        rest = self.text[self.next : self.limit]
        if after_operand and self.open and self.open[-1].type == "BAR_OPEN":
            self._emit("_BAR_CLOSE", "|")
        elif after_operand and self.gap and rest.startswith("| "):
            self.next += 1
            self._emit("_OR", "or")
        elif after_operand and self.gap and rest.startswith(" ") and "|" not in rest:
            self._emit("_OR", "or")
        else:
            self._emit("BAR_OPEN", "|")
