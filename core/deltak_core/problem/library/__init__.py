"""The functions that a template's expressions may call. Students' answers cannot."""

from deltak_core.problem.library import classifying, equations, numbers, tables
from deltak_core.problem.library.registry import LIBRARY, call, class_name, variable_name

__all__ = [
    "LIBRARY",
    "call",
    "class_name",
    "classifying",
    "equations",
    "numbers",
    "tables",
    "variable_name",
]
