"""Who an LMS says a file came from, by the name that it gives the file."""

import re
from dataclasses import dataclass

_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<participant>[0-9]+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?P<name>[^_A-Z\s]+)_(?:LATE_|late_)?(?P<lms_id>[0-9]+)_"
    r"(?:(?P<attachment>[0-9]+)_.|(?:text|link)\.html$)"
)
_BLACKBOARD = re.compile(r"(?P<stem>.*?_.+?)_attempt_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})")


@dataclass(frozen=True)
class Sender:
    name: str = ""  # Canvas runs it together, last name first
    lms_id: str = ""
    login: str = ""
    email: str = ""
    participant: str = ""  # Moodle's number within one assignment, which is no student's id
    attachment: str = ""  # Canvas numbers files as they come
    has_title: bool = False  # `login` is Blackboard's TITLE_LOGIN, which is yet to be split

    @property
    def id(self) -> str:
        """Its best identifier, for an exam without a roster."""
        participant = self.participant and f"Participant {self.participant}"
        return self.email or self.login or self.lms_id or participant

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


def sender_of(path: str) -> Sender | None:
    """The outermost name counts, because a student chooses those inside it."""
    *folders, file = path.split("/")
    for part in (*folders, file):
        if found := _MOODLE.match(part):
            name = found["name"].replace("_", " ")
            is_blind = name == "Participant"
            return Sender("" if is_blind else name, participant=found["participant"])
        if part is file and (found := _CANVAS.match(part)):
            return Sender(
                found["name"], lms_id=found["lms_id"], attachment=found["attachment"] or ""
            )
        if found := _BLACKBOARD.match(part):
            return Sender(login=found["stem"], has_title=True)
    return None


def time_of(path: str) -> str:
    """When it was handed in, which only Blackboard's names say."""
    found = next(filter(None, map(_BLACKBOARD.match, path.split("/"))), None)
    sender = sender_of(path)
    if not (found and sender and sender.has_title):
        return ""
    return "{}-{}-{} {}:{}:{}".format(*found["time"].split("-"))
