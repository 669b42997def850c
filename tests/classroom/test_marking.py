"""Practice: right answers, and the slips behind wrong ones."""

import pytest
from hypothesis import given
from support import CASES, frame_of, options, tables

from dtree_core import InputError, grow, read_table
from dtree_core.analysis import typical
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.library import library
from dtree_core.classroom.marking import Slip
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings


def tasks_of(tree):
    return {task.title: task for task in exercises(tree, typical.typical_case(tree.table))}


BUYS = tasks_of(grow(read_table(CASES / "textbook" / "buys_computer.csv"), splits="multiway"))


@pytest.mark.parametrize("typed", ["0.247", "0,247", ".25", "0.246", "0.2467", "0.24675", " = 0.247 bits", "24.7%"])
def test_right_answers(typed):
    assert BUYS["Gain of age"].mark(typed).is_right


@pytest.mark.parametrize(
    ("title", "typed", "slips"),
    [
        ("Gain of age", "0.171", [Slip.LN]),
        ("Gain of age", "0.074", [Slip.LOG10]),
        ("Gain of age", "0.293", [Slip.UNWEIGHTED]),
        ("Gain of age", "−1.002", [Slip.ADDED]),
        ("Gain of age", "0.694", [Slip.NOT_SUBTRACTED]),
        ("Gain of age", "1.577", [Slip.OF_FEATURE]),
        ("Gain of age", "-0.247", [Slip.MINUS]),
        ("Gain of age", "0.116", [Slip.GINI]),
        ("Entropy of node 3", "0.940", [Slip.WHOLE_TABLE]),
        ("Entropy of a branch", "0.94", [Slip.WHOLE_TABLE]),
        ("Gain of age", "0.2", []),
        ("Gain of age", "0.27", []),
        ("Gain of age", "3/8", []),
    ],
)
def test_wrong_answers_and_their_slips(title, typed, slips):
    mark = BUYS[title].mark(typed)
    assert (mark.is_right, mark.slips) == (False, slips)


def test_slips_that_coincide():
    tasks = tasks_of(grow(frame_of({"x": list("ppqq")}, list("aabb"))))
    assert tasks["Gain of x"].mark("1").is_right  # although the entropy of the feature is 1 too
    assert tasks["Entropy of the table"].mark("1/2").slips == [Slip.GINI]
    assert BUYS["Gain of student"].mark("0.152").is_right  # equal branches need no weights
    both = tasks_of(grow(frame_of({"x": list("ppqq")}, list("abab"))))["Gain of x"].mark("1.00")
    assert both.slips == [Slip.NOT_SUBTRACTED, Slip.OF_FEATURE]
    assert all(slip.value in both.remark for slip in both.slips)


@pytest.mark.parametrize("typed", ["", "abc", "1/0", "1.2.3", "1/2/3"])
def test_what_is_no_number_is_told_so(typed):
    with pytest.raises(InputError, match="not a number"):
        BUYS["Gain of age"].mark(typed)


def test_any_tied_root_is_right():
    root = tasks_of(grow_tree(library().lessons["credit_card"].sheet.table, Settings()))["The root"]
    assert [root.mark(choice).is_right for choice in root.choices] == [True, True, True]


@given(tables, options)
def test_every_exercise_accepts_its_own_answer(table, options):
    assert all(task.mark(task.answer).is_right for task in tasks_of(grow(frame_of(*table), **options)).values())
