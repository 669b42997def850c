"""Each action in the table is carried out once, on the row that it was meant for."""

from dataclasses import replace

import pytest

from dtree_core.classroom.actions import Action, Batch, Glimpse, Ledger
from dtree_core.classroom.desk import Desk
from dtree_core.classroom.edits import AddRows, DeleteRows, SetCells, SetColumns, applied, row_places
from dtree_core.classroom.library import library
from dtree_core.common.errors import InputError
from dtree_core.tables.grids import text_grid

CARD = "credit_card"
NEW_ROW = Action(added=[[""] * 5])


def typing(row, column, text):
    return Action([SetCells(column, [row], [text])])


class Tab:
    def __init__(self):
        self.desk = Desk(library().lessons, CARD)
        self.ledger = Ledger()
        self.work = self.desk.work(CARD)
        self.look()

    @property
    def grid(self):
        return self.work.lesson.sheet.grid

    def look(self):
        self.stamp = self.ledger.show(CARD, self.grid)

    def send(self, *actions, glimpses=()):
        for action in self.ledger.new_actions(Batch(self.stamp, CARD, list(actions), list(glimpses)), self.desk):
            self.ledger.carry_out(action, self.work)

    def change_elsewhere(self, *edits):
        sheet = self.work.lesson.sheet
        self.work.take(replace(self.work.lesson, sheet=sheet.with_grid(applied(self.grid, edits))))


def glimpse(grid):
    return Glimpse(list(grid.columns), len(grid), 0, list(range(grid.shape[1])), grid.to_numpy().tolist())


def test_an_action_that_is_sent_again_is_not_done_again():
    tab = Tab()
    for _ in range(2):
        tab.send(Action(deleted=[0]))
    tab.send(Action(deleted=[0]), NEW_ROW)
    tab.send(Action(deleted=[0]))
    assert tab.grid.Customer.tolist() == [*"BCDEF", ""]


def test_an_edit_follows_its_row_and_column_past_a_change_that_the_browser_has_not_seen():
    tab = Tab()
    order = {name: at for at, name in enumerate(tab.grid.columns)}
    tab.change_elsewhere(DeleteRows([0]), SetCells(2, [2], ["1"]), SetColumns({"New": None, **order}))
    tab.send(typing(3, 1, "99"), Action(deleted=[0, 4]), typing(3, 1, "77"))
    assert tab.grid[["Customer", "Age"]].to_numpy().tolist() == [["B", "25"], ["C", "30"], ["D", "99"], ["F", "77"]]


def test_an_edit_just_after_an_undo_lands_on_the_row_that_was_on_the_screen():
    tab = Tab()
    tab.send(Action(deleted=[0]), Action(step="undo"), typing(0, 1, "99"))
    assert tab.grid.Age.tolist()[:2] == ["22", "99"]


def test_an_edit_to_a_row_that_is_gone_is_refused_with_its_text():
    tab = Tab()
    tab.change_elsewhere(DeleteRows([5]), AddRows(5, [["G", "1", "2", "3", "Rejected"]]))
    with pytest.raises(InputError, match="“99” was not put in"):
        tab.send(typing(5, 1, "99"))
    assert "99" not in tab.grid.Age.tolist()


def test_an_edit_stays_with_its_lesson():
    tab = Tab()
    tab.stamp = tab.ledger.show("play_tennis", library().lessons["play_tennis"].sheet.grid)
    with pytest.raises(InputError):
        tab.send(typing(0, 1, "99"))
    assert not tab.work.undos


@pytest.mark.parametrize("kept", range(4))
def test_a_new_session_does_only_what_the_kept_lesson_lacks(kept):
    actions = [NEW_ROW, typing(6, 0, "G"), Action(deleted=[0])]
    grids = [Tab().grid]
    for action in actions:
        grids.append(applied(grids[-1], action.edits(len(grids[-1]))))
    tab = Tab()
    tab.work.change_grid(grids[kept])
    tab.stamp = "unknown"
    tab.send(*actions, glimpses=map(glimpse, grids))
    assert tab.grid.Customer.tolist() == [*"BCDEFG"]


def test_a_row_typed_cell_by_cell_is_one_undo_and_a_later_change_to_it_another():
    tab = Tab()
    typed = [typing(6, column, text) for column, text in enumerate(["G", "42", "65", "620", "Rejected"])]
    tab.send(typing(0, 1, "23"), NEW_ROW, *typed, typing(6, 4, "Approved"))
    tab.work.undo()
    assert tab.grid.iloc[6].tolist() == ["G", "42", "65", "620", "Rejected"]
    tab.work.undo()
    assert (len(tab.grid), tab.grid.Age[0]) == (6, "23")


@pytest.mark.parametrize(
    "action",
    [typing(6, 0, "x"), typing(-1, 0, "x"), typing(0, 5, "x"), Action(deleted=[-1]), Action(added=[["x"]])],
)
def test_an_action_that_does_not_fit_changes_nothing(action):
    tab = Tab()
    with pytest.raises(InputError, match="does not fit"):
        tab.send(action)
    assert not tab.work.undos


def test_typed_text_is_trimmed_and_made_whole():
    tab = Tab()
    tab.send(typing(0, 0, " a\ud800 "))
    assert tab.grid.Customer[0] == "a?"


def test_rows_of_a_long_table_are_followed_or_given_up_but_never_mistaken():
    old = text_grid([[str(row), "a"] for row in range(3000)], ["x", "y"])
    assert row_places(old, applied(old, [DeleteRows([1])]))[[0, 1, 2999]].tolist() == [0, -1, 2998]
    places = row_places(old, applied(old, [DeleteRows([1, 2998])]))
    assert places[[0, 2999]].tolist() == [0, 2997]
    assert places[1500] in (-1, 1499)
