"""The rows that spoil the credit card's perfect split."""

from dtree_core.classroom import awkward
from dtree_core.classroom.library import library
from dtree_core.explain.words import asks, fixed
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings

SHEET, ROWS = library().lessons["credit_card"].sheet, library().awkward_rows["credit_card"]


def test_they_break_the_tie_and_need_a_second_question():
    tree = grow_with_picks(awkward.added(ROWS, SHEET).table, Settings(), {})
    working, no = Working.of(tree.root), tree.root.child(1)
    assert fixed(working.impurity) == "0.918"
    assert [fixed(offer.gain) for offer in working.candidates] == ["0.252", "0.379", "0.558"]
    assert len(working.tied) == 1
    assert asks(tree.root.question, tree.table) == "Credit Score ≤ 675"
    assert (fixed(no.impurity), asks(no.question, tree.table)) == ("0.811", "Salary ₹000 ≤ 39")
    assert no.child(1).prediction == "Approved"  # where the new customer, with 710 and 45, goes


def test_they_are_offered_once_and_only_to_a_table_with_their_columns():
    assert awkward.still_to_add(ROWS, SHEET) == ROWS
    assert awkward.still_to_add(ROWS, awkward.added(ROWS[:1], SHEET)) == ROWS[1:]
    assert not awkward.still_to_add(ROWS, SHEET.without_column("Age"))
