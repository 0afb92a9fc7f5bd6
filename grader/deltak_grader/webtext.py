"""The text that a student typed into an LMS's editor, out of the HTML that the LMS stores."""

from html.parser import HTMLParser

from deltak_core.errors import InputError

_BLOCKS = {"p", "div", "br", "li", "tr", "pre", "blockquote", "hr", *(f"h{n}" for n in range(1, 7))}
_UNREAD = {"title", "script", "style", "s", "del", "strike"}
_AROUND = {"sup": ("^(", ")"), "sub": ("_", ""), "td": ("", " "), "th": ("", " ")}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.unread_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unread_depth += tag in _UNREAD
        if tag == "img":  # Canvas's equations carry their TeX. No other picture becomes a blank.
            self.handle_data(dict(attrs).get("data-equation-content") or "[a picture?]")
        self._mark(tag, 0)

    def handle_endtag(self, tag: str) -> None:
        self.unread_depth = max(0, self.unread_depth - (tag in _UNREAD))
        self._mark(tag, 1)

    def handle_data(self, data: str) -> None:
        if not self.unread_depth:
            self.pieces.append(data.replace("\u00a0", " "))

    def _mark(self, tag: str, side: int) -> None:
        self.handle_data("\n" if tag in _BLOCKS else _AROUND.get(tag, ("", ""))[side])


def text_of_html(html: str) -> str:
    parser = _Text()
    try:
        parser.feed(html)
        parser.close()
    except AssertionError:  # how the parser reports a malformed <![ section
        raise InputError("is not readable HTML. Type it in as a sheet.") from None
    return "\n".join(line for line in "".join(parser.pieces).split("\n") if line.strip())
