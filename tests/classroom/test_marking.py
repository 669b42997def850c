"""Practice: right answers, and the slips behind wrong ones."""

import numpy as np
import pytest
from support import CASES, CRITERIA, frame_of

from dtree_core import InputError, grow, read_table
from dtree_core.analysis import typical
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.generate import Request, generate
from dtree_core.classroom.longhand import RECIPES, Heap, HeapImpurity
from dtree_core.classroom.slips import Slip
from dtree_core.classroom.themes import themes_for
from dtree_core.explain.words import fixed
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import SCORINGS, Settings


def tasks_of(tree):
    return {task.title: task for task in exercises(tree, typical.typical_case(tree.table))}


BUYS = tasks_of(grow(read_table(CASES / "textbook" / "buys_computer.csv"), splits="multiway"))


@pytest.mark.parametrize("typed", ["0.247", "0,247", ".25", "0.246", "0.2467", "0.24675", " = 0.247 bits", "24.7%"])
def test_right_answers(typed):
    assert BUYS["Information gain of age"].mark(typed).is_right


@pytest.mark.parametrize(
    ("title", "typed", "slips"),
    [
        ("Information gain of age", "0.171", [Slip.LN]),
        ("Information gain of age", "0.074", [Slip.LOG10]),
        ("Information gain of age", "0.293", [Slip.UNWEIGHTED]),
        ("Information gain of age", "−1.002", [Slip.ADDED]),
        ("Information gain of age", "0.694", [Slip.NOT_SUBTRACTED]),
        ("Information gain of age", "1.577", [Slip.OF_FEATURE]),
        ("Information gain of age", "-0.247", [Slip.MINUS]),
        ("Information gain of age", "0.116", [Slip.GINI]),
        ("Entropy of node 3", "0.940", [Slip.WHOLE_TABLE]),
        ("Entropy of a branch", "0.94", [Slip.WHOLE_TABLE]),
        ("Information gain of age", "0.2", []),
        ("Information gain of age", "0.27", []),
        ("Information gain of age", "3/8", []),
    ],
)
def test_wrong_answers_and_their_slips(title, typed, slips):
    mark = BUYS[title].mark(typed)
    assert (mark.is_right, mark.slips) == (False, slips)


def test_slips_that_coincide():
    tasks = tasks_of(grow(frame_of({"x": list("ppqq")}, list("aabb"))))
    assert tasks["Information gain of x"].mark("1").is_right  # although the entropy of the feature is 1 too
    assert tasks["Entropy of the table"].mark("1/2").slips == [Slip.GINI]
    assert BUYS["Information gain of student"].mark("0.152").is_right  # equal branches need no weights
    both = tasks_of(grow(frame_of({"x": list("ppqq")}, list("abab"))))["Information gain of x"].mark("1.00")
    assert both.slips == [Slip.NOT_SUBTRACTED, Slip.OF_FEATURE]
    assert all(slip.value in both.remark for slip in both.slips)
    assert "More than one slip" in both.remark


def test_an_exact_slip_comes_before_early_rounding():
    task = tasks_of(grow(frame_of({"x": list("ppppqqqqqq")}, list("abbbaaaaab"))))["Information gain of x"]
    assert task.answer == "0.256"
    assert (task.mark("0.240").is_right, task.mark("0.240").slips) == (False, [Slip.UNWEIGHTED])
    assert "keep more decimals" in task.mark("0.240").remark
    assert task.mark("0.26").remark == "Right. To three decimals it is 0.256."
    assert task.mark("0.257").remark == "Right. You rounded on the way; without that, it is 0.256."


@pytest.mark.parametrize("splits", ["binary", "multiway", "subsets"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_no_slip_is_right_on_a_fresh_table_and_careful_rounding_is(criterion, splits):
    theme = themes_for(criterion)[-1]
    for lesson in generate(Request(theme, count=4, settings=Settings(criterion, splits))):
        for task in tasks_of(grow_tree(lesson.sheet.table, lesson.settings)).values():
            if not task.sum:
                continue
            for slip in task.sum.slips:
                for typed in (fixed(result, places) for result in task.sum.results(slip) for places in (2, 3)):
                    mark = task.mark(typed)
                    if task.read(typed).is_among(task.sum.results(slip)):  # it was typed with enough decimals
                        assert mark.is_right == task.read(typed).is_among([task.sum.truth])
                        assert mark.is_right or slip in mark.slips
            assert all(task.mark(fixed(result)).is_right for result in task.sum.results(None, places=4))


def test_rounding_that_spoils_the_answer_is_not_right():
    """Each of 300 weights rounds to 0.00, which leaves the parent's entropy as the gain."""
    tree = grow(frame_of({"x": [f"v{row // 2}" for row in range(600)]}, list("ab") * 300), splits="multiway")
    assert not tasks_of(tree)["Information gain of x"].mark("1.00").is_right


@pytest.mark.parametrize("typed", ["", "abc", "1/0", "1.2.3", "1/2/3"])
def test_what_is_no_number_is_told_so(typed):
    with pytest.raises(InputError, match="not a number"):
        BUYS["Information gain of age"].mark(typed)


@pytest.mark.parametrize("impurity", dict.fromkeys(one.impurity for one in SCORINGS.values()), ids=lambda one: one.name)
def test_each_recipe_gives_its_impurity_and_each_of_its_slips_does_not(impurity):
    sums = np.array([[4, 3, 17]])
    task = HeapImpurity(impurity, *Heap.each(sums, impurity))
    assert task.truth == pytest.approx(impurity.of(sums[0]))
    assert set(task.slips) == {*RECIPES[impurity].slips, Slip.MINUS}
