"""What the table on the page is sent."""

from dtree_core.classroom.edits import SetCells, applied
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.model.settings import Settings
from dtree_core.render.window import MOST_CELLS, Span, window
from dtree_core.tables.grids import text_grid
from dtree_core.tables.sheet import Sheet

CARD = library().lessons["credit_card"].sheet


def edited(*edits):
    return CARD.with_grid(applied(CARD.grid, edits))


def test_a_row_without_a_class_has_no_marker_and_moves_no_other():
    sheet = edited(SetCells(4, [1], [""]))
    node = grow_with_picks(sheet.table, Settings(), {}).at((1,))
    shown = window(sheet, Span(), node)
    assert [look and look[1] for look in shown.looks] == ["▲", None, "▲", "●", "●", "●"]
    assert shown.chosen == [3, 4, 5]
    assert shown.roles == ["names", "number", "number", "number", "class"]


def test_every_slip_is_marked_and_the_rows_keep_their_markers():
    shown = window(edited(SetCells(1, [2], ["3O"]), SetCells(3, [0], ["x"])), Span(), None)
    assert shown.faults == [(2, 1, "“3O” is not a number."), (0, 3, "“x” is not a number.")]
    assert shown.looks == window(CARD, Span(), None).looks


def test_a_slip_is_marked_before_its_row_has_a_class():
    shown = window(edited(SetCells(1, [2], ["3O"]), SetCells(4, [2], [""])), Span(), None)
    assert [fault[:2] for fault in shown.faults] == [(2, 1)]


def test_a_large_table_sends_what_was_asked_for_with_its_class_and_never_too_much():
    names = [f"c{at}" for at in range(100)]
    sheet = Sheet(text_grid([[str(row % 7)] * 100 for row in range(1000)], names), "c99", {})
    shown = window(sheet, Span(990, 1020, 3, 5), None)
    assert (shown.top, len(shown.rows), shown.columns) == (970, 30, [3, 4, 99])
    shown = window(sheet, Span(-5, 10**12, -5, 10**12), None)
    assert len(shown.rows) * len(shown.columns) == MOST_CELLS
    assert window(sheet, Span(9, 2, 9, 2), None).rows == []
