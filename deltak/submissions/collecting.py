"""Find the submissions in files, folders, zips and tables. Every input is accounted for."""

import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.resources import files
from pathlib import Path, PurePosixPath

from deltak.lms.senders import Sender, sender_of
from deltak.submissions.archives import Allowance, Packed, members
from deltak.submissions.fates import Fate, Input
from deltak.submissions.responses import (
    Response,
    has_header,
    is_own_grades,
    meaning,
    participants,
    responses,
)
from deltak.submissions.sheets import SHEET_LIMIT, Sheet
from deltak_core.errors import InputError
from deltak_files.tables import TABLE_LIMIT, TABLE_SUFFIXES, read_tables
from deltak_files.text import decoded, read_bytes
from deltak_files.webtext import text_of_html, text_of_markdown

_SHEET_TEXT: dict[str, Callable[[str], str]] = {
    **dict.fromkeys((".txt", ".text"), str),
    **dict.fromkeys((".md", ".markdown"), text_of_markdown),
    **dict.fromkeys((".html", ".htm"), text_of_html),
}
_NOT_READ = {
    **dict.fromkeys(
        (".rtf", ".doc", ".docx", ".odt", ".pages"),
        "is a word processor's file. Save it as plain text, and check its powers and equations.",
    ),
    **dict.fromkeys((".ods", ".numbers", ".xlsm"), "is not read. Save it as .xlsx or as CSV."),
    ".icloud": "stands for a file that is still in iCloud. Download that.",
}
_NOT_KNOWN = "is not a sheet, a table or a zip. Type it in as a .txt sheet."
_LITTER = re.compile(
    r"(?:^|/)(?:__MACOSX/|\.(?!\.?/|[^/]*\.icloud$)|~\$"
    r"|(?:thumbs\.db|desktop\.ini|icon\r|deltak-[^/]*\.whl)$)",
    re.I,
)
_ON_EVERY_PAPER = re.compile(r"^(?:<p>)?Give answers exact, or to four significant figures", re.M)
_STUDENTS_README = Path(
    str(files("deltak_templates")), "static/starter/student-repository/README.md"
)
_INNER_ZIP_LIMIT = 100_000_000
_DEEPEST_ZIP = 3


@dataclass(frozen=True)
class Submission:
    source: str
    sheet: Sheet | Response
    sender: Sender | None = None


@dataclass(frozen=True)
class Unreadable(Input):
    """Its sender, if it has one, handed something in and so is not absent."""

    sender: Sender | None = None
    fields: dict[str, list[str]] = field(default_factory=dict)  # as on a sheet
    size: int = 0  # tells it from a later file of the same name


Collected = Submission | Input


def collect(
    paths: Sequence[Path], skipping: Sequence[Path], handout: Path | None = None
) -> list[Collected]:
    """`skipping` names folders, such as the results, that may lie among the submissions.

    A paper that comes back exactly as it is in `handout` holds no answers, and is passed over.
    """
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: does not exist.")
    collector = _Collector(handout)
    items = [item for path in paths for item in collector.path(path, skipping)]
    match items:
        # Nothing was marked, and calling the whole class absent would hide that.
        case [Unreadable(source=source, note=reason)] if source == source_name(
            paths[0]
        ) and _is_container(source):
            raise InputError(f"{source}: {reason}")
    return list(map(collector.with_email, items))


def _unreadable(
    source: str, reason: str, sender: Sender | None, fields: dict[str, list[str]] | None = None
) -> Unreadable:
    return Unreadable(source, Fate.UNREADABLE, note=reason, sender=sender, fields=fields or {})


def source_name(path: Path) -> str:
    """The same however the path was spelled, so that staff's rulings on it last."""
    whole = Path(os.path.normpath(path.absolute()))
    short = whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole
    return _storable(short.as_posix())


def _storable(name: str) -> str:
    """A name may hold bytes that are no text, as when a zip from Windows is unpacked on Linux."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _is_container(name: str) -> bool:
    return name.lower().endswith((".zip", *TABLE_SUFFIXES))


class _Collector:
    def __init__(self, handout: Path | None) -> None:
        self.handout = handout
        self.seen: set[Path] = set()
        self.emails: dict[str, str] = {}  # by Moodle's participant number

    def path(self, path: Path, skipping: Sequence[Path]) -> Iterator[Collected]:
        folders = [folder.resolve() for folder in skipping]
        inside = [folder for folder in folders if not path.resolve().is_relative_to(folder)]
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            real, source = file.parent.resolve() / file.name, source_name(file)
            is_named = file is path
            is_folder = file.is_dir() and not file.is_symlink()
            if is_folder or real in self.seen or any(map(real.is_relative_to, inside)):
                continue
            self.seen.add(real)
            below = file.relative_to(path).as_posix()
            # The folder that is given may itself be one student's.
            sender = sender_of(
                _storable(f"{file.parent.name}/{file.name}" if is_named else f"{path.name}/{below}")
            )
            if not is_named and _LITTER.search(below):
                yield Input(source, Fate.SKIPPED)
            elif not is_named and (file.is_symlink() or not file.is_file()):
                yield _unreadable(source, "is a link or a device, so it was not opened.", sender)
            else:
                yield from self._file(source, sender, file, Allowance(), 0)

    def with_email(self, item: Collected) -> Collected:
        if not isinstance(item, Submission | Unreadable):
            return item
        if not item.sender or item.sender.participant not in self.emails:
            return item
        return replace(
            item, sender=replace(item.sender, email=self.emails[item.sender.participant])
        )

    def _file(
        self,
        source: str,
        sender: Sender | None,
        file: Path | Packed,
        allowance: Allowance,
        depth: int,
    ) -> Iterator[Collected]:
        read = partial(read_bytes, file) if isinstance(file, Path) else file.read
        suffix = PurePosixPath(source).suffix.lower()
        try:
            if self._is_as_given_out(PurePosixPath(source).name, read):
                yield Input(source, Fate.SKIPPED)
            elif suffix == ".zip":
                if depth == _DEEPEST_ZIP:
                    raise InputError("is nested too deep among zips. Unpack it.")
                opened = file if isinstance(file, Path) else io.BytesIO(read(_INNER_ZIP_LIMIT))
                own = allowance.inner() if sender else allowance
                yield from self._zip(source, sender, opened, own, depth + 1)
            elif suffix in TABLE_SUFFIXES:
                yield from self._tables(
                    source, sender, read(SHEET_LIMIT if sender else TABLE_LIMIT)
                )
            elif suffix not in _SHEET_TEXT:
                raise InputError(_NOT_READ.get(suffix, _NOT_KNOWN))
            elif has_header(text := decoded(data := read(SHEET_LIMIT), source)):
                yield from self._tables(source, sender, data)
            elif _ON_EVERY_PAPER.search(text):  # its options and hints would be taken for answers
                raise InputError("is the question paper. Type any answers in it into a sheet.")
            else:
                yield Submission(source, Sheet(_SHEET_TEXT[suffix](text)), sender)
        except InputError as error:
            reason = str(error).removeprefix(f"{file}: ").removeprefix(source).lstrip(":, ")
            size = file.stat().st_size if isinstance(file, Path) else file.size
            yield replace(_unreadable(source, reason, sender), size=size)

    def _is_as_given_out(self, name: str, read: Callable[[int], bytes]) -> bool:
        """A student's repository comes whole, with its README and the paper."""
        if name.endswith(".txt") or not name.isascii() or len(name) > 200:
            return False
        originals = [_STUDENTS_README] * (name == _STUDENTS_README.name)
        originals += [self.handout / name] if self.handout else []
        return any(one.is_file() and one.read_bytes() == read(TABLE_LIMIT) for one in originals)

    def _zip(
        self,
        source: str,
        sender: Sender | None,
        file: Path | io.BytesIO,
        allowance: Allowance,
        depth: int,
    ) -> Iterator[Collected]:
        is_empty = True
        for name, packed in members(file, allowance):
            is_empty, inner = False, f"{source}/{name}"
            if _LITTER.search(name):
                yield Input(inner, Fate.SKIPPED)
            else:
                yield from self._file(inner, sender or sender_of(name), packed, allowance, depth)
        if is_empty:
            raise InputError("is an empty zip.")

    def _tables(self, source: str, sender: Sender | None, data: bytes) -> Iterator[Collected]:
        tables = read_tables(data, source, meaning)
        if not any(table.rows for table in tables):
            raise InputError("has no rows under its headings.")
        for table in tables:
            if is_own_grades(table):
                yield Input(table.name, Fate.SKIPPED, note="holds marks, not answers.")
            elif not sender and (emails := participants(table)):
                self.emails |= emails
                yield Input(table.name, Fate.SKIPPED)
            else:
                try:
                    rows = list(responses(table))
                except InputError as error:
                    yield _unreadable(table.name, str(error), sender)
                    continue
                yield from (Input(table.where(row), Fate.SKIPPED) for row in table.title)
                for row, own, response in rows:
                    where = table.where(row)
                    if response.fault:
                        yield _unreadable(where, response.fault, sender or own, response.fields)
                    else:
                        yield Submission(where, response, sender or own)
