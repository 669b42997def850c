"""The verdict on a hand-built tree."""

from support import frame_of

from dtree_core import grow
from dtree_core.classroom.challenges import how_it_does, judge
from dtree_core.classroom.lesson import Challenge
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import build_tree
from dtree_core.learn.grower import grow_tree


def trap(name):
    lesson = library().lessons[name]
    return lesson.story.challenge, grow_tree(lesson.sheet.table, lesson.settings)


def test_a_challenge_is_open_while_there_is_more_to_split():
    challenge, greedy = trap("greedy")
    assert judge(challenge, build_tree(greedy.table, greedy.settings, {}), greedy).outcome == "open"


def test_a_pure_tree_with_too_many_leaves():
    challenge, greedy = trap("greedy")
    outcome, said = judge(challenge, greedy, greedy)
    assert outcome == "missed"
    assert "not met. Your tree has 6 leaves, and the challenge allows at most 4." in said[0]


def test_a_pure_tree_that_asks_what_it_may_not():
    challenge, greedy = trap("identifier")
    outcome, said = judge(challenge, greedy, greedy)
    assert outcome == "missed"
    assert "asks about “Ticket”" in said[0]
    assert "has 8 leaves" in said[0]


def test_a_tree_that_can_go_no_further():
    tree = grow(frame_of({"x": list("pp")}, list("ab")))
    outcome, said = judge(Challenge("Get it right.", 2), build_tree(tree.table, tree.settings, {}), tree)
    assert (outcome, "gets 1 row wrong" in said[0]) == ("missed", True)


def test_one_wrong_row_of_many_is_not_rounded_away():
    tree = grow(frame_of({"x": [1.0] * 500}, ["b"] + ["a"] * 499))
    assert how_it_does(tree) == "The tree has 1 leaf, and it gets 499 of the 500 rows right."
