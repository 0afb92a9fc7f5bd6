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
from deltak_files.yaml_syntax import MOST_DEPTH, composed

Place = Sequence[str | int]
_MOST_NODES = 50_000  # aliases can multiply a small file
_CURLY_QUOTED = re.compile(r"[“„]([^“”]*)[”“]|‘([^‘]*)’")


def key_of(typed: object) -> str:
    """A key is the same in any letter case, and with a hyphen or a space for its underscore."""
    return re.sub("[- ]", "_", str(typed).lower())


def known_entries(data: Any, known: Sequence[str]) -> Any:
    """A mapping by its known keys, where an empty value counts as left out."""
    if not isinstance(data, dict):
        return data
    given = {}
    for typed, value in data.items():
        key = key_of(typed)
        if key not in known:
            raise EntryError(f'Unknown entry "{typed}". {suggestion(key, known)}', typed)
        if key in given:
            raise EntryError(f'"{typed}" is given twice. Keep one.', typed)
        given[key] = value
    return {key: value for key, value in given.items() if value not in ("", None)}


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        return known_entries(data, [one.alias or name for name, one in cls.model_fields.items()])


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
    text = str(value).strip()
    try:
        # 1,000 could be one or a thousand.
        if len(text) > 30 or re.search(r"[eE][-+]?[\d_]{3}|^[1-9]\d*,\d{3}$", text):
            raise ValueError
        return Fraction(text.replace(",", ".").removesuffix("%")) / (
            100 if text.endswith("%") else 1
        )
    except (ValueError, ZeroDivisionError):
        raise ValueError("Write a number, such as 2, 0.5, 1/2 or 50%.") from None


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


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
AnyCase = Annotated[T, BeforeValidator(_lowered)]
S = TypeVar("S", bound=BaseModel)


class Document:
    def __init__(self, name: str, data: Any) -> None:
        self.name, self.data = name, data
        self.lines: dict[tuple[str, ...], int] = {}
        self._count = 0

    @staticmethod
    def parse(name: str, text: str) -> "Document":
        document = Document(name, None)
        root = composed(name, text)
        document.data = document._plain(root, (), root.start_mark.line)
        return document

    def has(self, key: str) -> bool:
        return (key,) in self.lines

    def _plain(self, node: yaml.Node, place: tuple[str, ...], line: int) -> Any:
        self.lines[tuple(map(key_of, place))] = line + 1
        self._count += 1
        if self._count > _MOST_NODES or len(place) > MOST_DEPTH:
            raise InputError(f"{self.name}: has over {_MOST_NODES:,} entries, or nests too deeply.")
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self._plain(item, (*place, str(i)), item.start_mark.line) for i, item in items]
        if not isinstance(node, yaml.MappingNode):
            if isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"):  # starts a line down
                self.lines[(*map(key_of, place), "")] = node.start_mark.line + 2
            # A word processor curls the quotes around a text.
            quoted = not getattr(node, "style", None) and _CURLY_QUOTED.fullmatch(node.value)
            return re.sub("[“”]", '"', quoted[1] or quoted[2] or "") if quoted else node.value
        mapping = {}
        for key, value in node.value:
            where = f"{self.name}:{key.start_mark.line + 1}"
            if not isinstance(key.value, str):
                raise InputError(f"{where}: A name belongs before the colon. Put text in quotes.")
            if key.value in mapping:
                raise InputError(f'{where}: "{key.value}" is given twice. Keep one.')
            plain = self._plain(value, (*place, key.value), key.start_mark.line)
            is_null = value.value in ("~", "null") and not value.style
            mapping[key.value] = "" if is_null else plain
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
            if (*known, key_of(step)) in self.lines or not self.lines:
                known += (key_of(step),)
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
