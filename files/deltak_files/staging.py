"""Writes that an interruption cannot leave half done."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deltak_core.errors import InputError

Content = str | bytes | Iterable[str | bytes]  # a large file comes in pieces


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `target` in one step. `target` must be absent or empty."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can enter the holder, so what a killed run leaves there leaks no key.
    holder = Path(tempfile.mkdtemp(prefix=f".{target.name}.unfinished-", dir=target.parent))
    try:
        staged = holder / "new"
        staged.mkdir()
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
    finally:
        shutil.rmtree(holder, ignore_errors=True)


@contextmanager
def replacing_folder(target: Path, aside: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `target`. That moves, whole, to `aside`."""
    try:
        with new_folder(target) as staged:
            yield staged
            if target.exists():
                target.rename(aside)
    except BaseException:
        if aside.exists() and not target.exists():
            aside.rename(target)
        raise


@contextmanager
def merging_into(target: Path, holder: Path) -> Iterator[Path]:
    """A folder in `holder` to fill. Afterwards each file goes to its place in `target`."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=holder) as staged:
        yield Path(staged)
        for file in sorted(path for path in Path(staged).rglob("*") if path.is_file()):
            place = target / file.relative_to(staged)
            place.parent.mkdir(parents=True, exist_ok=True)
            file.replace(place)


def is_taken(folder: Path) -> bool:
    """Whether a new folder of this name would overwrite something."""
    return folder.exists() and (not folder.is_dir() or any(folder.iterdir()))


def discard_folder(folder: Path) -> None:
    """It loses its name first, so that what a killed run leaves cannot pass for the whole."""
    holder = Path(tempfile.mkdtemp(prefix=f".{folder.name}.unfinished-", dir=folder.parent))
    folder.rename(holder / "old")
    shutil.rmtree(holder, ignore_errors=True)


def write_file(path: Path, content: Content) -> None:
    """UTF-8 with plain newlines on every system, so that the bytes are the same everywhere."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)


def replace_file(path: Path, content: str | bytes) -> None:
    """Afterwards the file holds either its old content or the new, whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.unfinished")
    try:
        write_file(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
