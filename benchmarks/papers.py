"""Papers of five problems with solutions, in Markdown: deltak against a plain SymPy script."""

import re
import time
from functools import partial
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from sympy_papers import write_papers

import deltak

PROBLEMS = [
    "lda-1d-threshold",
    "lda-2d-equal-priors",
    "lda-2d-unequal-priors",
    "classify-point",
    "qda-2d-boundary",
]
ROUNDS, PAPERS, SYMPY_PAPERS = 3, 300, 20


def write_quiz(folder, *, figures=True):
    """The bank's solutions each draw a figure, and the script's do not."""
    folder.mkdir(exist_ok=True)
    for name in PROBLEMS:
        [source] = Path(str(files("deltak_problem_bank"))).glob(f"*/{name}.yaml")
        text = source.read_text(encoding="utf-8")
        text = text if figures else re.sub(r"<< figure\(.*?\) >>", "", text)
        (folder / source.name).write_text(text, encoding="utf-8")
    quiz = folder / "quiz.yaml"
    quiz.write_text(f"title: Benchmark\nproblems: {[f'{name}.yaml' for name in PROBLEMS]}")
    return quiz


def by_deltak(folder, count, seed, *, figures):
    quiz = write_quiz(folder, figures=figures)
    deltak.generate(quiz, out=folder / "exam", variants=count, seed=str(seed), formats="markdown")


def seconds_each(write, count, seed):
    with TemporaryDirectory() as scratch:
        start = time.process_time()
        write(Path(scratch, "papers"), count, seed)
        return (time.process_time() - start) / count


def run():
    writers = {
        "SymPy script": (write_papers, SYMPY_PAPERS),
        "deltak": (partial(by_deltak, figures=False), PAPERS),
        "deltak, with five figures a paper": (partial(by_deltak, figures=True), PAPERS),
    }
    for write, _ in writers.values():  # imports and parser tables
        seconds_each(write, 1, ROUNDS)
    # In turns, so that a change in the machine's load falls on all three.
    rounds = [
        [seconds_each(*writer, seed) for writer in writers.values()] for seed in range(ROUNDS)
    ]
    script = [times[0] for times in rounds]
    for name, own in zip(writers, zip(*rounds, strict=True), strict=True):
        ratios = [theirs / ours for theirs, ours in zip(script, own, strict=True)]
        yield (
            f"{name}: {1000 * fmean(own):.1f} ms a paper, {sum(script) / sum(own):.1f}× "
            f"(from {min(ratios):.1f} to {max(ratios):.1f} in {ROUNDS} rounds)."
        )
