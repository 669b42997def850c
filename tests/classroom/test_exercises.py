"""Exercises that are answered with a choice, and the answers that they give themselves."""

from hypothesis import given
from support import frame_of, options, tables, vegetables_twice

from dtree_core import grow
from dtree_core.analysis import typical
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.library import library
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings


def tasks_of(tree):
    return {task.title: task for task in exercises(tree, typical.typical_case(tree.table))}


def test_a_tied_answer_past_fifty_ties_is_right():
    columns = {"many": [f"v{row // 2}" for row in range(120)], "late": [f"w{row // 2}" for row in range(120)]}
    tree = grow(frame_of(columns, list("aabb") * 30))
    assert {split.question.feature for split in Working.of(tree.root).tied} == {"many"}
    assert tasks_of(tree)["The root"].mark("late = w0").is_right


def test_a_higher_ratio_is_told_why_it_lost():
    tree = grow_tree(vegetables_twice().table, Settings("gain-ratio", "multiway"))
    mark = tasks_of(tree)["The root"].mark("Weight g ≤ 3")
    assert not mark.is_right
    assert "gain ratio of 1.000, but it may not compete: its gain, 0.811, is below the mean" in mark.remark


def test_any_tied_root_is_right():
    root = tasks_of(grow_tree(library().lessons["credit_card"].sheet.table, Settings()))["The root"]
    assert [root.mark(choice).is_right for choice in root.choices] == [True, True, True]


@given(tables, options)
def test_every_exercise_accepts_its_own_answer(table, options):
    assert all(task.mark(task.answer).is_right for task in tasks_of(grow(frame_of(*table), **options)).values())
