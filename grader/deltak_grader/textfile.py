"""Users' files as text, and their text made safe to show."""

import re
from codecs import BOM_UTF16_BE
from pathlib import Path

from charset_normalizer import from_bytes

from deltak_core.errors import InputError

MEGABYTE = 1_000_000
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        reason = "It is a folder" if path.is_dir() else error.strerror
        raise InputError(f"{path}: cannot be read. {reason}.") from None
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def encoding_of(data: bytes, name: object) -> str:
    """One that keeps any byte order mark, so that the text encodes back to the same bytes."""
    # A high threshold, because mathematics looks like noise to the detector.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # Its ranking goes by language, and can put cp1252 before valid UTF-8.
    best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None or "\0" in str(best):
        raise InputError(f"{name}: is not plain text. Save it as text in UTF-8.")
    if best.encoding == "utf_16":
        return "utf_16_be" if data.startswith(BOM_UTF16_BE) else "utf_16_le"
    return best.encoding


def decoded(data: bytes, name: object) -> str:
    text = data.decode(encoding_of(data, name))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    return decoded(read_bytes(path, limit), path)


def printable(text: str) -> str:
    """Without the characters that drive a terminal, reorder a line or break XML."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
