"""The claims made by what-if, the network, fragility, pruning and the hand-built tree."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier
from support import frame_of, options, random_columns, tables

from dtree_core import edits, grow, overfitting
from dtree_core.grower import build_tree, grow_tree
from dtree_core.library import library
from dtree_core.model import Settings
from dtree_core.network import network_of
from dtree_core.overfitting import Experiment
from dtree_core.prune import Pruning
from dtree_core.regions import region_of, what_if
from dtree_core.render import curves
from dtree_core.routing import trace
from dtree_core.working import Working

small_tables = st.builds(random_columns, st.integers(0, 10**6), st.integers(2, 14), st.integers(1, 3))


def telling_values(tree):
    """For each feature, a value on each side of everything that the tree could ask."""
    cuts = {c.name: tree.value[(tree.feature == at) & (tree.role == 0)] for at, c in enumerate(tree.table.features)}
    return {
        c.name: [None, 0.25, *cuts[c.name].tolist(), *(cuts[c.name] + 1e-9).tolist()]
        if c.is_number
        else [*{*c.categories, None}, "new"]
        for c in tree.table.features
    }


def some_cases(tree, count, seed=0):
    random, pools = (
        np.random.default_rng(seed),
        {name: sorted(pool, key=str) for name, pool in telling_values(tree).items()},
    )
    return [{name: pool[random.integers(len(pool))] for name, pool in pools.items()} for _ in range(count)]


@given(tables, options)
def test_a_case_lies_in_the_region_of_its_leaf_and_of_no_other(table, options):
    tree = grow(frame_of(*table), **options)
    regions = {node: region_of(node) for node in tree if not node.question}
    for case in some_cases(tree, 15):
        inside = [leaf for leaf, region in regions.items() if all(case[name] in part for name, part in region.items())]
        assert inside == [trace(tree, case).leaf]


@given(small_tables, options, st.integers(0, 99))
@example(random_columns(471, 2, 3), {}, 0)  # a case further outside the table's range than the range is long
def test_the_what_if_flips_the_verdict_and_nothing_smaller_does(table, options, seed):
    tree = grow(frame_of(*table), **options)
    (case,) = some_cases(tree, 1, seed)
    ranges = dict(zip(tree.table.columns, 2 * tree.table.half_ranges, strict=True))

    def distance(name, new):
        if not isinstance(case[name], float):
            return 1
        return np.inf if new is None else abs(new - case[name]) / ranges[name]

    def size(other):
        moved = [name for name in case if other[name] != case[name]]
        return len(moved), sum(distance(name, other[name]) for name in moved)

    verdict, nearest = trace(tree, case).leaf.prediction, what_if(tree, case)
    others = [dict(zip(case, values, strict=True)) for values in product(*telling_values(tree).values())]
    flipping = [
        size(other) for other, label in zip(others, tree.predict(pd.DataFrame(others)), strict=True) if label != verdict
    ]
    assert bool(nearest) == bool(flipping)
    if nearest:
        assert trace(tree, case | {change.feature: change.example for change in nearest.changes}).leaf == nearest.leaf
        assert nearest.leaf.prediction != verdict
        assert (len(nearest.changes), sum(c.distance for c in nearest.changes)) == pytest.approx(
            min(flipping), abs=1e-6
        )


@given(tables, options)
def test_the_network_computes_the_tree(table, options):
    tree = grow(frame_of(*table), **options)
    cases, network = some_cases(tree, 25), network_of(tree)
    for case, label in zip(cases, tree.predict(pd.DataFrame(cases)), strict=True):
        *_, leaves, classes = network.activations(case)
        assert (leaves.sum(), classes.tolist()) == (1, [name == label for name in tree.table.classes])


@settings(max_examples=40)
@given(small_tables, options)
def test_fragility_agrees_with_regrowing(table, options):
    tree = grow(frame_of(*table), **options | {"max_depth": 1})
    expected = []
    for row, to_class in product(range(len(tree.table)), range(len(tree.table.classes))):
        y = tree.table.y.copy()
        y[row] = to_class
        asked = grow_tree(replace(tree.table, y=y), tree.settings).root.question
        if asked and asked.feature != getattr(tree.root.question, "feature", None):
            expected.append(edits.Flip(row, to_class, asked.feature))
    assert edits.fragility(tree.table, tree.settings) == expected


@given(tables, options)
def test_building_the_greedy_questions_by_hand_gives_the_greedy_tree(table, options):
    tree = grow(frame_of(*table), **options)
    depth_first = sorted((node.trail, node.question) for node in tree if node.question)
    assert build_tree(tree.table, tree.settings, dict(depth_first)).to_dict() == tree.to_dict()


@given(tables, options)
def test_the_gain_curve_shows_the_scorers_figures(table, options):
    working = Working.of(grow(frame_of(*table), **options).root)
    for column in working.table.features:
        curve, questions = (column.is_number and curves.gain_curve(working, column.name, 0.75)) or (None, [])
        for at, question in enumerate(questions):
            shown = float(curve.stops[at].caption.partition("gain ")[2].split()[0])
            assert shown == pytest.approx(working.ask(question).gain, abs=5.001e-4)


def test_the_entropy_curve_passes_through_the_nodes_own_mix():
    assert curves.mixed(np.array([4, 2, 2]), 0, 4).tolist() == [4, 2, 2]
    assert curves.mixed(np.array([3, 3]), 0, 1).tolist() == [1, 5]
    assert curves.mixed(np.array([3]), 0, 1).tolist() == [1, 2]


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("seed", [0, 2, 3])
def test_pruning_and_importance_agree_with_scikit_learn(criterion, seed):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(3000, 3)).astype("float32"), columns=list("abc"))
    y = (x.a * x.b + x.c + random.normal(size=len(x))).round().clip(-1, 1)
    tree = grow(x.assign(y=y), criterion=criterion, max_depth=5, min_leaf=60)
    assert all(len(Working.of(node).tied) == 1 for node in tree if node.question)
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=5, min_samples_leaf=60).fit(x, y)
    path, pruning = theirs.cost_complexity_pruning_path(x, y), Pruning(tree)
    assert pruning.alphas == pytest.approx(path.ccp_alphas[1:])
    costs = [
        (t.sizes * t.impurities)[t.fanout == 0].sum() / len(x) for t in map(pruning.after, range(len(path.impurities)))
    ]
    assert costs == pytest.approx(path.impurities)
    assert tree.importances / tree.importances.sum() == pytest.approx(theirs.feature_importances_)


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
