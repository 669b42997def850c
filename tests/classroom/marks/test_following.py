"""Credit for a step that follows from an earlier slip. The figures here were worked by hand."""

import random
from dataclasses import replace

import pytest
from marked import TENNIS, answers_of, marked, sheet_of, verdicts

from dtree_core.classroom import prune_exercises
from dtree_core.classroom.many_exercises import adaboost
from dtree_core.classroom.sets import Question
from dtree_core.classroom.slips import Slip
from dtree_core.learn.grower import grow_tree


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("0.940 0.971 0.247 0.029 0.152 0.048 A", "right right right right right right right"),
        # the table's entropy is 0.05 too high, and so is each gain
        ("0.990 0.971 0.296 0.079 0.202 0.098 A", "wrong right follows follows follows follows right"),
        ("0.990 0.971 0.247 0.029 0.152 0.048 A", "wrong right right right right right right"),
        ("0.990 0.971 0.310 0.090 0.220 0.110 A", "wrong right wrong wrong wrong wrong right"),
        # 0.9904 was written as 0.990, and used in full; but 0.298 is too far
        ("0.990 0.971 0.297 0.079 0.202 0.098 A", "wrong right follows follows follows follows right"),
        ("0.990 0.971 0.298 0.081 0.203 0.103 A", "wrong right wrong wrong wrong wrong right"),
        # Rain, 5 rows of 14, is taken for 0.5. No other feature has that branch
        ("0.940 0.500 0.415 0.197 0.152 0.048 A", "right wrong follows wrong right right right"),
        ("0.990 0.500 0.465 0.079 0.202 0.098 A", "wrong wrong follows follows follows follows right"),
        # ln throughout, and ln that only starts at the gains
        ("0.652 0.673 0.171 0.020 0.105 0.033 A", "wrong wrong follows follows follows follows right"),
        ("0.940 0.971 0.171 0.020 0.105 0.033 A", "right right wrong wrong wrong wrong right"),
        # nothing follows from a blank
        ("- 0.971 0.296 0.079 0.202 0.098 A", "blank right wrong wrong wrong wrong right"),
        ("0.940 0.971 0.047 0.029 0.152 - C", "right right wrong right right blank wrong"),
        ("0.940 0.971 0.047 0.029 0.152 0.048 -", "right right wrong right right right blank"),
        # the root must be the best by the student's own gains
        ("0.940 0.971 0.047 0.029 0.152 0.048 C", "right right wrong right right right follows"),
        ("0.940 0.971 0.047 0.029 0.152 0.048 D", "right right wrong right right right wrong"),
        ("0.940 0.971 0.247 0.029 0.152 0.048 C", "right right right right right right wrong"),
        ("0.5 0.5 0.5 0.5 0.5 0.5 C", "wrong wrong wrong wrong wrong wrong wrong"),
        ("0 0 0 0 0 0 C", "wrong wrong wrong wrong wrong wrong wrong"),
        ("1e308 -1e308 1e-308 9 8 7 D", "wrong wrong wrong wrong wrong wrong wrong"),
    ],
)
def test_gains_and_the_root(written, expected):
    assert verdicts(sheet_of(), *written.split()) == expected


def test_a_second_slip_on_top_of_the_first_is_named_and_earns_nothing():
    unweighted = 0.990 - (0.971 + 0.971 + 0) / 3
    answer = answers_of(sheet_of(), ["0.990", "0.971", f"{unweighted:.3f}"])[-1]
    assert (answer.verdict, answer.slips) == ("wrong", [Slip.UNWEIGHTED])


def test_the_highest_ratio_does_not_follow_if_its_gain_is_below_the_mean():
    sheet = sheet_of(method="C4.5")
    assert verdicts(sheet, "0.940", "0.971", "0.156", "0.019", "0.152", "0.400", "Wind").endswith("wrong wrong")
    assert verdicts(sheet, "0.940", "0.971", "0.116", "0.019", "0.152", "0.400", "Humidity").endswith("follows")


def test_a_spread_follows_from_the_students_own_mean():
    sheet = sheet_of("rent", "CART")  # about 17, the rents' squares come to 320, and not 288
    assert verdicts(sheet, "17", "40", "20", "18", "29", "8") == "wrong follows right right follows follows"
    assert verdicts(sheet, "15", "40") == "right wrong"
    assert verdicts(sheet, "15", "36", "21", "19", "24.5") == "right right wrong follows follows"
    assert verdicts(sheet_of("rent", "ID3"), "17", "6.325") == "wrong follows"


def test_guessed_figures_follow_about_as_seldom_as_they_are_right():
    draw = random.Random(1)
    guessers = [[f"{draw.random():.2f}" for _ in TENNIS[:-1]] for _ in range(150)]
    gains = [answer.verdict for script in marked(sheet_of(), *guessers).scripts for answer in script.answers[2:6]]
    assert gains.count("follows") < 0.03 * len(gains)


def sheet_asking(exercises):
    questions = [Question(number, one.prompt, one.answer, one) for number, one in enumerate(exercises, start=1)]
    return replace(sheet_of(), questions=questions)


def test_a_say_and_the_new_weights_follow_from_the_students_own_error():
    lesson = sheet_of().lesson
    sheet = sheet_asking(adaboost.exercises(lesson.sheet.table, lesson.settings)[:4])  # 4 of the 14 rows are wrong
    assert verdicts(sheet, "4/14", "0.458", "0.125", "0.05") == "right right right right"
    assert verdicts(sheet, "5/14", "0.294", "0.100", "0.056") == "wrong follows follows follows"
    assert verdicts(sheet, "4/14", "0.916", "0.179", "0.029") == "right wrong follows follows"
    assert verdicts(sheet, "", "0.294", "0.100", "0.056") == "blank wrong wrong wrong"
    assert verdicts(sheet, "0", "0.3", "0.3", "0.3") == "wrong wrong wrong wrong"
    assert verdicts(sheet, "0.0001", "0.9") == "wrong wrong"
    assert verdicts(sheet, "7", "5000", "0.3", "0.3") == "wrong wrong wrong wrong"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("0.347|1.0|1.147|keep the branch|0.235", "right right right right right"),
        ("0.147|1.0|0.947|Cut it off|0.235", "wrong right follows follows right"),
        ("0.347|1.2|1.347|keep|0.185", "right wrong follows right follows"),
        ("0.147|1.2|1.147|prune|0.235", "wrong wrong right follows right"),
        ("0.047|1.2|1.047|cut|0.235", "wrong wrong follows follows right"),
        ("0.347|1.0|1.147|cut|0.235", "right right right wrong right"),
        ("0.147||0.947|cut|0.185", "wrong blank follows wrong wrong"),
    ],
)
def test_pruning(written, expected):
    """At 0.2 a leaf, the tree's five pure leaves cost 1. Sunny as a leaf costs 5/14 × 0.971."""
    lesson = sheet_of().lesson
    sheet = sheet_asking(prune_exercises.exercises(grow_tree(lesson.sheet.table, lesson.settings), 0.2))
    assert verdicts(sheet, *written.split("|")) == expected
