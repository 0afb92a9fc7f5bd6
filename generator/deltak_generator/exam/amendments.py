"""Changes to an exam's keys after it was set. The papers stay as they were sat."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from deltak_files.staging import replace_file
from deltak_files.stored import from_json, to_json
from deltak_generator.authoring.template import Template
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.mending import Mender
from deltak_generator.exam.record import Exam, Mend, Paper, Policy

FORMAT = 1


@dataclass(frozen=True)
class Void:
    template: str
    letter: str
    problem: int | None = None  # None: wherever the template is set


@dataclass(frozen=True)
class Source:
    name: str
    text: str


@dataclass(frozen=True)
class Amendment:
    format: int
    date: str
    reason: str
    policy: Policy
    templates: dict[str, Source]  # by id
    voids: tuple[Void, ...]
    # Frozen like the papers, by code and by problem. A late student's is rebuilt when it is read.
    rebuilt: dict[str, dict[int, Variant]] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the menders, which cannot be pickled."""
        return Amendment, tuple(getattr(self, one.name) for one in fields(self))

    @cached_property
    def menders(self) -> dict[str, Mender]:
        sources = self.templates.items()
        return {name: Mender(Template.parse(one.name, one.text)) for name, one in sources}

    def applied(self, paper: Paper) -> Paper:
        problems, mends = [], list(paper.mends)
        for number, variant in enumerate(paper.problems, 1):
            letters = [
                void.letter
                for void in self.voids
                if void.template == variant.template
                and void.problem in (None, number)
                and void.letter in ascii_lowercase[: len(variant.parts)]
            ]
            voided = tuple(f"{number}{letter}" for letter in letters)
            # A copy, or all that marking works out for each paper would stay in memory with it.
            frozen = self.rebuilt.get(paper.code, {}).get(number)
            mended = replace(frozen) if frozen else variant
            if paper.code not in self.rebuilt and variant.template in self.templates:
                letters += [v[-1] for m in paper.mends if m.problem == number for v in m.voided]
                mended = self.menders[variant.template].mended(variant, paper.code, letters)
            if mended != variant or voided:
                earlier = variant if mended != variant else None
                mends.append(Mend(number, self.reason, self.policy, earlier, voided))
            problems.append(mended)
        return Paper(paper.code, tuple(problems), tuple(mends))


def amendment_files(exam: Exam) -> list[Path]:
    return sorted((exam.private / "amendments").glob("[0-9][0-9][0-9].json"))


def read_amendments(exam: Exam) -> list[Amendment]:
    return [from_json(Amendment, path, format=FORMAT) for path in amendment_files(exam)]


def record_amendment(exam: Exam, amendment: Amendment) -> Path:
    """One file, written in one step, so the exam is either amended in full or not at all."""
    number = max((int(path.stem) for path in amendment_files(exam)), default=0) + 1
    path = exam.private / "amendments" / f"{number:03}.json"
    replace_file(path, to_json(amendment))
    return path
