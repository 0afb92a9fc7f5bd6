"""Find the problems that `deltak verify` is asked about, and verify them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from deltak.verifying.checks import verify
from deltak.verifying.report import Report
from deltak_core.errors import InputError
from deltak_generator.authoring.quiz import Problem, load_quiz
from deltak_generator.authoring.template import YAML_SUFFIXES, Template, bank, find_template
from deltak_generator.workers import mapped
from deltak_generator.yamlfile import Document
from deltak_grader.textfile import read_text


def verify_all(targets: Sequence[str], draws: int, seed: str, workers: int) -> Iterator[Report]:
    """A file that does not load is a fault like any other. A missing one is an error."""
    found = (
        [one for target in targets for one in _problems(target)] if targets else map(_whole, bank())
    )
    problems: dict[object, Problem] = {}
    for one in found:
        if isinstance(one, Report):
            yield one
        else:
            problems[one.template.source, one.template.extras, *one.fixed.items()] = one
    yield from mapped(_Job, (draws, seed), list(problems.values()), workers)


class _Job:
    def __init__(self, draws: int, seed: str) -> None:
        self.draws, self.seed = draws, seed

    def __call__(self, problem: Problem) -> Report:
        return verify(problem, self.draws, self.seed)


def _whole(template: Template) -> Problem:
    return Problem(template.id, template.including(template.offered_extras), {}, None, "")


def _problems(target: str) -> list[Problem | Report]:
    path = Path(target)
    if path.is_file():
        return _in_file(path, is_named=True)
    if not path.is_dir():
        return [_whole(find_template(target))]
    files = (f for f in sorted(path.rglob("*")) if f.suffix.lower() in YAML_SUFFIXES)
    visible = (f for f in files if not any(p.startswith(".") for p in f.relative_to(path).parts))
    if found := [one for file in visible for one in _in_file(file, is_named=False)]:
        return found
    raise InputError(f"{path}: holds no template or quiz file.")


def _in_file(path: Path, *, is_named: bool) -> list[Problem | Report]:
    try:
        source = read_text(path)
        data = Document.parse(str(path), source).data
        keys = {str(key).lower() for key in data} if isinstance(data, dict) else set()
        if "problems" in keys:
            return list(load_quiz(path).problems)
        if is_named or keys & {"parts", "question"}:
            return [_whole(Template.parse(str(path), source))]
    except InputError as error:
        return [Report(str(path), faults=[str(error)])]
    return []
