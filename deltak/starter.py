"""A starter course to copy and edit."""

import json
from importlib.resources import files
from pathlib import Path

from deltak.ci.packing import own_wheel
from deltak_core.errors import InputError
from deltak_files.staging import write_file
from deltak_generator.authoring.json_schema import json_schema


def start_course(folder: Path) -> list[Path]:
    """Write the files, all or none, into a folder that may already hold others."""
    source = Path(str(files("deltak_templates"))) / "static" / "starter"
    contents = {
        # A name that starts with a dot would be left out of the wheel.
        folder / path.relative_to(source).as_posix().replace("dot-", "."): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.is_file()
    }
    for name in ("template", "quiz"):
        schema = json.dumps(json_schema(name), indent=1, ensure_ascii=False) + "\n"
        contents[folder / "schemas" / f"{name}.json"] = schema.encode()
    contents.update(_vendored(folder, with_problems=True))
    contents.update(_vendored(folder / "student-repository", with_problems=False))
    for name in ("README.md", ".gitignore"):  # a new repository often comes with its own
        if (folder / name).exists():
            del contents[folder / name]
    for path in contents:
        if path.exists():
            raise InputError(
                f"{path}: already exists, so nothing was written. Choose a new folder."
            )
    for path, content in contents.items():
        write_file(path, content)
    return list(contents)


def _vendored(folder: Path, *, with_problems: bool) -> dict[Path, bytes]:
    """The pipelines install this very deltak, so they mark as it does."""
    name, wheel = own_wheel(with_problems=with_problems)
    return {folder / "vendor" / name: wheel}
