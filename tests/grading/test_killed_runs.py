"""A run may be killed at any write.

A killed process cleans nothing up, so it leaves the disk just as it is at that moment. One run
therefore shows every such state, if the disk is read before each write.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest

from course import BROKEN, RIGHT, SOUND, Course, contents, points
from support import write

CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.truncate"}
watchers = []


def audit(event, arguments):
    if watchers and (event in CHANGES or (event == "open" and arguments[2] & 3 != os.O_RDONLY)):
        watcher = watchers.pop()  # its own reading is not to be watched
        watcher(event, arguments[0])
        watchers.append(watcher)


sys.addaudithook(audit)


def under(state, folder):
    return {
        name.removeprefix(folder): content
        for name, content in state.items()
        if name.startswith(folder) and ".unfinished" not in name
    }


@pytest.mark.parametrize("job", ["grade", "regrade"])
def test_earlier_results_and_the_exam_stay_whole(tmp_path, job):
    course = Course(tmp_path / "course", BROKEN, students=2)
    course.hand_in(1, *RIGHT)
    course.grade()
    course.hand_in(2, *RIGHT)
    write(course.folder / "mended.yaml", SOUND)
    before, states, overwritten = contents(course.folder), {}, []

    def run():
        return course.grade() if job == "grade" else course.regrade(SOUND, apply=True).results

    def watch(event, path):
        if event == "open" and not any(s in str(path) for s in (".unfinished", ".lock", "mended")):
            overwritten.append(Path(str(path)))
        state = contents(course.folder)
        states.setdefault(frozenset(under(state, "").items()), state)

    watchers.append(watch)
    try:
        marks = points(run(), 1)
    finally:
        watchers.clear()
    after = contents(course.folder)

    assert [path for path in overwritten if tmp_path in path.parents and not path.is_dir()] == []
    assert under(before, "results/") != under(after, "results/")
    assert len(states) >= 4
    for state in states.values():
        results = under(state, "results/") or under(state, "results.earlier/")
        assert results in (under(before, "results/"), under(after, "results/"))
        assert under(before, "exam/").keys() <= under(state, "exam/").keys()
        for name, content in under(state, "exam/").items():
            whole = (before.get(f"exam/{name}"), after[f"exam/{name}"])
            assert content in whole or name == "private/.solutions-follow"

        shutil.rmtree(course.folder)
        for name, content in state.items():
            write(course.folder / name, content)
        assert points(run(), 1) == marks
        assert under(contents(course.folder), "") == under(after, "")
