"""Reading a class list, and putting its names on a set."""

import csv
import io

import pytest

from dtree_core import InputError
from dtree_core.classroom.class_list import as_lines, read_names
from dtree_core.classroom.generate import Request
from dtree_core.classroom.worksheets import WorksheetSet
from dtree_core.cli import main

NAMES = ["Ann Lee", "José de la Cruz", "Wei O'Neil"]


@pytest.mark.parametrize(
    "written",
    [
        "Ann Lee\nJosé de la Cruz\nWei O'Neil",
        "\r\n Ann  Lee \r\n\r\nJosé de la Cruz\r\nWei O'Neil\r\n",
        "Ann Lee, José de la Cruz, Wei O'Neil",
        "Ann Lee <a@example.org>; José de la Cruz <j@example.org>; Wei O'Neil <w@example.org>",
        "1. Ann Lee\n2. José de la Cruz\n3. Wei O'Neil",
        "- Ann Lee\n- José de la Cruz\n- Wei O'Neil",
        "1\tAnn Lee\n2\tJosé de la Cruz\n3\tWei O'Neil",
        "No.,Name of student\n1,Ann Lee\n2,Jose\u0301 de la Cruz\n3,Wei O'Neil",
        "Student name\nAnn Lee\nJosé de la Cruz\nWei O'Neil",
        "ID;First name;Surname;Group\n7;Ann;Lee;B\n8;José;de la Cruz;B\n9;Wei;O'Neil;B",
        "Ann Lee,a@example.org\nJosé de la Cruz,j@example.org\nWei O'Neil,w@example.org",
        "Ann Lee\nJosé de la Cruz\nWei O'Neil".encode("utf-16"),
    ],
)
def test_any_spelling_of_a_list(written):
    assert read_names(written) == (NAMES, [])


@pytest.mark.parametrize(
    "names", [["Ann Lee", "Bo Li"], ["Lee, Ann", "Li, Bo"], ["Ann Lee"], ["Ann"], ["s101", "s102"], ["李伟", "王芳"]]
)
def test_a_name_on_each_line_is_kept_as_it_is(names):
    assert read_names("\n".join(names)).names == names


@pytest.mark.parametrize("names", [NAMES, ["Lee, Ann"], ["Lee, Ann", "Lee, Ann (2)"], ['Bo "B" Li', "A, B, C"]])
def test_names_come_back_from_the_box_unchanged(names):
    assert read_names(as_lines(names)).names == names


def test_what_stands_above_the_header_is_told_of():
    names, (note,) = read_names("Group B\nName\nAnn\nBo")
    assert (names, "left out" in note) == (["Ann", "Bo"], True)


def test_numbers_serve_where_a_register_has_no_names():
    assert read_names("Student number,Email\n7,a@example.org\n8,b@example.org").names == ["7", "8"]


def test_a_repeated_name_is_told_and_has_its_own_sheet():
    names, (note,) = read_names("Ann Lee\nBo\nann lee")
    assert names == ["Ann Lee", "Bo", "ann lee (2)"]
    assert "“ann lee (2)”" in note


@pytest.mark.parametrize(
    ("written", "reason"),
    [("Name\n", "no names"), ("Ann,Bo,Cy\nDi,Ed", "not clear"), ("Ann\n" * 501, "500"), ("A" * 101, "100 letters")],
)
def test_a_list_that_cannot_be_read_says_why(written, reason):
    with pytest.raises(InputError, match=reason):
        read_names(written)


def test_names_stay_text_and_out_of_what_marking_keeps():
    files = WorksheetSet(Request(count=3), ["<b>Ann</b>", "=1+1"]).files()
    header, *rows = csv.reader(io.StringIO(files["blank-answers.csv"]))
    assert header == ["student", "sheet", *(f"Q{number}" for number in range(1, 9))]
    assert rows == [[name, str(at + 1), *[""] * 8] for at, name in enumerate(["<b>Ann</b>", "'=1+1", ""])]
    assert "Name: &lt;b&gt;Ann&lt;/b&gt;" in files["sheet-001.html"]
    assert not any("<b>Ann" in content for name, content in files.items() if name != "blank-answers.csv")
    assert "Ann" not in files["set.json"]


def test_the_command_makes_a_sheet_for_each_name(tmp_path, capsys):
    (tmp_path / "class.txt").write_text("\n".join(NAMES), encoding="utf-8")
    command = ["worksheet", "--names", str(tmp_path / "class.txt"), "--out", str(tmp_path / "set")]
    assert main([*command, "--count", "2"]) == 1
    assert "Ask for at least 3" in capsys.readouterr().err
    assert main(command) == 0
    assert "Name: José de la Cruz" in (tmp_path / "set" / "sheet-002.html").read_text(encoding="utf-8")
    assert not (tmp_path / "set" / "sheet-004.html").exists()


def test_a_students_number_with_a_full_stop_stays_whole():
    assert read_names("21.1045\n22.1045\n3. 21.1046").names == ["21.1045", "22.1045", "21.1046"]
