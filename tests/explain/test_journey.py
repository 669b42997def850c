"""What the trees of a tied root say about a new case."""

from dtree_core.analysis.rivals import rivals
from dtree_core.classroom.library import library
from dtree_core.explain.journey import second_opinions
from dtree_core.learn.grower import grow_tree
from dtree_core.model.routing import trace


def opinions(age, salary):
    lesson = library().lessons["credit_card"]
    tree = grow_tree(lesson.sheet.table, lesson.settings)
    case = {"Age": age, "Salary ₹000": salary, "Credit Score": 710.0}
    return second_opinions(trace(tree, case), [trace(rival, case) for rival in rivals(tree)], "customer")


def test_only_the_tied_roots_that_disagree_are_named():
    assert opinions(32.0, 45.0)[1].endswith("starts with “Age ≤ 32.5” or “Salary ₹000 ≤ 45” would say Rejected.")
    assert opinions(32.0, 60.0)[1].endswith("starts with “Age ≤ 32.5” would say Rejected.")
    assert not opinions(40.0, 60.0)
