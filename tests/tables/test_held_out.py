"""Test rows, read and matched to a tree's table."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_TEXT, CASES

from dtree_core import InputError, grow
from dtree_core.analysis.testing import results
from dtree_core.classroom.library import library
from dtree_core.explain import testing
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS
from dtree_core.tables import held_out
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.reading import read_sheet

FRUIT = read_sheet("ID,Colour,Size,Ripe\nA,red,3,yes\nB,red,4,yes\nC,green,3,no\nD,green,9,yes\nE,green,2,no\n")


def marked(text, sheet=FRUIT):
    tree = grow_tree(sheet.table, METHODS["ID3"].settings().suited_to(sheet.table.target))
    table, notes = HeldOut.read(text, sheet).matched(tree, sheet)
    return results(tree, table), " ".join(note.text for note in notes)


@pytest.mark.parametrize(
    "text",
    [
        "ID,Colour,Size,Ripe\nF,red,3,yes\nG,green,2,yes\nH,green,2.5,no",
        "ripe;SIZE;colour\nYes.;3;RED\nyes;2;Green\nNO;2,5;green",
        "F,red,3,yes\nG,green,2,yes\nH,green,2.5,no",
        "red\t3\tyes\ngreen\t2\tyes\ngreen\t2.5\tno",
        "red 3 yes\ngreen 2 yes\ngreen 2.5 no",
        "Fruit,,Answer\nColour,Size,Ripe\nred,3,yes\ngreen,2,yes\ngreen,2.5,no",
        "Colour,Size,Ripe\nred,3,yes\nColour,Size,Ripe\ngreen,2,yes\ngreen,2.5,no",
        "Colour,Size,Ripe\nred,3,yes\ngreen,2,yes\ngreen,2.5,no\nTotal,7.5,3\nAvg.,2.5,1",
        "Colour,Size,Ripe,Remark\nred,3,yes,fine\ngreen,2,yes,\ngreen,2.5,no,\n,lots,,total",
        b"\xef\xbb\xbfColour,Size,Ripe\r\nred,3,yes\r\ngreen,2,yes\r\ngreen,2.5,no\r\n",
    ],
)
def test_the_same_rows_however_they_are_written(text):
    found, _ = marked(text)
    assert (found.right, found.size, found.wrong_rows.tolist()) == (2, 3, [1])
    assert found.case(2) == {"Colour": "green", "Size": 2.5}


def test_a_row_of_totals_is_not_scored():
    found, notes = marked(
        "Flat,Size,Location,Rent ₹000\nI,25,Suburb,8\nJ,80,Suburb,16\nTotal,105,,24", library().lessons["rent"].sheet
    )
    assert (found.size, found.squared_error) == (2, 0)
    assert notes == "The last row, “Total”, was taken for a summary, and is not scored."
    sheet = read_sheet("Loss,Paid\npartial,no\ntotal,yes\npartial,no\ntotal,yes\n")
    assert marked("partial,no\ntotal,yes", sheet)[0].right == 2


@given(st.sampled_from(["credit_card", "rent", "play_tennis"]), st.data())
def test_whatever_is_typed_is_refused_or_explained(name, data):
    sheet = library().lessons[name].sheet
    odd = st.sampled_from([*AWKWARD_TEXT, "", "?", "1e300", "-0", "NA", "Total", *sheet.names])
    rows = [sheet.names, *sheet.grid.to_numpy().tolist()][data.draw(st.integers(0, 1)) : data.draw(st.integers(1, 5))]
    cut = data.draw(st.sampled_from([0, 0, 1, 2]))
    typed = [[data.draw(odd) if data.draw(st.integers(0, 7)) == 7 else cell for cell in row[cut:]] for row in rows]
    try:
        found, _ = marked("\n".join(map(",".join, typed)), sheet)
    except InputError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert len(found.rows) <= len(typed) + sum("".join(row).count("\n") for row in typed)
        assert len(testing.working(found)) > 8


def test_one_typed_row_is_enough():
    found, notes = marked("green, 2, no")
    assert (found.right, found.size) == (1, 1)
    assert "taken to be Colour, Size and Ripe" in notes


def test_a_class_with_its_column_s_name_does_not_make_a_header():
    sheet = read_sheet("Sky,Wind,Play\nsun,weak,Play\nsun,weak,Play\nrain,weak,Stay\nrain,strong,Stay\n")
    assert marked("sun,strong,Play\nrain,weak,Stay", sheet)[0].right == 2


def test_rows_with_no_answer_are_counted_and_keep_the_others_numbers():
    found, notes = marked("Colour,Size,Ripe\nred,3,\nred,3,?\nred,3,no")
    assert (found.size, found.rows.row_name(0)) == (1, "3")
    assert "Left out 2 rows with no “Ripe”." in notes


def test_a_class_that_the_tree_never_saw_is_wrong():
    found, _ = marked("Colour,Size,Ripe\nred,3,rotten\nred,3,Rotten\ngreen,2,no\nred,3,aged")
    assert (found.right, found.wrong, found.new_classes) == (1, 3, ["rotten", "aged"])
    assert found.confusion.tolist() == [[1, 0], [0, 0], [0, 3]]


def test_new_values_and_blanks_are_kept_for_the_path():
    found, notes = marked("Colour,Size,Ripe\nblue,2.6,yes\n,2.6,no")
    assert [found.case(row)["Colour"] for row in (0, 1)] == ["blue", None]
    assert [found.route(row).leaf.index for row in (0, 1)] == found.leaves.tolist()
    assert "“Colour” has a value that no row of the table has: “blue”" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Colour,Ripe\nred,yes", "asks about “Size”, which these rows do not have"),
        ("Colour,Size\nred,3", "need a column “Ripe”"),
        ("Colour,Size,Ripe\nred,3,", "No row has a value for “Ripe”"),
        ("Colour,Size,Ripe", "no rows under it"),
        ("Colour,Size,Ripe\nred,3,yes\nred,7O,no", "“7O” in column “Size”, row 2, is not a number"),
        ("red,3", "in this order: Colour, Size and Ripe"),
        (" ", "empty"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        marked(text)


def test_a_column_that_is_never_asked_about_may_be_missing():
    assert (
        marked("Credit Score,Decision\n700,Approved\n600,Approved", library().lessons["credit_card"].sheet)[0].right
        == 1
    )


def test_the_rows_follow_a_renamed_column():
    rows = HeldOut.read("colour,size,ripe\nred,3,yes", FRUIT).renamed("Size", "Width")
    assert list(rows.grid.columns) == ["Colour", "Width", "Ripe"]


def test_a_frame_is_weighed_as_the_table_was():
    frame = pd.read_csv(CASES / "textbook" / "employee_counts.csv")
    tree = grow(frame, "status", weight="count", splits="multiway", max_depth=0)
    found = results(tree, held_out.of_frame(tree, frame, ["count"]).table)
    assert (found.right, found.size) == (113, 165)
    table, notes = held_out.of_frame(tree, frame.drop(columns="count"), ["count"])
    assert (table.weights.sum(), notes[0].text) == (
        11,
        "These rows have no column “count”, so each of them counts once.",
    )
    with pytest.raises(InputError, match="Row 1 has -1 in “count”"):
        held_out.of_frame(tree, frame.assign(count=-1), ["count"])


def test_a_frame_with_a_count_for_each_class():
    frame = pd.read_csv(CASES / "textbook" / "class_counts.csv")
    tree = grow(frame, weight=["C1", "C2"], criterion="error", max_depth=2)
    assert results(tree, held_out.of_frame(tree, frame, ["C1", "C2"]).table).score == pytest.approx(0.7)
