"""The answers file, in the forms that forms and spreadsheets give it."""

import io

import openpyxl
import pytest
from a_class import rows_of
from marked import marked, sheet_of

from dtree_core.classroom.marks import notes
from dtree_core.classroom.marks.example import example
from dtree_core.classroom.marks.results import mark_class
from dtree_core.classroom.marks.submissions import MOST_STUDENTS, read_submissions
from dtree_core.common.errors import InputError

HEADER = "student,sheet,1,2,3,4,5,6,7,8,9\n"


def read(content):
    rows, told = read_submissions(content, [1, 2])
    return [(row.student, row.sheet_number, *row.answers.values()) for row in rows], told


@pytest.mark.parametrize(
    "content",
    [
        "student,sheet,1,2\nStudent 1,7,0.5,B",
        "student,sheet,1.0,2.0\nStudent 1,7.0,0.5,B",
        "Name\tSheet no.\tq1.\tQ 2\r\nStudent 1\t007\t0.5\tB\r\n",
        "Homework 3,due:,Friday\n\n,,,\nsheet,Student name,Question 1,Question 2\n,,,\n\nSheet 7, Student 1 ,0.5,B\n",
        'Timestamp,Email Address,Score,What is your name?,Which sheet do you have? *,"1. What is the entropy, '
        'in bits?\nGive 3 decimals",1. What… [Score],2) The root\n3/2/26 9:15,a@example.org,,Student 1,#7,0.5,0 / 1,B',
        "ID,Start time,Email,Name,Name2,Worksheet,Q1,Points - Q1,Q2\n1,9:15,anonymous,,Student 1,7.0,0.5,,B",
        "Surname,First name,Sheet,Question 1,Response 1,Right answer 1,Response 2\n1,Student,7,Entropy?,0.5,0.9,B",
        "student,sheet,Q1,Q2\n,6,,\nStudent 1,Decision trees: sheet 7 (set 12),0.5,B\nstudent,sheet,Q1,Q2\n,8,,",
        "student,sheet,Q1,Q2\nStudent 1,7,0.5,B".encode("utf-16"),
    ],
)
def test_exports(content):
    assert read(content) == ([("Student 1", 7, "0.5", "B")], [])


def test_decimal_commas_and_a_workbook():
    assert read("student;sheet;1;2\nOne, Student;7;0,5;0,25")[0] == [("One, Student", 7, "0,5", "0,25")]
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Homework"],
        [],
        [None, "student", "sheet", 1, 2],
        [None, "Student 1", 7, 0.971],
        [None, "Student 2", 8],
    ):
        book.active.append(row)
    book.save(saved)
    assert read(saved.getvalue())[0] == [("Student 1", 7, "0.971", ""), ("Student 2", 8, "", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" ", "need a row of headings"),
        ("student,1,2\nStudent 1,0.5,B", "need a row of headings"),
        ("student,sheet,1,2\n,1,,\n", "no answers under the headings"),
        ("student,sheet,1,Q1\nStudent 1,1,0.5,0.6", "Question 1 has more than one column: “1” and “Q1”"),
        pytest.param("student,sheet,1\n" + "a,1,1\n" * (MOST_STUDENTS + 1), "more than 2,000 students", id="many"),
    ],
)
def test_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_columns_that_do_not_fit_the_set_are_told():
    missing, extra = read("student,sheet,Q1,Q3\nStudent 1,1,0.5,B")[1]
    assert "no column for Q2" in missing
    assert "no question for the column “Q3”" in extra


def test_each_faulty_row_is_named_and_the_rest_are_marked():
    rows = [
        "Student 1,1,0.940",
        "Student 2,61,0.940",
        "student 1,1,0.940,0.971",
        "Student 3,1,O.94,0.971",
        "Student 4,1,0,940,0.971,,,,,,,",
        "Student 5,,0.940",
        ",1,0.940",
    ]
    results = mark_class({1: sheet_of()}, HEADER + "\n".join(rows))
    assert [row["score"] for row in rows_of(results.csv())] == ["1", "", "2", "1", "", "", "1"]
    named = [
        "Student 1 is repeated, in rows 2 and 4",
        "Row 3 (Student 2) is not marked: this set has no sheet “61”",
        "Row 5 (Student 3): “O.94” for Q1 could not be read",
        "Row 6 (Student 4) is not marked: it has more cells",
        "Row 7 (Student 5) is not marked: it does not say which sheet",
        "Row 8 has answers but no name",
    ]
    assert [problem[: len(start)] for problem, start in zip(results.problems, named, strict=True)] == named


def test_answers_to_another_set_are_noticed():
    (problem,) = marked(sheet_of(), *[["0.811", "0.592", "0.420", "0.322", "0.610"]] * 4).problems
    assert "Check that this is the set" in problem


def test_names_stay_text():
    rows = ["=1+1,1,<b>", "'@SUM(A1),=cmd,0.9", "<script>x</script>,1,0.652", "\x1b[2J-x,1,0.940"]
    results = mark_class({1: sheet_of()}, HEADER + "\n".join(rows))
    cells = [(row["student"], row["sheet"]) for row in rows_of(results.csv())]
    assert cells == [("'=1+1", "1"), ("'@SUM(A1)", "'=cmd"), ("<script>x</script>", "1"), ("[2J-x", "1")]
    assert "<h1>&lt;script&gt;x&lt;/script&gt;</h1>" in notes.notes(results)
    assert "<td>&lt;b&gt;</td>" in notes.notes(results)
    assert "<script" not in notes.notes(results)


def test_a_note_works_only_what_was_missed_and_the_slips_name_no_one():
    results = marked(sheet_of(), ["0.652", "0.971", "0.247"], ["0.652", "0.673"], ["0.459"])
    note = notes.note(results.scripts[0])
    assert "You have 2 out of 8.</b> That leaves out question 8" in note
    assert "you used ln for log₂" in note
    assert [number for number in range(1, 10) if f"<b>Question {number}.</b>" in note] == [1, 4, 5, 6, 7, 9]
    assert notes.slips_in_brief(results.common_slips) == "2 students used ln for log₂; 1 student used Gini for entropy"
    assert "Student" not in notes.slips_to_teach(results)


def test_the_example_class_shows_every_usual_verdict():
    _, results = example()
    shown = {answer.verdict for script in results.scripts for answer in script.answers}
    assert shown == {"right", "follows", "wrong", "blank", "by hand"}
    assert (len(results.common_slips), results.problems) == (3, [])
