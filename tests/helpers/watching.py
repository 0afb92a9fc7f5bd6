"""See each change to the disk just before it is made."""

import os
import sys
from contextlib import contextmanager

CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.truncate"}
watchers = []


def audit(event, arguments):
    if watchers and (event in CHANGES or (event == "open" and arguments[2] & 3 != os.O_RDONLY)):
        watcher = watchers.pop()  # its own reading is not to be watched
        try:
            watcher(event, *arguments)
        finally:
            watchers.append(watcher)


sys.addaudithook(audit)


@contextmanager
def watching(watcher):
    watchers.append(watcher)
    try:
        yield
    finally:
        watchers.clear()
