"""Practice on forests and boosting. Each figure here is worked out with none of the product's arithmetic."""

from math import exp, log, log2, log10
from statistics import fmean

import pytest
from support import CASES

from dtree_core.classroom.library import library
from dtree_core.classroom.many_exercises import exercises_on, topics_for
from dtree_core.classroom.practice import Progress, identity
from dtree_core.classroom.slips import Slip
from dtree_core.common.errors import InputError
from dtree_core.explain.steps import Grid
from dtree_core.model.settings import METHODS, Settings
from dtree_core.tables.reading import read_sheet


def table_of(name):
    return read_sheet((CASES / name).read_bytes()).table


def tasks_on(topic, table, settings=None, rate=0.5):
    return {task.title: task for task in exercises_on(topic, table, settings or Settings(), 0, rate)}


def assert_marked(task, figure, slip):
    mark = task.mark(f"{figure:.4f}")
    assert (mark.is_right, mark.slips) == (slip is None, [slip] if slip else [])


SAY = log(7 / 3) / 2
UP, DOWN = exp(SAY), exp(-SAY)


@pytest.mark.parametrize(
    ("title", "figure", "slip"),
    [
        ("Round 1: the error", 0.3, None),
        ("Round 1: the error", 0.7, Slip.ACCURACY),
        ("Round 1: the error", 3, Slip.ERRORS_COUNTED),
        ("Round 1: the say", 0.4236, None),
        ("Round 1: the say", log(7 / 3), Slip.NO_HALF),
        ("Round 1: the say", log2(7 / 3) / 2, Slip.LOG2_FOR_LN),
        ("Round 1: the say", log10(7 / 3) / 2, Slip.LOG10_FOR_LN),
        ("Round 1: the say", -SAY, Slip.UPSIDE_DOWN),
        ("Round 1: a wrong row's new weight", 1 / 6, None),
        ("Round 1: a wrong row's new weight", 0.1 * UP, Slip.NOT_RESCALED),
        ("Round 1: a wrong row's new weight", 0.1 * UP / (0.3 * UP + 0.7), Slip.ONE_SIDED),
        ("Round 1: a right row's new weight", 1 / 14, None),
        ("Round 1: a right row's new weight", 0.1 * UP / (0.3 * DOWN + 0.7 * UP), Slip.WRONG_WAY),
        ("Round 2: the error", 0.2143, None),
        ("Round 2: the error", 3 * 0.0714, None),
        ("Round 2: the error", 0.3, Slip.EQUAL_WEIGHTS),
        ("Round 2: the say", 0.6496, None),
        ("Round 2: the say", log(0.79 / 0.21) / 2, None),
    ],
)
def test_li_hangs_adaboost(title, figure, slip):
    assert_marked(tasks_on("adaboost", table_of("textbook/adaboost.csv"), Settings("error"))[title], figure, slip)


Y = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
START, LEAF = fmean(Y), fmean(Y[:6]) - fmean(Y)  # the questions are about the sixth row


@pytest.mark.parametrize(
    ("title", "figure", "slip"),
    [
        ("The start", 7.307, None),
        ("The start", sum(Y), Slip.NOT_AVERAGED),
        ("Round 1: a residual", 7.05 - START, None),
        ("Round 1: a residual", START - 7.05, Slip.BACKWARDS),
        ("Round 1: a leaf", LEAF, None),
        ("Round 1: a leaf", fmean(Y[:6]), Slip.TARGETS_AVERAGED),
        ("Round 1: a leaf", LEAF / 2, Slip.RATE_TOO_SOON),
        ("Round 1: the new prediction", START + LEAF / 2, None),
        ("Round 1: the new prediction", START + LEAF, Slip.NO_RATE),
        ("Round 1: the new prediction", (START + LEAF) / 2, Slip.RATE_ON_ALL),
        ("Round 1: the new prediction", (START + 7.05) / 2, Slip.OWN_RESIDUAL),
        ("Round 2: a residual", 7.05 - START - LEAF / 2, None),
        ("Round 2: a residual", 7.05 - START, Slip.OLD_PREDICTION),
    ],
)
def test_li_hangs_boosting_tree(title, figure, slip):
    assert_marked(tasks_on("gradient", table_of("textbook/boosting_tree.csv"))[title], figure, slip)


def test_gradient_boosting_of_classes_starts_at_the_log_odds():
    task = tasks_on("gradient", library().lessons["play_tennis"].sheet.table)["The start"]
    for figure, slip in (log(9 / 5), None), (9 / 14, Slip.SHARE_FOR_ODDS), (log2(9 / 5), Slip.LOG2_FOR_LN):
        assert_marked(task, figure, slip)


def test_a_sample_can_be_answered_from_what_is_given():
    tasks = tasks_on("forest", library().lessons["credit_card"].sheet.table)
    weight, left_out = tasks["A row's weight in a sample"], tasks["The rows that are out of bag"]
    sample = weight.given[0].removeprefix("The sample is ").partition(".")[0].split(", ")
    assert weight.mark(str(max(map(sample.count, sample)))).is_right
    assert weight.mark("1").slips == [Slip.DRAWN_ONCE]
    assert set(left_out.answer.replace(" and", ",").split(", ")) == set("ABCDEF") - set(sample)

    task = tasks["An out-of-bag answer"]
    (grid,) = task.given
    row = grid.header[-1][-1]
    votes = [says for _, drawn, says in grid.rows if row not in drawn.split(", ")]
    assert task.mark(f"{sum(says in task.prompt for says in votes)}/{len(votes)}").is_right


def every_table():
    yield from (lesson.sheet.table for lesson in library().lessons.values())
    for path in sorted(CASES.glob("[at]*/*.csv")):
        try:
            yield table_of(path)
        except InputError:
            continue


def every_set():
    for table in every_table():
        for topic in topics_for(table)[1:]:
            for method in "ID3", "CART":
                yield exercises_on(topic, table, METHODS[method].settings(), 1, 0.3)


def test_every_answer_is_accepted_and_no_exact_slip_is():
    slips = 0
    for tasks in every_set():
        assert len({identity(task) for task in tasks}) == len(tasks)
        for task in tasks:
            assert task.mark(task.answer).is_right, task.prompt
            assert all(len(block.rows) <= 14 for block in task.given if isinstance(block, Grid))
            assert task.sum or sum(mark.is_right for mark in task.choices.values()) == 1
            for slip in task.sum.slips if task.sum else ():
                for figure in task.sum.results(slip):
                    if abs(figure - task.sum.truth) > 1e-9 * task.sum.scale.unit:
                        mark = task.mark(f"{figure:.10g}")
                        assert not mark.is_right and slip in mark.slips, (task.prompt, slip)
                        slips += 1
    assert slips > 1000


def test_the_topic_goes_with_the_tab_that_moved():
    base = Progress()
    assert base.merged(base, base.about("forest")).topic == "forest"
    assert base.about("gradient").merged(base, base.about("forest")).topic == "gradient"
