"""Which classes the name before an answer is about: μ_A, P(b|x), or δ_B − δ_A."""

import re
from collections.abc import Sequence

from deltak_core.algebra.reading.characters import simplified
from deltak_core.problem.symbols import subscripts_for

_BY_ALIAS = re.compile(
    r"""(?<![^\W\d_])
        (?P<symbol>mu|pi|sigma|delta|[μπσδ]|mean(?=_)|class
           | pr?\s*+[(\[](?:\s*+[ygc]\s*+=)?(?![0-9.]++\)))  # p(2) is a value at 2
        [\s_{]*+(?:c(?=[0-9]))?(?P<alias>[^\W_²]++)""",
    re.IGNORECASE | re.VERBOSE,
)
LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def class_in(text: str, classes: Sequence[str]) -> str:
    """The one class that such a text as μ_A or P(A|x) is about, or else nothing."""
    found = [name for name in classes if re.search(_mention(name), text)]
    return found[0] if len(found) == 1 else ""


def contrast_in(text: str, classes: Sequence[str]) -> tuple[str, ...]:
    """A and B, from a difference or a ratio of their quantities: δ_A − δ_B or P(A|x)/P(B|x)."""
    text = with_classes_named(simplified(text), classes).replace(r"\mid", "|")
    text = re.sub(r"[\s{}\\]", "", re.sub(r"\}\s*+\{", "/", text))
    member = "|".join(map(_mention, classes))
    pair = rf"([^\W\d]{{1,8}}?\(?_?)({member})([^-/=]{{0,20}})[-/]\1({member})\3"
    found = re.search(pair, text) if classes else None
    return (found[2], found[4]) if found and found[2] != found[4] else ()


def with_classes_named(text: str, classes: Sequence[str]) -> str:
    """mu_b and μ₂ become mu_B and μ_B."""
    places = subscripts_for(list(classes))
    places = {alias.lower(): place for alias, place in places.items()} | places

    def named(found: re.Match[str]) -> str:
        alias = found["alias"].translate(LOWERED)
        place = places.get(alias, places.get(alias.lower()))
        return found[0] if place is None else f"{found['symbol'].lower()}_{classes[place]}"

    return _BY_ALIAS.sub(named, text)


def bare(name: str) -> str:
    return re.sub(r"[\s_{}\\]", "", name)


def are_siblings(first: str, second: str, classes: Sequence[str]) -> bool:
    """One quantity of two classes, such as π_A and π_B."""
    ours, theirs = class_in(first, classes), class_in(second, classes)
    if not ours or not theirs or ours == theirs:
        return False
    return bare(re.sub(_mention(ours), "", first)) == bare(re.sub(_mention(theirs), "", second))


def _mention(name: str) -> str:
    """A capital may follow its symbol directly, as in muA. A digit may not, as x1 shows."""
    before = r"(?<![A-Z0-9])" if name[0].isupper() else r"(?<![a-zA-Z0-9])"
    return rf"{before}{re.escape(name)}(?![a-zA-Z0-9])"
