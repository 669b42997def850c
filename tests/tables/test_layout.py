"""Finding the table among titles, margins and notes."""

import pandas as pd

from dtree_core.tables.reading import read_sheet


def test_a_padded_file_with_no_header():
    sheet = read_sheet(
        "Yes, Some, $,  0-10, Yes\nYes, None, $$, >60,  No \nNo,  Some, $,  0-10, Yes\nNo, None, $$, >60, No"
    )
    assert (len(sheet), sheet.had_header, sheet.table.features[1].categories) == (4, False, ("None", "Some"))
    assert sheet.with_header(True).names[:2] == ["Yes", "Some"]


def test_row_names_with_no_heading_as_pandas_prints_them():
    sheet = read_sheet(str(pd.DataFrame({"x": [5, 6, 9], "y": list("aab")})))
    assert (sheet.having("names"), sheet.having("number"), sheet.target) == (["Column 1"], ["x"], "y")


def test_a_note_under_the_table_does_not_turn_numbers_into_text():
    assert read_sheet("x,y\n1,a\n2,b\nSee page 4").having("number") == ["x"]
