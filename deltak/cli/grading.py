"""Commands that mark a whole exam."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deltak.cli.options import ExamFolder
from deltak.cli.output import say, warn


def grade(
    exam: ExamFolder,
    submissions: Annotated[list[Path], Argument(help="Answer sheets, or folders of them.")],
    out: Annotated[Path, Option(help="The folder for marks and feedback.")],
) -> None:
    """Mark answer sheets."""
    import deltak

    results = deltak.grade(exam, submissions, out=out)
    for warning in results.warnings:
        warn(f"warning: {warning}")
    counts = Counter(result.status for result in results.students)
    say(", ".join(f"{count} {status}" for status, count in sorted(counts.items())) + ".")
    say(f"Marks are in {out / 'grades.csv'}, and feedback is in {out / 'feedback'}.")
