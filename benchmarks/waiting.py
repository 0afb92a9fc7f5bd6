"""Answers with words around them: how many wait for staff, and how many get a wrong mark."""

import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))


def run():
    from labelled import SETS, outcomes

    for path in SETS:
        counts = Counter((row["label"], outcome) for row, _, outcome in outcomes(path))
        for label in ("right", "wrong", "other", "unclear"):
            total = sum(count for (own, _), count in counts.items() if own == label)
            waits, wrong = counts[label, "waits"], counts[label, "wrong mark"]
            yield f"{path.name}, {label}: of {total}, {waits} wait and {wrong} get a wrong mark"
