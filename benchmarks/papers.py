"""Papers of five problems with solutions, in Markdown: deltak against a plain SymPy script."""

import re
import time
from importlib.resources import files
from pathlib import Path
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
PAPERS, SYMPY_PAPERS = 300, 60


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


def seconds_each(write, count):
    start = time.process_time()
    write(count)
    return (time.process_time() - start) / count


def run():
    with TemporaryDirectory() as scratch:

        def ours(name, **options):
            quiz, out = write_quiz(Path(scratch, name), **options), Path(scratch, name, "exam")
            return lambda n: deltak.generate(
                quiz, out=out, variants=n, seed="0", formats="markdown"
            )

        ours("imports")(1)
        write_papers(Path(scratch, "sympy-imports"), 1)
        plain = seconds_each(ours("plain", figures=False), PAPERS)
        script = seconds_each(lambda n: write_papers(Path(scratch, "sympy"), n), SYMPY_PAPERS)
        drawn = seconds_each(ours("drawn"), PAPERS)
    yield f"SymPy script: {1000 * script:.0f} ms a paper."
    yield f"deltak: {1000 * plain:.1f} ms, {script / plain:.1f}× faster."
    yield f"deltak, with five figures a paper: {1000 * drawn:.1f} ms, {script / drawn:.1f}× faster."
