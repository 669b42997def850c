"""The claims made by regions, what-if and the network."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import frame_of, options, random_columns, small_tables, tables

from dtree_core import grow
from dtree_core.analysis.network import network_of
from dtree_core.analysis.regions import region_of
from dtree_core.analysis.what_if import what_if
from dtree_core.model.routing import trace

pytestmark = pytest.mark.filterwarnings("ignore:In .* has a value that no row")  # new values are tried on purpose


def telling_values(tree):
    """For each feature, a value on each side of everything that the tree could ask."""
    cuts = {
        c.name: tree.records["value"][(tree.feature == at) & (tree.role == 0)]
        for at, c in enumerate(tree.table.features)
    }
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
