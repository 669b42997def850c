"""Held-out rows, and how a tree does on them at each depth."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from pruning import trees_and_rows
from support import CASES

from dtree_core import grow
from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.analysis.testing import results
from dtree_core.classroom.library import library
from dtree_core.explain import overfitting as told
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS, Settings


@given(trees_and_rows())
def test_the_curves_are_those_of_the_trees_that_they_stand_for(case):
    tree, rows = case
    experiment = Experiment(tree, rows)
    for curve, table in zip(experiment.by_depth, (tree.table, rows), strict=True):
        found = [results(grow_tree(tree.table, replace(tree.settings, max_depth=d)), table) for d in range(len(curve))]
        scores = [one.score if table.classes else one.root_mean_squared_error for one in found]
        assert curve == pytest.approx(scores, abs=1e-9)
        assert len(curve) == tree.depth + 1


def test_noisy_penguins_overfit():
    training, held_out = Experiment.on(library().lessons["penguins"].sheet.table, Settings(), noise=0.2).by_depth
    assert training[-1] > 0.99
    assert held_out[-1] < held_out.max() - 0.05


def test_the_tree_never_sees_the_held_out_rows():
    experiment = Experiment.on(overfitting.ring_sample(), Settings(), noise=0.2)
    assert sorted([*experiment.train.lines, *experiment.test.lines]) == list(range(400))


@pytest.mark.parametrize("criterion", ["variance", "sd"])
def test_a_noisy_quantity_overfits_and_is_told_by_its_error(criterion):
    said = " ".join(told.at_depth(overfitting.sample_experiment(criterion, 0.2), 2))
    assert "root mean squared error" in said
    assert "it is up to" in said
    assert "%" not in said


def test_the_method_is_kept_but_not_the_limits_or_the_pruning():
    asked = METHODS["C4.5"].settings(limits=Settings(max_depth=1, min_leaf=9, prune="pessimistic"))
    assert Experiment.on(overfitting.ring_sample(), asked).tree.settings == METHODS["C4.5"].settings()


def test_counted_rows_are_held_out_one_by_one():
    table = grow(CASES / "textbook" / "employee_counts.csv", "status", weight="count").table
    experiment = Experiment.on(table, Settings())
    assert (len(experiment.train), len(experiment.test)) == (115, 50)
    assert np.bincount([*experiment.train.lines, *experiment.test.lines]).tolist() == table.weights.tolist()
    assert "all the rows that your table counts, one by one: 165" in told.about_the_table(experiment, table, 0)


def test_huge_counts_are_sampled():
    table = overfitting.ring_sample().weighted(np.full(400, 10**9))
    assert len(overfitting.written_out(table)) == overfitting.MOST_WRITTEN_OUT
