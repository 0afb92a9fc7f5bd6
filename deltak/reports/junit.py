"""Results as JUnit XML. It holds no answer and no feedback, since either can give a key away."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deltak.grading.results import PartResult, Results, Status
from deltak_generator.exam.record import Exam
from deltak_generator.rendering import number
from deltak_grader.textfile import printable

_WITHOUT_MARKS = {
    Status.ABSENT: "absent: nothing was handed in",
    Status.HELD: "held: staff must say which sheet counts",
}


def junit_xml(exam: Exam, results: Results) -> bytes:
    root = Element("testsuites", name=printable(results.title))
    seen: Counter[str] = Counter()
    for result in results.students:
        name = printable(result.who)
        name += "" if result.paper in ("", name) else f" ({result.paper})"
        seen[name] += 1
        name += f" {seen[name]}" if seen[name] > 1 else ""  # GitLab drops a repeated name
        suite = SubElement(root, "testsuite", name=name)
        for label in result.parts or _labels(exam, result.paper):
            case = SubElement(suite, "testcase", classname=name, name=f"{name}: {label}")
            part = result.parts.get(label)
            if found := _fault(part) if part else ("skipped", _WITHOUT_MARKS[result.status]):
                SubElement(case, found[0], message=found[1]).text = found[1]
        _count(suite)
    _count(root)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _labels(exam: Exam, code: str) -> list[str]:
    """A held sheet may name no paper."""
    return [label for label, _, _ in exam.paper(code).parts()] if code else [*exam.header.labels]


def _fault(part: PartResult) -> tuple[str, str] | None:
    if part.points is None:
        return "skipped", f"{part.outcome}: pending until staff mark it"
    if part.points < part.max:
        return "failure", f"{part.outcome}: {number(part.points)} of {number(part.max)}"
    return None


def _count(element: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        element.set(attribute, str(len(list(element.iter(tag)))))
