"""Find the submissions in files and folders. Every input is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deltak.grading.results import Fate, Input
from deltak_core.errors import InputError
from deltak_grader.sheets import SHEET_LIMIT, Sheet
from deltak_grader.textfile import read_text

_SHEET_SUFFIXES = (".txt", ".md")


@dataclass(frozen=True)
class Submission:
    source: str
    sheet: Sheet


def collect(paths: Sequence[Path], skipping: Sequence[Path]) -> Iterator[Submission | Input]:
    """`skipping` names folders, such as the results, that may lie among the submissions."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: does not exist.")
    seen: set[Path] = set()
    for path in paths:
        inside = [
            folder.resolve()
            for folder in skipping
            if not path.resolve().is_relative_to(folder.resolve())
        ]
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            real = file.resolve()
            if not file.is_dir() and real not in seen and not any(map(real.is_relative_to, inside)):
                seen.add(real)
                yield _read(file, is_named=file is path)


def _read(file: Path, *, is_named: bool) -> Submission | Input:
    source = file.as_posix()
    if file.name.startswith(".") and not is_named:
        return Input(source, Fate.SKIPPED)
    if not is_named and (file.is_symlink() or not file.is_file()):
        return Input(source, Fate.SKIPPED, note="is a link or a device, so it was not opened.")
    if file.suffix.lower() not in _SHEET_SUFFIXES:
        return Input(source, Fate.UNREADABLE, note="is not a .txt or .md sheet. Type it in as one.")
    try:
        return Submission(source, Sheet(read_text(file, SHEET_LIMIT)))
    except InputError as error:
        return Input(source, Fate.UNREADABLE, note=str(error).removeprefix(f"{file}: "))
