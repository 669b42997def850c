"""A true record of a learner's answers."""

from dataclasses import replace

import pytest

from dtree_core import InputError
from dtree_core.classroom import practice
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.library import library
from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.classroom.practice import HINT, WORKING, Progress
from dtree_core.classroom.slips import Slip
from dtree_core.learn.grower import grow_tree

TENNIS = library().lessons["play_tennis"]


def first_exercise(sheet=TENNIS.sheet):
    table = sheet.table
    return exercises(grow_tree(table, TENNIS.settings), dict.fromkeys(table.columns))[0]


def after(exercise, *answers):
    progress = Progress()
    for answer in answers:
        progress = progress.answered(exercise, answer)
    return progress


def test_the_same_answer_is_counted_once_however_it_is_typed():
    entropy = first_exercise()
    progress = after(entropy, "0.652", "0.652", ".652", "0,652")
    assert practice.count_slips([progress]) == {Slip.LN: 1}
    assert progress.attempt(entropy).help_given == 0


def test_a_slip_that_is_only_possible_is_not_recorded():
    marks = {"a": Mark(False, "", [Slip.LN, Slip.GINI]), "b": Mark(False, "", [Slip.GINI])}
    exercise = Exercise("", "", "", [], "", choices=marks)
    assert practice.count_slips([after(exercise, "a", "b")]) == {Slip.GINI: 1}


def test_different_misses_bring_the_hint_and_then_the_working():
    entropy, misses = first_exercise(), ["0.11", "0.12", "0.13", "0.14"]
    given = [after(entropy, *misses[:tries]).attempt(entropy).help_given for tries in (1, 2, 3, 4)]
    assert given == [0, HINT, WORKING, WORKING]


def test_an_empty_box_is_no_answer():
    with pytest.raises(InputError):
        Progress().answered(first_exercise(), "")


def test_an_answer_belongs_to_the_sum_that_it_was_given_for():
    progress = after(first_exercise(), "0.940")
    assert progress.is_right(first_exercise())
    assert progress.mark(first_exercise(replace(TENNIS.sheet, grid=TENNIS.sheet.grid.iloc[:-1]))) is None
