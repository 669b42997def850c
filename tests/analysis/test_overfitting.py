"""Held-out rows and cross-validation."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.classroom.library import library
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import Pruning
from dtree_core.model.routing import trace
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


def cheapest_leaves(node, alpha):
    """Cost-complexity by its definition: the least cost + α × leaves under this node, and those leaves."""
    as_leaf = node.size * node.impurity / len(node.tree.table) + alpha
    below = [cheapest_leaves(child, alpha) for child in node.children]
    if below and (cost := sum(cost for cost, _ in below)) < as_leaf - 1e-12:
        return cost, {leaf for _, leaves in below for leaf in leaves}
    return as_leaf, {node}


@pytest.mark.parametrize("settings", [Settings(), Settings("gini", "multiway")])
@pytest.mark.parametrize("name", ["penguins", "iris"])
def test_cross_validation_gives_what_the_slow_way_does(name, settings):
    experiment = Experiment.on(library().lessons[name].sheet.table, settings, noise=0.2)
    train, edges = experiment.train, [0.0, *Pruning(experiment.tree).alphas]
    alphas = [*((low * high) ** 0.5 for low, high in pairwise(edges)), 1e9]
    right = np.zeros(len(alphas))
    for fold in range(5):
        tree = grow_tree(train.take(np.array([row for row in range(len(train)) if row % 5 != fold])), settings)
        ways = {row: trace(tree, train.case(row)).leaf.lineage for row in range(fold, len(train), 5)}
        for at, alpha in enumerate(alphas):
            _, leaves = cheapest_leaves(tree.root, alpha)
            for row, way in ways.items():
                right[at] += next(node for node in way if node in leaves).prediction == train.classes[train.y[row]]
    assert experiment.cross_validated == pytest.approx(right / len(train))
    assert right[experiment.chosen] == right.max() > right[experiment.chosen + 1 :].max()
    assert experiment.leaf_counts == [experiment.pruning.after(done).leaf_count for done in range(len(alphas))]
