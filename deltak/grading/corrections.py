"""A loose sheet or a table's row that changes under its name is a correction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from deltak.grading.candidates import Candidate
from deltak.grading.release import Terms
from deltak.submissions.matching import Matcher
from deltak_generator.exam.record import Exam

_Content = Callable[[Candidate], frozenset[tuple[str, str]]]


def with_corrections(
    exam: Exam, matcher: Matcher, terms: Terms, candidates: Sequence[Candidate]
) -> list[Candidate]:
    """What has gone from a file still counts, unless the same student's work has taken its place.

    Where it may have been another student's work under the wrong id, it waits for staff.
    """
    found, contents = list(candidates), dict[str, frozenset[tuple[str, str]]]()
    in_file, copies = (defaultdict[str, list[int]](list) for _ in range(2))
    for at, one in enumerate(found):
        in_file[one.version.place].append(at)
        copies[one.item.id].append(at)

    def content(one: Candidate) -> frozenset[tuple[str, str]]:
        if one.item.id not in contents:
            sheet = one.item.sheet
            contents[one.item.id] = sheet.answers(exam.header.labels).content if sheet else _NONE
        return contents[one.item.id]

    for at, earlier in enumerate(found):  # oldest first, so a chain of corrections is followed
        gone = earlier.version.until
        if gone is None or earlier.item.is_from_lms:
            continue
        if terms.too_late(exam, earlier.match.paper, gone) and not earlier.problem:
            continue
        later = [n for n in in_file[earlier.version.place] if _may_follow(found[n], earlier, gone)]
        if mends := [n for n in later if _corrects(found[n], earlier, content)]:
            for n in (n for n in copies[earlier.item.id] if _is_stale(found[n], earlier, gone)):
                found[n] = replace(found[n], is_corrected=True)
            if new := [n for n in mends if found[n].version.since >= gone]:
                found[new[0]] = _inheriting(found[new[0]], earlier, matcher)
        elif doubts := [d for n in later if (d := _doubt(found[n], earlier, content))]:
            found[at] = earlier.doubted(f"{doubts[0]} Count it or discard it.")
    return found


_NONE = frozenset[tuple[str, str]]()


def _may_follow(later: Candidate, earlier: Candidate, gone: int) -> bool:
    """Whether it stood under the same name once the earlier one had gone, and in time to count."""
    own, other = earlier.item, later.item
    is_there = later.version.until is None or later.version.until > gone
    is_in_place = other.member == own.member or (own.fault and other.member.startswith(own.member))
    is_same_response = own.sent in ("", other.sent)
    is_overruled = earlier.ruling and earlier.ruling.since >= later.version.since
    is_in_time = not later.too_late or earlier.problem
    return bool(is_there and is_in_place and is_same_response and is_in_time and not is_overruled)


def _corrects(later: Candidate, earlier: Candidate, content: _Content) -> bool:
    ours, theirs = earlier.match, later.match
    if any(ours.person) and ours.person == theirs.person:
        return bool(later.item.fault or content(later) or not content(earlier))
    if not earlier.problem or later.version.since < (earlier.version.until or 0):
        return False
    # It could not be marked, and what took its place mends that.
    if earlier.item.fault:
        return not ours.student and not later.item.fault
    is_on_its_paper = not ours.student and ours.paper != "" and ours.paper == theirs.paper
    return is_on_its_paper or content(later) == content(earlier)


def _doubt(later: Candidate, earlier: Candidate, content: _Content) -> str:
    if earlier.problem or not content(earlier):
        return ""
    if later.match.person == earlier.match.person:
        return "has been emptied since."
    is_new_in_its_place = (
        later.version.since == earlier.version.until and later.item.source == earlier.item.source
    )
    states_papers = all(one.item.fields.get("paper") for one in (earlier, later))
    is_on_another_paper = states_papers and later.match.paper != earlier.match.paper
    if is_new_in_its_place and not is_on_another_paper and content(later) == content(earlier):
        return "has since been changed to name another student, with the same answers."
    return ""


def _is_stale(copy: Candidate, corrected: Candidate, gone: int) -> bool:
    """The version itself, or the same one where it lay before its folder was moved."""
    is_same = copy.match.person == corrected.match.person and copy.version.since < gone
    is_elsewhere = copy.version.place != corrected.version.place
    return copy.version is corrected.version or (is_same and is_elsewhere and not copy.ruling)


def _inheriting(later: Candidate, earlier: Candidate, matcher: Matcher) -> Candidate:
    """If staff counted a sheet, its correction counts too."""
    later = replace(later, corrects=earlier.origin)
    if later.ruling or not (earlier.ruling and earlier.is_counted):
        return later
    match = matcher.match(later.item, (earlier.ruling.student, earlier.ruling.paper))
    return replace(later, ruling=earlier.ruling, match=match)
