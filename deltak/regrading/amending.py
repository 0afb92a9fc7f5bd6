"""From what staff ask of a regrade to an amendment of the exam."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from deltak_core.errors import InputError
from deltak_core.words import listed, suggestion
from deltak_generator.authoring.template import Template
from deltak_generator.exam.amendments import FORMAT, Amendment, Source, Void
from deltak_generator.exam.record import Exam, Paper, Policy


def drafted(
    exam: Exam, templates: Sequence[Template], voids: Sequence[str], policy: Policy, reason: str
) -> Amendment | None:
    """None if it would change no paper, as when it has been applied before."""
    if not templates and not voids:
        return None
    papers = [exam.paper(code) for code in exam.seats]
    known = sorted({variant.template for paper in papers for variant in paper.problems})
    sources: dict[str, Source] = {}
    for template in templates:
        name = template.document.name
        if template.id not in known:
            raise InputError(
                f'{name}: The exam has no problem "{template.id}". {suggestion(template.id, known)}'
            )
        if template.id in sources:
            raise InputError(f'{name}: is a second mend of "{template.id}". Give only one.')
        sources[template.id] = Source(name, template.source)
    typed = [name for text in voids for name in text.replace(",", " ").split()]
    asked = dict.fromkeys(_void(name, papers) for name in typed)
    fresh = tuple(void for void in asked if not _is_void_already(void, papers))
    draft = Amendment(FORMAT, date.today().isoformat(), reason, policy, sources, fresh)
    rebuilt = {}
    for paper in papers:
        pairs = enumerate(zip(paper.problems, draft.applied(paper).problems, strict=True), 1)
        rebuilt[paper.code] = {number: new for number, (old, new) in pairs if new != old}
    return replace(draft, rebuilt=rebuilt) if fresh or any(rebuilt.values()) else None


def _void(typed: str, papers: list[Paper]) -> Void:
    parts = {(label, variant.template) for paper in papers for label, variant, _ in paper.parts()}
    if named := re.fullmatch(r"(.+):([a-zA-Z])", typed):
        if (named[2].lower(), named[1]) in {(label[-1], template) for label, template in parts}:
            return Void(named[1], named[2].lower())
    label = typed.lower()
    templates = sorted(template for known, template in parts if known == label)
    if len(templates) > 1:
        choices = listed((f"{template}:{label[-1]}" for template in templates), "or")
        raise InputError(f"--void {typed}: is not the same question on every paper. Use {choices}.")
    if not templates:
        labels = listed(sorted({label for label, _ in parts}), "or")
        raise InputError(f'--void: The exam has no part "{typed[:80]}". Use {labels}.')
    return Void(templates[0], label[-1], int(label[:-1]))


def _is_void_already(void: Void, papers: list[Paper]) -> bool:
    return all(
        any(label in mend.voided for mend in paper.mends)
        for paper in papers
        for label, variant, _ in paper.parts()
        if (variant.template, label[-1]) == (void.template, void.letter)
        and void.problem in (None, int(label[:-1]))
    )
