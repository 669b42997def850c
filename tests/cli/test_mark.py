import csv

import a_class
import pytest

from dtree_core.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("set")
    assert main(["worksheet", "--count", "6", "--seed", "5", "--out", str(made)]) == 0
    return made


@pytest.fixture
def answered(folder, tmp_path):
    content, expected = a_class.answer_all({path.name: path.read_text("utf-8") for path in folder.glob("*.csv")}, 6)
    (tmp_path / "class.csv").write_bytes(content.encode())
    return tmp_path / "class.csv", expected


def test_marks_go_to_standard_output_and_slips_to_standard_error(run, folder, answered, tmp_path):
    printed = run("mark", folder, answered[0], "--slips", tmp_path / "slips.html")
    assert printed.out.startswith("student,sheet,score,out_of,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8\n")
    a_class.check(printed.out, answered[1])
    assert "1 student used ln for log₂" in printed.err
    assert "Student" not in printed.err
    assert "Used ln for log₂: 1 student" in (tmp_path / "slips.html").read_text("utf-8")


def test_an_unknown_sheet_is_named_and_is_no_failure(run, folder, tmp_path):
    (tmp_path / "class.csv").write_text("student,sheet,1\nStudent 1,7,0.5\nStudent 2,1,\n")
    printed = run("mark", folder, tmp_path / "class.csv")
    assert "Row 2 (Student 1) is not marked: this set has no sheet “7”" in printed.err
    assert [row["score"] for row in a_class.rows_of(printed.out)] == ["", "0"]


def test_what_is_read_is_never_overwritten(run, folder, answered, tmp_path):
    for option, path in ("--out", answered[0]), ("--notes", folder / "set.json"):
        before = path.read_bytes()
        assert "is being read" in run("mark", folder, answered[0], option, path, status=1).err
        assert path.read_bytes() == before
    twice = "--out", tmp_path / "x", "--notes", tmp_path / "x"
    assert "a file of their own" in run("mark", folder, answered[0], *twice, status=1).err


def test_a_refusal_names_the_file(run, folder, answered, tmp_path):
    assert f"{tmp_path}: This is not a set" in run("mark", tmp_path, answered[0], status=1).err
    assert "table-001.csv: The answers need" in run("mark", folder, folder / "table-001.csv", status=1).err


@pytest.mark.parametrize(
    "options",
    ["--method C4.5", "--method CART --theme seeds", "--theme harvest", "--topic pruning", "--topic boosting"],
)
def test_the_blank_sheet_filled_in_from_the_key_gets_full_marks(run, tmp_path, options):
    run("worksheet", "--count", 3, "--out", tmp_path, *options.split())
    key, rows = (a_class.rows_of((tmp_path / name).read_text("utf-8")) for name in ("answers.csv", "blank-answers.csv"))
    for line in key:
        rows[int(line["sheet"]) - 1] |= {"student": f"Student {line['sheet']}", f"Q{line['number']}": line["answer"]}
    with (tmp_path / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    printed = run("mark", tmp_path, tmp_path / "class.csv")
    assert [set(list(row.values())[4:]) - {"by hand"} for row in a_class.rows_of(printed.out)] == [{"right"}] * 3
    assert not printed.err
