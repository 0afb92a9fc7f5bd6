"""YAML files, read with every scalar as text and checked by a schema, with errors by line.

Plain YAML would read 0017 as 15, 1:3 as 63 and no as false.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetJsonSchemaHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from deltak_core.errors import InputError
from deltak_core.words import suggestion

Place = Sequence[str | int]
_MOST_NODES = 50_000  # aliases can multiply a small file
_MOST_DEPTH = 20
# What pasting from a web page or a chat brings along: no-break spaces and code fences.
_PASTED = re.compile(r"\u00a0|^```\w*$", re.MULTILINE)
# What YAML makes of \theta, \beta, \frac or \nu between double quotes, inside $…$.
_EATEN_TEX = re.compile(r"[\a\b\t\v\f\r\x1b\x85\xa0\u2028\u2029][a-z]|\n(?:u|eq?|abla|ot|otin)\b")
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class Section(BaseModel):
    """A mapping with known keys, in any letter case, where an empty value counts as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        given = {}
        for typed, value in data.items():
            key = str(typed).lower().replace("-", "_")
            if key not in known:
                raise EntryError(f'Unknown entry "{typed}". {suggestion(key, known)}', typed)
            if key in given:
                raise EntryError(f'"{typed}" is given twice. Keep one.', typed)
            given[key] = value
        return {key: value for key, value in given.items() if value not in ("", None)}


class EntryError(ValueError):
    """Raised by a validator to point at one entry inside the section it checks."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


def _as_expression(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return f"[{', '.join(str(_as_expression(item)) for item in value)}]"
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return str(value)
    return _as_expression(value.tolist()) if hasattr(value, "tolist") else value


def _as_fraction(value: Any) -> Fraction:
    text = str(value).strip().replace(",", ".")
    try:
        if len(text) > 30 or "e" in text.lower():
            raise ValueError
        return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError("Write a number, such as 2, 0.5, 1/2 or 50%.") from None


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


class _AlsoText:
    """Tells editors that one text may stand for a list of one."""

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        return {**handler(core), "type": ["array", "string"]}


T = TypeVar("T")
Expression = Annotated[
    str, BeforeValidator(_as_expression, json_schema_input_type=str | float | list[Any])
]
Amount = Annotated[Fraction, BeforeValidator(_as_fraction, json_schema_input_type=str | float)]
OneOrMore = Annotated[list[T], BeforeValidator(_as_list), _AlsoText]
AnyCase = Annotated[T, BeforeValidator(lowered)]
S = TypeVar("S", bound=BaseModel)


class Document:
    def __init__(self, name: str, data: Any) -> None:
        self.name, self.data = name, data
        self.lines: dict[tuple[str, ...], int] = {}
        self._count = 0

    @staticmethod
    def parse(name: str, text: str) -> "Document":
        document = Document(name, None)
        text = _PASTED.sub(" ", text)
        try:
            _screen(name, text)
            root = yaml.compose(text, Loader=_LOADER)
        except yaml.MarkedYAMLError as error:
            raise InputError(_syntax_error(name, text, error)) from None
        except yaml.YAMLError:
            raise InputError(f"{name}: holds a control character. Remove it.") from None
        if root is None:
            raise InputError(f"{name}: is empty.")
        document.data = document._plain(root, (), root.start_mark.line)
        return document

    def _plain(self, node: yaml.Node, place: tuple[str, ...], line: int) -> Any:
        self.lines[tuple(map(str.lower, place))] = line + 1
        self._count += 1
        if self._count > _MOST_NODES or len(place) > _MOST_DEPTH:
            raise InputError(f"{self.name}: has over {_MOST_NODES:,} entries, or nests too deeply.")
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self._plain(item, (*place, str(i)), item.start_mark.line) for i, item in items]
        if not isinstance(node, yaml.MappingNode):
            if isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"):  # starts a line down
                self.lines[(*map(str.lower, place), "")] = node.start_mark.line + 2
            return node.value
        mapping = {}
        for key, value in node.value:
            where = f"{self.name}:{key.start_mark.line + 1}"
            if not isinstance(key.value, str):
                raise InputError(f"{where}: A name belongs before the colon. Put text in quotes.")
            if key.value in mapping:
                raise InputError(f'{where}: "{key.value}" is given twice. Keep one.')
            mapping[key.value] = self._plain(value, (*place, key.value), key.start_mark.line)
        return mapping

    def validated(self, schema: type[S]) -> S:
        try:
            return schema.model_validate(self.data)
        except ValidationError as error:
            faults = dict.fromkeys(str(self._fault(detail)) for detail in error.errors()[:5])
            raise InputError("\n".join(faults)) from None

    def _fault(self, detail: ErrorDetails) -> InputError:
        place, cause = list(detail["loc"]), detail.get("ctx", {}).get("error")
        if detail["type"] == "missing":
            return self.error(place[:-1], f'"{place[-1]}" is missing. Add it.')
        if cause is not None:
            return self.error([*place, *getattr(cause, "place", ())], str(cause))
        wanted = _WANTED.get(detail["type"])
        return self.error(place, f"{wanted} belongs here." if wanted else f"{detail['msg']}.")

    def error(self, place: Place, message: str, lines_down: int = 0) -> InputError:
        return InputError(f"{self.where(place, lines_down)}: {message}")

    def where(self, place: Place, lines_down: int = 0) -> str:
        """Such as `quiz.yaml:7: problems, item 2`."""
        known: tuple[str, ...] = ()
        shown = []
        for step in place:
            if (*known, str(step).lower()) in self.lines or not self.lines:
                known += (str(step).lower(),)
                shown.append(f"item {step + 1}" if isinstance(step, int) else step)
        line = self.lines.get(known)
        if (*known, "") in self.lines:
            line = self.lines[(*known, "")] + lines_down
        start = f"{self.name}:{line}" if line else self.name
        return f"{start}: {', '.join(shown)}" if shown else start


_WANTED = {
    "model_type": "A mapping of name: value lines",
    "dict_type": "A mapping of name: value lines",
    "list_type": "A list, such as [a, b],",
    "tuple_type": "A list, such as [1, 4],",
    "string_type": "Text (in quotes, if it has a colon or starts with a bracket)",
    "int_parsing": "A whole number",
    "int_type": "A whole number",
    "bool_parsing": "true or false",
}


def _screen(name: str, text: str) -> None:
    """The composer recurses, so the depth is checked on the flat stream of events first."""
    depth, lines = 0, text.splitlines()
    for event in yaml.parse(text, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _MOST_DEPTH:
            raise InputError(f"{name}: nests more than {_MOST_DEPTH} deep.")
        if isinstance(event, yaml.ScalarEvent) and (end := event.end_mark):
            rest = lines[end.line][end.column :] if end.line < len(lines) else ""
            if loss := _lost_text(event, rest):
                raise InputError(f"{name}:{end.line + 1}: {loss}")


def _lost_text(scalar: yaml.ScalarEvent, rest_of_line: str) -> str | None:
    """Valid YAML that would silently drop some of what was typed."""
    if scalar.style == '"' and any(map(_EATEN_TEX.search, scalar.value.split("$")[1:-1])):
        return "Double quotes turn a backslash into an escape. Put TeX in single quotes."
    if not scalar.style and scalar.value[-1:].isalpha() and re.match(r" #\d", rest_of_line):
        return (
            "A # starts a comment, so the text would end there. Put the text in single quotes, "
            "or a space after the # of a comment."
        )
    return None


def _syntax_error(name: str, text: str, error: yaml.MarkedYAMLError) -> str:
    mark = error.problem_mark or error.context_mark
    number = mark.line if mark else 0
    line = [*text.split("\n"), ""][number]
    if "\t" in line:
        mend = "Indent with spaces, not tabs."
    elif "escape" in str(error.problem):
        mend = "Put text with backslashes in single quotes."
    elif error.context_mark and "flow" in str(error.context):
        mend = (
            f"Close the bracket opened on line {error.context_mark.line + 1}, and quote any "
            "entry in it that has brackets or a colon of its own."
        )
    else:
        mend = "Check the indentation, and quote text that has a colon or starts with a symbol."
    return f"{name}:{number + 1}: This is not valid YAML ({error.problem}). {mend}"
