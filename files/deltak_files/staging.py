"""Writes that an interruption cannot leave half done."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from anyascii import anyascii

from deltak_core.errors import InputError

Content = str | bytes | Iterable[str | bytes]  # a large file comes in pieces


@contextmanager
def scratch_in(folder: Path, name: str = "") -> Iterator[Path]:
    """A hidden folder that is as readable as its parent.

    On Windows a file keeps its permissions when it is moved, and those of `tempfile` admit
    nobody but their owner.
    """
    scratch = folder / f"{name and '.'}{name}.unfinished-{uuid4().hex[:8]}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `target` in one step. `target` must be absent or empty."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(target.parent, target.name) as staged:
        yield staged
        try:
            with suppress(FileNotFoundError):
                target.rmdir()
            staged.rename(target)
        except OSError:
            if not (target.is_dir() and any(target.iterdir())):
                raise
            raise InputError(
                f"{target}: was written by another run meanwhile, and is left as that run made it. "
                "Run this again."
            ) from None


@contextmanager
def merging_into(target: Path, private: Path) -> Iterator[Path]:
    """A folder in `private` to fill. Afterwards each file goes to its place in `target`."""
    with scratch_in(private) as staged:
        yield staged
        for name in files_in(staged):
            place = target / name
            if place.is_relative_to(private):
                move_file(staged / name, place)
            else:  # a copy, which is as readable as the folder that it goes to
                replace_file(place, (staged / name).read_bytes())


def files_in(folder: Path) -> list[str]:
    """At any depth, by their paths from the folder."""
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def is_taken(folder: Path) -> bool:
    """Whether a new folder of this name would overwrite something."""
    return folder.exists() and (not folder.is_dir() or any(folder.iterdir()))


def for_a_file_name(text: str) -> str:
    """Safe on every file system."""
    return re.sub(r"[^A-Za-z0-9]+", "-", anyascii(text))[:40].strip("-")


def write_file(path: Path, content: Content) -> None:
    """UTF-8 with plain newlines on every system, so that the bytes are the same everywhere."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)


def move_file(path: Path, place: Path) -> None:
    """A refusal names `place`, since that is the file which someone has open."""
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.replace(place)
    except PermissionError as error:
        reason = f"{error.strerror}. If it is open in another program, close it and run this again"
        raise PermissionError(error.errno, reason, str(place)) from None


def replace_file(path: Path, content: Content) -> None:
    """Afterwards the file holds either its old content or the new, whole."""
    draft = path.with_name(f".{uuid4().hex[:8]}.unfinished")
    try:
        write_file(draft, content)
        move_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
