"""Changing one guess, or a cell, without losing the other guesses."""

import pytest

from dtree_core import InputError
from dtree_core.tables.grids import text_grid
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet


def sheet_of(rows, **options):
    return read_sheet(rows.replace(" / ", "\n"), **options)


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


def test_an_edit_never_guesses_again():
    sheet = read_sheet("x,y\n1,a\n2,b")
    with pytest.raises(InputError, match="“red” in column “x”, row 1"):
        _ = sheet.with_grid(text_grid([["red", "a"], ["blue", "b"]], sheet.names)).table
    blank = Sheet.blank(["n", "t", "y"])
    assert blank.with_grid(text_grid([["1", "red", "a"]], blank.names)).having("number") == ["n"]
