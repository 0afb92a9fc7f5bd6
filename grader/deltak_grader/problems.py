"""Mark the parts of one problem in order, carrying the student's own answers forward."""

from collections.abc import Iterable, Iterator

from deltak_grader.follow_through import Carried
from deltak_grader.marker import Marker
from deltak_grader.verdicts import Mark


def mark_parts(parts: Iterable[tuple[str | None, Marker, str]]) -> Iterator[Mark]:
    """Each part is its name (if later parts use it), its marker, and the answer."""
    earlier: dict[str, Carried] = {}
    for name, marker, answer in parts:
        marked = marker.marked(answer, earlier, carries=bool(name))
        if name and marked.carried is not None:
            earlier[name] = marked.carried
        yield marked.mark
