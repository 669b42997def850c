"""The claims made by regions, what-if and the network."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from any_tree import trees
from hypothesis import example, given
from hypothesis import strategies as st
from support import CASES, frame_of, random_columns, small_tables, tables

from dtree_core import grow
from dtree_core.analysis.network import network_of
from dtree_core.analysis.regions import region_of, without_a_branch
from dtree_core.analysis.typical import typical_case, typical_of
from dtree_core.analysis.what_if import Aim, what_if, what_ifs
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


@given(trees(tables))
def test_a_case_lies_in_the_region_where_it_ends_and_in_no_other(tree):
    regions = {node: without_a_branch(node, region_of(node)) if node.question else region_of(node) for node in tree}
    for case in some_cases(tree, 15):
        inside = [
            node
            for node, region in regions.items()
            if region is not None and all(case[name] in part for name, part in region.items())
        ]
        assert inside == [trace(tree, case).leaf]


@given(trees(tables))
def test_a_case_that_is_typical_of_a_node_reaches_it(tree):
    for node in tree:
        assert node in trace(tree, typical_of(node)).leaf.lineage


def test_a_typical_case_counts_each_row_by_its_weight():
    tree = grow(frame_of({"x": [1.0, 2.0, 3.0], "c": ["p", "p", "q"]}, list("aab")), weight=[1, 1, 5])
    assert typical_case(tree.table) == {"x": 3.0, "c": "q"}


@given(trees(small_tables), st.integers(0, 99))
@example(grow(frame_of(*random_columns(471, 2, 3))), 0)  # a case further outside the range than the range is long
def test_the_what_if_meets_its_aim_and_nothing_smaller_does(tree, seed):
    (case,) = some_cases(tree, 1, seed)
    columns = tree.table.columns

    def distance(name, new):
        if not isinstance(case[name], float):
            return 1
        return np.inf if new is None else abs(new - case[name]) / np.ptp(columns[name].distinct)

    def size(other):
        moved = [name for name in case if other[name] != case[name]]
        return len(moved), sum(distance(name, other[name]) for name in moved)

    def meets(aim, node):
        rise = round(node.mean - trace(tree, case).leaf.mean, 9)
        return {Aim.ANOTHER: rise != 0, Aim.HIGHER: rise > 0, Aim.LOWER: rise < 0}[aim]

    asked = {tree.table.features[at].name for at in tree.features_asked}
    pools = [
        {case[name], *(value for value in pool if value != "new" and name in asked)}  # no new word is ever suggested
        for name, pool in telling_values(tree).items()
    ]
    others = [dict(zip(case, values, strict=True)) for values in product(*pools)]
    ends = [trace(tree, other).leaf for other in others]
    for aim, nearest in what_ifs(tree, case).items():
        sizes = [size(other) for other, end in zip(others, ends, strict=True) if meets(aim, end)]
        assert bool(nearest) == bool(sizes)
        if nearest:
            assert trace(tree, case | {one.feature: one.example for one in nearest.changes}).leaf == nearest.leaf
            assert meets(aim, nearest.leaf)
            own = len(nearest.changes), sum(change.distance for change in nearest.changes)
            assert own == pytest.approx(min(sizes), abs=1e-6)


def test_a_secretary_on_a_salary_that_no_secretary_has_takes_that_nodes_vote():
    tree = grow(pd.read_csv(CASES / "textbook" / "employee_counts.csv"), "status", weight="count", splits="multiway")
    case = {"department": "secretary", "age": "26...30", "salary": "46K...50K"}
    end = trace(tree, case).leaf
    assert (end.question.feature, end.prediction) == ("department", "senior")
    assert what_if(tree, case | {"salary": "26K...30K"}).leaf.prediction == "senior"
    *_, leaves, classes = (network := network_of(tree, case)).activations(case)
    assert (network.leaves[leaves.argmax()], classes.tolist()) == (end, [0, 1])


@given(trees(tables))
def test_the_network_computes_the_tree(tree):
    for_any_case = network_of(tree)
    for case in some_cases(tree, 12):
        end = trace(tree, case).leaf
        for network in for_any_case, network_of(tree, case):
            *_, leaves, outputs = network.activations(case)
            assert [leaf for leaf, fires in zip(network.leaves, leaves, strict=True) if fires] == [end]
            assert outputs.tolist() == ([name == end.prediction for name in tree.table.classes] or [end.mean])
