"""The guesses made as a table opens, and changing one without losing the others."""

import pytest

from dtree_core.tables import cells
from dtree_core.tables.grids import text_grid
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet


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


@pytest.mark.parametrize(
    "cell",
    ["2024-03-01", "2024/3/1", "3/2/2026 9:01", "01.02.2024", "3/2/26", "1-Mar-24", "March 1st, 2024", "Mar 2024",
     "Friday, 1 March 2024", "2024-03-01T10:00:00Z", "2024年3月1日"],
)  # fmt: skip
def test_dates(cell):
    assert cells.is_date(cell)


@pytest.mark.parametrize(
    "cell", ["2024", "1 March", "March", "10-20", "1000-2000", "1.2.3", "2019-20", "10:30", "31...35"]
)
def test_not_dates(cell):
    assert not cells.is_date(cell)


def test_one_odd_cell_among_few_numbers_is_pointed_out():
    sheet = sheet_of("x,y / 1,a / 1,a / #DIV/0!,b / 2,b")
    assert (sheet.kind_of("x"), "“#DIV/0!” in row 3" in sheet.notes[0]) == ("text", True)


DIARY = "class,Date,zip,Who / a,2024-01-01,1,Ann / a,2024-01-02,2,Bo / b,2024-01-03,1,Cy"


def test_another_target_keeps_the_other_guesses():
    sheet = sheet_of(DIARY).with_kind("zip", "text")
    assert (sheet.target, sheet.having("names"), len(sheet.notes)) == ("class", ["Who"], 3)
    changed = sheet.with_target("Who")
    assert (changed.having("text"), changed.having("ignore")) == (["class", "zip"], ["Date"])
    assert [note[:18] for note in changed.notes] == ["“Date” holds dates"]
    assert changed.with_target("class").kinds == sheet.kinds
    assert changed.with_kind("Date", "text").notes == ()


@pytest.mark.parametrize(("values", "kind"), [("1 2 4", "number"), ("p q p", "text"), ("p q r", "names")])
def test_the_old_target_gets_the_kind_that_it_would_have_had(values, kind):
    rows = " / ".join(["y,x,last", *(f"a,1,{value}" for value in values.split())])
    assert sheet_of(rows).with_target("y").kind_of("last") == sheet_of(rows, target="y").kind_of("last") == kind


def test_the_first_row_as_data_keeps_its_cells_the_target_and_chosen_kinds():
    sheet = sheet_of("Overcast,7,No,No, / Sunny,8,No,Yes,1 / Sunny,9,Yes,No,2", header=True, target="No")
    data = sheet.with_kind("7", "text").with_header(False)
    assert data.grid.iloc[0].tolist() == ["Overcast", "7", "No", "No", ""]
    assert (data.target, data.table.classes, data.kind_of("Column 2")) == ("Column 3", ("No", "Yes"), "text")
    assert data.with_header(True).grid.equals(sheet.grid)


def test_a_header_taken_out_of_the_data_lets_numbers_be_numbers():
    assert sheet_of("x,y / 1,a / 1,b", header=False).with_header(True).having("number") == ["x"]


def test_a_blank_grid_gets_the_kinds_of_a_pasted_table_until_one_is_set():
    names = ["Day", "doors", "sky", "y"]
    rows = [["1", "2", "sun", "a"], ["2", "3", "sun", "a"], ["3", "5more", "rain", "b"], ["4", "2", "rain", "b"]]
    sheet = Sheet.blank(names)
    for typed in range(1, len(rows) + 1):
        sheet = sheet.with_grid(text_grid(rows[:typed], names))
        pasted = read_sheet("\n".join(map(",".join, [names, *rows[:typed]])))
        assert {name: sheet.kind_of(name) for name in names} == pasted.kinds
    assert (sheet.having("names"), sheet.having("text"), sheet.kinds) == (["Day"], ["doors", "sky"], {})
    assert sheet.with_kind("Day", "number").with_row({"Day": "5", "y": "a"}).having("number") == ["Day"]
