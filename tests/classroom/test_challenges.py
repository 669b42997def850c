"""The verdict on a hand-built tree."""

from dataclasses import replace

import pytest
from support import CASES, frame_of

from dtree_core import grow, read_table
from dtree_core.classroom.challenges import beside, error_left, how_it_does, is_as_set, judge, why_finished
from dtree_core.classroom.lesson import Challenge
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import build_tree
from dtree_core.learn.grower import grow_tree
from dtree_core.model.questions import AtMost, Equals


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


def test_two_levels_by_hand_beat_two_greedy_ones():
    greedy = grow(read_table(CASES / "textbook" / "class_counts.csv"), criterion="error", weight=["C1", "C2"])
    own = build_tree(
        greedy.table, greedy.settings, {(): AtMost("X", 0.5), (0,): AtMost("Y", 0.5), (1,): AtMost("Y", 0.5)}
    )
    assert how_it_does(own) == "The tree has 4 leaves, and it gets 180 of the 200 rows right."
    assert beside(own, greedy) == (
        "Stopped at the same depth, 2, the greedy tree's error rate is 0.300, against your 0.100. "
        "Yours does better on these rows!"
    )
    assert error_left(own).numbers == "(5 + 5 + 5 + 5) ÷ 200"
    assert "not pure" in why_finished(greedy)


@pytest.mark.parametrize(
    ("factor", "said"), [(1, "is 2.5, against your 20.5."), (1e-9, "is 2.5e−18, against your 2.05e−17.")]
)
def test_the_error_that_a_quantity_is_left_with(factor, said):
    frame = frame_of({"x": list("ppqq"), "z": list("uvuv")}, [factor * y for y in (1, 3, 9, 13)])
    greedy = grow(frame, criterion="variance")
    own = build_tree(greedy.table, greedy.settings, {(): Equals("z", "u")})
    assert error_left(own).value == pytest.approx((16 + 16 + 25 + 25) / 4 * factor**2, abs=0, rel=1e-9)
    assert said in beside(own, greedy)
    assert beside(own, greedy).endswith("It does better on these rows.")
    assert beside(greedy, greedy).endswith("That is a draw.")
    assert "Every leaf is pure" in why_finished(greedy)


def test_a_challenge_counts_people():
    challenge = Challenge("Get it right.", 2)
    right = grow(frame_of({"x": list("pqq")}, list("aba")), weight=[5, 3, 0])
    assert judge(challenge, right, right).outcome == "met"
    wrong = grow(frame_of({"x": list("pqq")}, list("aba")), weight=[5, 3, 2])
    assert "gets 2 rows wrong" in judge(challenge, wrong, wrong).said[0]


def test_a_challenge_is_not_judged_on_another_target():
    sheet = library().lessons["xor"].sheet
    assert is_as_set(sheet, sheet)
    assert not is_as_set(replace(sheet, target=sheet.names[0]), sheet)
