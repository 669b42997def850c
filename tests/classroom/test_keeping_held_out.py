"""Held-out rows are a part of a lesson like any other."""

import pytest
from keeping import Storage, Tab

from dtree_core import InputError
from dtree_core.classroom.edits import SetCells
from dtree_core.classroom.renaming import with_column_renamed
from dtree_core.model.settings import METHODS
from dtree_core.tables.held_out import HeldOut


def bring(tab, score=700):
    return tab.change(held_out=HeldOut.read(f"Credit Score,Decision\n{score},Approved", tab.lesson.sheet))


def score_in(lesson):
    return lesson.held_out and lesson.held_out.grid.iloc[0, 0]


def test_they_are_sent_once_and_removed_from_the_browser_with_their_removal():
    storage = Storage()
    tab = bring(Tab(storage)).settle()
    tab.edit(SetCells(1, [0], ["99"])).settle().change(settings=METHODS["CART"].settings()).settle()
    assert ["held_out" in write for write in storage.sent] == [True, False, False]
    assert score_in(Tab(storage).lesson) == "700"
    tab.change(held_out=None).settle()
    assert storage.records["credit_card"]["held_out"] is None


def test_undo_redo_and_reset():
    tab = bring(bring(Tab(Storage())), 600)
    work = tab.desk.work()
    seen = []
    for action in work.undo, work.undo, work.redo, lambda: tab.desk.reset("credit_card"), work.undo:
        action()
        seen.append(score_in(Tab(tab.settle().storage).lesson))
    assert seen == ["700", None, "700", None, "700"]


def test_one_tab_s_rows_and_another_s_edit_both_stay():
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    bring(first).settle()
    second.change(sheet=second.lesson.sheet.with_counts(["Age"])).settle()
    assert first.settle().everything() == second.everything()
    assert (score_in(second.lesson), first.lesson.sheet.counts) == ("700", ("Age",))


def test_two_tabs_that_bring_other_rows_lose_neither():
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    bring(first).settle()
    bring(second, 600).settle()
    (aside,) = second.desk.own().values()
    assert (score_in(second.lesson), score_in(aside.lesson)) == ("700", "600")


def test_they_follow_a_renamed_column():
    lesson = with_column_renamed(bring(Tab(Storage())).lesson, "Credit Score", "Score")
    assert list(lesson.held_out.grid.columns) == ["Score", "Decision"]


def test_they_count_towards_the_cells_that_may_be_open(monkeypatch):
    monkeypatch.setattr("dtree_core.classroom.desk.MOST_OPEN_CELLS", 40)
    desk = bring(Tab(Storage())).desk
    desk.check_room(10)
    with pytest.raises(InputError, match="more than 40 cells"):
        desk.check_room(11)
