"""A new Python environment, in which to run the shell commands that deltak ships."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from support import program, write


def environment(folder):
    """Its variables. It borrows deltak's dependencies from this one, so pip needs no network."""
    if os.name == "nt":
        pytest.skip("the scripts are for Linux machines")
    venv.create(folder, symlinks=True)
    own = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    write(own / "borrowed.pth", "\n".join(one for one in sys.path if one.endswith("-packages")))
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "PYTEST_"))}
    options = ("NO_INDEX", "NO_DEPS", "IGNORE_INSTALLED", "DISABLE_PIP_VERSION_CHECK")
    path = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return inherited | {f"PIP_{name}": "1" for name in options} | {"PATH": path, "PIP_COMPILE": "0"}


def shell(script, cwd, env, status=0):
    done = subprocess.run(
        [program("bash"), "-eo", "pipefail", "-c", script],
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout
