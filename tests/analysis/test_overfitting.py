"""Held-out rows and cross-validation."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.classroom.library import library
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings


def test_the_accuracy_curves_are_those_of_the_trees_that_they_stand_for():
    experiment = Experiment.on(library().lessons["penguins"].sheet.table, Settings(), noise=0.2)

    def accuracy(tree):
        return np.trace(overfitting.confusion(tree, experiment.test)) / len(experiment.test)

    training, held_out = experiment.by_depth
    assert held_out == pytest.approx(
        [accuracy(grow_tree(experiment.train, Settings(max_depth=d))) for d in range(len(held_out))]
    )
    pruned = map(experiment.pruning.after, range(len(experiment.by_collapse)))
    assert experiment.by_collapse == pytest.approx([accuracy(tree) for tree in pruned])
    assert training[-1] > 0.99
    assert held_out[-1] < held_out.max() - 0.05
    assert experiment.by_collapse[experiment.chosen] > experiment.by_collapse[0]


def test_cross_validation_never_sees_the_held_out_rows():
    experiment = Experiment.on(overfitting.ring_sample(), Settings(), noise=0.2)
    assert not set(experiment.train.lines) & set(experiment.test.lines)
    assert replace(experiment, test=None).chosen == experiment.chosen
