"""The functions that a template's expressions may call. Students' answers cannot."""

from deltak_core.problem.library import classifying, equations, numbers, tables

__all__ = ["classifying", "equations", "numbers", "tables"]  # importing each fills the registry
