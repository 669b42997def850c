"""Gradient boosting's error on rows that it did not learn from."""

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss

from dtree_core.analysis.gradient_trial import made_up, trial
from dtree_core.explain.gradient import story
from dtree_core.learn.gradient import gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity


def boosted(table, rounds=20, rate=0.3):
    return gradient_boost(table, Settings(max_depth=1), Plan("gradient", rounds, rate))


def line(rows):
    x = np.arange(float(rows))
    return Table.of([Column("x", x)], Quantity("y", 2 * x))


def test_the_held_out_log_loss_is_scikit_learns():
    training, test = made_up(True)
    theirs = GradientBoostingClassifier(n_estimators=20, learning_rate=0.3, max_depth=1)
    stages = theirs.fit(training.features.cells.T, training.y).staged_predict_proba(test.features.cells.T)
    assert trial(boosted(training), test).held_out[1:] == approx([log_loss(test.y, p) for p in stages], rel=0.02)


def test_a_small_table_gets_made_up_rows_and_is_told_so():
    found = trial(boosted(line(8)), None)
    assert "made-up rows, not yours" in story.about_the_trial(found, line(8))
    assert story.verdict(found).startswith("On the made-up rows")
    assert "Then it rises" in story.verdict(found)


def test_an_error_that_still_falls_is_not_said_to_turn_up():
    found = trial(boosted(line(30), rate=0.05), None)
    assert (found.source, found.learned_from, found.tested_on) == ("set aside", 20, 10)
    assert "does not rise again within 20 rounds" in story.verdict(found)


@pytest.mark.parametrize(("weight", "rows", "spared"), [(30, 3, 30), (0.5, 30, 5)])
def test_a_third_of_the_weight_is_set_aside(weight, rows, spared):
    found = trial(boosted(line(rows).weighted(np.full(rows, weight))), None)
    assert (found.learned_from, found.tested_on) == (2 * spared, spared)


def test_a_held_out_row_of_an_unknown_class_is_not_counted():
    x = [Column("x", np.arange(3.0))]
    model = boosted(Table.of(x, Classes("y", np.array([0, 1, 1]), ("a", "b"))))
    assert trial(model, Table.of(x, Classes("y", np.arange(3), ("a", "b", "c")))).tested_on == 2
