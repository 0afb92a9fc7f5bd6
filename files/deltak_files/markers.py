"""What stands in a sheet's text for something that could not be read, so that staff look at it."""

import re
from typing import Literal, get_args

Unread = Literal["a picture", "an equation", "an object", "a symbol", "a note", "a table"]
MARKER = re.compile(rf"\[({'|'.join(get_args(Unread))})\?\]")


def marker(what: Unread) -> str:
    return f"[{what}?]"
