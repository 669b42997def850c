"""The guesses made as a table opens."""

import pytest

from dtree_core import grow, read_table
from dtree_core.tables.reading import read_sheet


def sheet_of(rows, **options):
    return read_sheet(rows.replace(" / ", "\n"), **options)


@pytest.mark.parametrize(
    ("rows", "has_header", "is_told"),
    [
        ("1,2,x / 5,6,7 / 6,7,8", True, False),  # a word over numbers outweighs numbers over numbers
        ("2021,2022,2023,a / 5,6,7,a / 6,7,8,b", True, True),
        ("5,1,2,3,9,a / 5,6,7,1,1,a / 6,7,8,1,1,b", False, True),
        ("sky,go / sun,yes / sun,yes / rain,no / rain,no", True, False),
        ("fog,low,yes / sun,low,yes / sun,low,yes / rain,high,no / rain,high,no", False, True),
        ("fog,yes / sun,yes / sun,yes / rain,no / rain,no", True, True),  # a tie
        ("5 g,a / 6 g,a / 7 g,b", False, True),
    ],
)
def test_the_header(rows, has_header, is_told):
    sheet = sheet_of(rows)
    assert (sheet.had_header, any("first row" in note for note in sheet.notes)) == (has_header, is_told)


@pytest.mark.parametrize(
    ("header", "last_values", "target", "is_told"),
    [
        ("a,b,c", "pqr", "c", False),
        ("a,b,Remarks", "pqr", "b", True),
        ("a,b,count", "123", "b", True),
        ("a,Notes,User ID", "123", "a", True),
        ("Survived,b,Embarked", "pqr", "Survived", True),
        ("Survived,b,Embarked", "pqp", "Embarked", True),
        ("Grade,b,Result", "pqr", "Result", False),
        ("Marital status,b,c", "pqr", "c", False),
        ("a,b,Smokes (yes/no)", "pqp", "Smokes (yes/no)", False),
    ],
)
def test_the_target(header, last_values, target, is_told):
    sheet = sheet_of(" / ".join([header, *(f"1,2,{value}" for value in last_values)]))
    assert (sheet.target, any("predicts" in note for note in sheet.notes)) == (target, is_told)


def test_a_column_of_remarks_is_neither_target_nor_feature():
    sheet = sheet_of("x,y,Remarks / 1,a, / 2,a,came late / 3,b, / 4,b,")
    assert (sheet.target, len(sheet.table), list(sheet.table.columns), sheet.table.names) == ("y", 4, ["x"], None)


@pytest.mark.parametrize(("values", "kind"), [("abcdefaa", "names"), ("abcdeaaa", "text"), ("abcdefa", "text")])
def test_row_names_may_repeat_a_little_in_a_longer_table(values, kind):
    assert sheet_of(" / ".join(["who,x,y", *(f"{value},1,p" for value in values)])).kind_of("who") == kind


def test_one_odd_cell_among_few_numbers_is_pointed_out():
    sheet = sheet_of("x,y / 1,a / 1,a / #DIV/0!,b / 2,b")
    assert (sheet.kind_of("x"), "“#DIV/0!” in row 3" in sheet.notes[0]) == ("text", True)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("doors", "2 3 4 5more 2 3", "text"),
        ("weight", "500g 2kg 3kg 1kg 500g", "text"),
        ("when", "2020-01-01 2020-01-02 2020-01-01", "ignore"),
        ("size", "1 NA null - ? 2", "number"),
        ("Name", "a b c", "names"),
        *((name, "7 9 8", "names") for name in ("ID", "User ID", "PassengerId", "RID", "No.", "编号", "row_id")),
        *((name, "1 2 3", "names") for name in ("Day", "Example", "Instance", "Sample", "#", "")),
        *((name, "1 2 3", "number") for name in ("Paid", "Hours", "No. of rooms")),
        ("Day", "1 5 9", "number"),
        ("ID", "1 1 2", "number"),
    ],
)
def test_what_a_column_is_taken_for(name, values, kind, tmp_path):
    (path := tmp_path / "t.csv").write_text(f"{name},x,y\n" + "".join(f"{v},1,a\n" for v in values.split()), "utf-8")
    sheet = read_sheet(path.read_bytes(), header=True)
    assert sheet.kinds[sheet.names[0]] == kind
    assert list(grow(read_table(path, header=True)).table.columns) == list(sheet.table.columns)


def test_the_only_feature_is_never_taken_for_row_names():
    assert list(read_sheet("ID,y\n1,a\n2,b").table.columns) == ["ID"]


def test_a_first_row_that_repeats_itself_is_not_taken_for_group_headings():
    assert len(read_sheet("no,no,no\nred,big,yes\nno,no,no\nblue,no,no\nno,small,no")) == 5
