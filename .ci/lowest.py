"""Print a pin for the lowest version that a pyproject.toml allows of each direct dependency."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    pin, bounds = re.subn(r"^([^;]*?)>=", r"\1==", requirement)  # after a ; comes a marker
    if not bounds:
        sys.exit(f"{requirement}: give it a lower bound, with >=, that names a release.")
    print(pin)
