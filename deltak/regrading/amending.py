"""From what staff ask of a regrade to an amendment of the exam."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from deltak_core.errors import InputError
from deltak_core.words import listed, suggestion
from deltak_generator.authoring.template import Template
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.amendments import FORMAT, Amendment, Source, Void
from deltak_generator.exam.record import Exam, Policy
from deltak_generator.workers import Crew

_Part = tuple[str, str]  # a label, and the id of its template


def drafted(
    exam: Exam,
    templates: Sequence[Template],
    voids: Sequence[str],
    policy: Policy,
    reason: str,
    crew: Crew,
) -> Amendment | None:
    """None if it would change no paper, as when it has been applied before."""
    if not templates and not voids:
        return None
    parts, standing = set[_Part](), set[_Part]()
    for paper in map(exam.paper, exam.seats):
        own = {(label, variant.template) for label, variant, _ in paper.parts()}
        parts |= own
        standing |= {part for part in own if part[0] not in paper.voided}
    known = sorted({template for _, template in parts})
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
    asked = dict.fromkeys(_void(name, parts) for name in typed)
    fresh = tuple(void for void in asked if any(_is_voided(part, void) for part in standing))
    draft = Amendment(FORMAT, date.today().isoformat(), reason, policy, sources, fresh)
    problems = crew.each("Mending keys", _rebuilt, (exam, draft), list(exam.seats))
    rebuilt = dict(zip(exam.seats, problems, strict=True))
    return replace(draft, rebuilt=rebuilt) if fresh or any(problems) else None


def _rebuilt(exam: Exam, draft: Amendment, code: str) -> dict[int, Variant]:
    """Copies, which leave behind all that was worked out on the way."""
    paper = exam.paper(code)
    pairs = enumerate(zip(paper.problems, draft.applied(paper).problems, strict=True), 1)
    return {number: replace(new) for number, (old, new) in pairs if new != old}


def _void(typed: str, parts: set[_Part]) -> Void:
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


def _is_voided(part: _Part, void: Void) -> bool:
    label, template = part
    is_in_place = void.problem in (None, int(label[:-1]))
    return is_in_place and (template, label[-1]) == (void.template, void.letter)
