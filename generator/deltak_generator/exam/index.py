"""What marking must know of the papers that nobody has handed in, without opening each one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s
from pathlib import Path
from typing import NamedTuple

from deltak_files.stored import from_json
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.record import Exam, Paper
from deltak_grader.key import Kind

FORMAT = 1


class Entry(NamedTuple):
    """Each is a list with spaces between, which takes little memory."""

    labels: str
    secrets: str

    @staticmethod
    def of(paper: Paper) -> "Entry":
        labels = " ".join(label for label, _, _ in paper.parts())
        return Entry(labels, " ".join(s for variant in paper.problems for s in secrets(variant)))


@dataclass(frozen=True)
class IndexFile:
    format: int
    papers: dict[str, Entry]  # by code


def index_file(exam: Exam, run: int) -> Path:
    return exam.private / "index" / f"run-{run}.json"


def secrets(variant: Variant, *, is_invariant: bool = True) -> Iterator[str]:
    """Two problems that have one of these in common give each other's answers away.

    On a template that `is_invariant`, one option is right whatever the numbers.
    """
    general = (Kind.FORMULA, Kind.TEXT)
    facts = [["values", *variant.values.values()]]
    if keys := [p.key.expected for p in variant.parts if p.key.kind not in (*general, Kind.CHOICE)]:
        facts.append(["keys", *keys])
    facts += [["general", p.key.expected, p.rubric] for p in variant.parts if p.key.kind in general]
    for fact in facts + [["template"]] * is_invariant:
        text = "\0".join([variant.template, *fact])
        yield blake2s(text.encode("utf-8", "replace"), digest_size=8).hexdigest()


class Index:
    """A paper that the index lacks is opened after all."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam

    def labels(self, code: str) -> list[str]:
        return self._entry(code).labels.split()

    def secrets(self, code: str) -> list[str]:
        """Under each key that the paper has had."""
        found = self._entry(code).secrets.split()
        for amendment in (one for one in self._exam.amendments if one.templates):
            rebuilt = amendment.rebuilt.get(code)  # none for a student who came later
            mended = self._exam.paper(code).problems if rebuilt is None else rebuilt.values()
            found += (secret for variant in mended for secret in secrets(variant))
        return found

    def _entry(self, code: str) -> Entry:
        return self._entries.get(code) or Entry.of(self._exam.paper(code))

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        paths = (index_file(self._exam, run) for run, _ in enumerate(self._exam.header.runs, 1))
        files = (from_json(IndexFile, path, format=FORMAT) for path in paths if path.is_file())
        return {code: entry for file in files for code, entry in file.papers.items()}
