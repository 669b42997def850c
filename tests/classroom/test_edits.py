"""Edits to a table's cells."""

import pytest
from keeping import contents

from dtree_core import InputError
from dtree_core.classroom.edits import AddRows, DeleteRows, SetCells, SetColumns, applied
from dtree_core.classroom.library import library

CARD = library().lessons["credit_card"]


def age(row, text):
    return SetCells(1, [row], [text])


@pytest.mark.parametrize(
    "edit",
    [age(6, "1"), age(-1, "1"), SetCells(5, [0], ["1"]), AddRows(0, [["1"]]), DeleteRows([6]), SetColumns({"a": 5})],
)
def test_an_edit_that_does_not_fit_is_refused(edit):
    with pytest.raises(InputError, match="does not fit"):
        applied(CARD.sheet.grid, [edit])


def test_an_edit_leaves_the_grid_that_it_was_made_on():
    before = contents(CARD)
    assert applied(CARD.sheet.grid, [SetCells(1, [4, 2, 4], ["a", "b", "c"])])["Age"].tolist()[2::2] == ["b", "c"]
    assert contents(CARD) == before
