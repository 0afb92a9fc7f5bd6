"""What a release stored must open whole in every later one.

The files under stored/ were written by the release that their folder names. Never edit them: a new
format gets a new folder.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support import json_lines, run, write


@pytest.fixture(params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda p: p.name)
def course(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "course")


def test_an_exam_with_its_mend_decision_and_marks(course):
    keys = json_lines(run("key", "exam", "--json", cwd=course).stdout)
    assert [row["key"] for row in keys[:4]] == [
        "x1 + x2 - 3 - log(7/3) = 0",
        "x2 = -x1 + 3 + log(7/3)",
        "A",
        None,
    ]

    write(course / "late.txt", "student: 0002\n1a: x1 + x2 = 3.847\n1c: B")
    assert run("grade", "exam", "late.txt", "--out", "results", cwd=course).returncode == 0
    rows = [line.split(",") for line in (course / "results/grades.csv").read_text().splitlines()]
    assert [[row[0], *row[3:10]] for row in rows[1:]] == [
        ["0001", "0.5", "1", "1", "1.5", "4", "6", "marked"],
        ["0002", "2", "0", "0", "", "2", "6", "pending"],
    ]
    assert "0 up, 0 down" in run("regrade", "exam", "results", cwd=course).stdout


def test_practice_history(course, data_folder):
    data_folder.mkdir(parents=True)
    with closing(sqlite3.connect(data_folder / "practice.sqlite3")) as database:
        database.executescript((course / "practice.sql").read_text(encoding="utf-8"))

    assert "Your progress · 1 part attempted" in run("practice", "--progress").stdout
