"""Marks merged into an LMS's own export."""

import io

import openpyxl
import pytest

import deltak
from deltak.grading.settling import grade_all
from deltak.reports.gradebook import Gradebook
from deltak.submissions.collecting import collect
from intake import CANVAS, Course, workbook
from support import write

BLACKBOARD = """\
"Last Name"\t"Username"\t"Student ID"\t"Quiz [Total Pts: 6 Score] |701"\t"Notes"\r
"One"\t"one"\t"0011"\t"Needs Grading"\t"said ""no""\r\nthen\tyes"\r
"Two"\t"two"\t"0012"\t"5.00"\t""\r
"Two"\t"three"\t""\t""\t""\r
"""


@pytest.fixture(scope="module")
def merge(tmp_path_factory):
    """0011 has 3 of 3, 0012 is pending, 0013 has 1, and the fourth is absent."""
    folder = tmp_path_factory.mktemp("course")
    course = Course(folder, CANVAS)
    for student, first in (("0011", None), ("0012", "(("), ("0013", "-77")):
        write(folder / "in" / f"{student}.txt", course.sheet(student, first=first))
    results = grade_all(course.exam, collect([folder / "in"], []))

    def merged(content, column=None, name="book.csv"):
        return Gradebook(write(folder / name, content), column, course.exam.header).merged(results)

    return merged


def test_canvas_is_scaled_and_nothing_else_changes(merge):
    merged = merge(CANVAS)
    expected = CANVAS.replace("one,A,,", "one,A,10,").replace("three,A,,", "three,A,3.33,")
    assert merged.content == expected.encode()
    assert merged.notes == [
        "gradebook.csv: No mark for 1 student (pending): 0012.",
        "gradebook.csv: No mark for 1 student (absent): four.",
    ]


def test_the_points_possible_are_read_or_refused(merge):
    assert b"one,A,10," in merge(CANVAS.replace("Points Possible", "Points\u00a0Possible")).content
    with pytest.raises(deltak.InputError, match='gives "ten" as the points possible'):
        merge(CANVAS.replace(",10.00,5.00", ",ten,5.00"))


def test_an_only_assignment_of_another_name_is_pointed_out(merge):
    merged = merge(CANVAS.replace("Quiz (901)", "Notes"))
    assert 'no column called "Quiz", so the marks go in "Other (902)"' in merged.notes[0]


def test_an_excused_student_stays_so_and_a_replaced_mark_is_reported(merge):
    merged = merge(CANVAS, "other")
    assert merged.content == CANVAS.replace("4.50", "5").encode()
    assert "0011 had 4.50" in merged.notes[0] and "(excused there): 0013" in merged.notes[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_semicolons_and_decimal_commas_are_kept(merge, encoding):
    def local(text):
        text = text.replace(",", ";").replace("; ", ", ").replace(".", ",")
        return text.replace("\n", "\r\n").encode(encoding)

    assert merge(local(CANVAS)).content == local(merge(CANVAS).content.decode())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_blackboard(merge, encoding):
    merged = merge(f"\ufeff{BLACKBOARD}".encode(encoding), name="gc.xls")
    expected = BLACKBOARD.replace("Needs Grading", "6").replace('""\t""\t""', '""\t"2"\t""')
    assert (merged.file_name, merged.content) == (
        "gradebook.xls",
        expected.encode("utf-16"),
    )


def test_moodle_states_no_maximum_and_has_columns_that_are_not_points(merge):
    head = 'First,Last,Email address,"Assignment: Quiz (Percentage)","Assignment: Quiz (Real)"\n'
    merged = merge(head + "Student,One,one@example.edu,-,-\nOther,Person,x@example.edu,-,-")
    assert merged.content.decode().endswith("one@example.edu,-,3\nOther,Person,x@example.edu,-,-")
    assert (
        'no points possible for "Assignment: Quiz (Real)". The marks are out of 3'
        in merged.notes[0]
    )
    assert "No mark for 1 student (not found in it): 0013." in merged.notes[2]


def test_a_plain_table_gains_a_column_or_uses_its_own(merge):
    assert merge("id\n11\n0012\n").content == b"id,Quiz\n11,3\n0012,\n"
    assert merge("id\n11\n", "=A,B").content == b'id,"\'=A,B"\n11,3\n'
    assert merge("id;Test 1;x\n0013\n", "test 1").content == b"id;Test 1;x\n0013;1\n"


def test_a_workbook(merge):
    merged = merge(workbook([["id", "Quiz"], ["0011"], ["0012", 2]]), name="book.xlsx")
    rows = openpyxl.load_workbook(io.BytesIO(merged.content)).active.values
    assert list(rows) == [("id", "Quiz"), ("0011", 3), ("0012", 2)]


@pytest.mark.parametrize(
    "table",
    [
        "id,login,Quiz\n0011,three,\n",
        "id,name,Quiz\n11,Somebody Else,\n",
        "id,name,Quiz\n9999,Student One,\n",
        "name,Quiz\nStüdent Two,\n",
    ],
)
def test_a_row_that_may_be_anothers_gets_no_mark(merge, table):
    merged = merge(table)
    assert merged.content == table.encode()
    assert any("(not found in it): 0011 and 0013" in note for note in merged.notes)


def test_the_column_is_never_guessed(merge):
    with pytest.raises(deltak.InputError, match=r'--column with "A \(901\)" or "Other \(902\)"'):
        merge(CANVAS.replace("Quiz", "A"))
    with pytest.raises(deltak.InputError, match="several columns"):
        merge(CANVAS.replace("Other", "Quiz"))
    for column in ("SIS User ID", "Current Score"):
        with pytest.raises(deltak.InputError, match="no column of points"):
            merge(CANVAS, column)


def test_grade_writes_the_gradebook_and_a_regrade_keeps_a_converted_cell_for_staff(tmp_path):
    course = Course(tmp_path, CANVAS)
    typed = "student,1a,1b\n0011,{},{}\n0012,46024,\n".format(*course.answers("0011"))
    exam, out, book = course.exam.folder, tmp_path / "results", tmp_path / "roster.csv"
    deltak.grade(exam, write(tmp_path / "typed.csv", typed), out=out, gradebook=book)
    assert (out / "gradebook.csv").read_bytes() == CANVAS.replace("one,A,,", "one,A,10,").encode()
    assert deltak.regrade(exam, out).results.students[1].status == "pending"
