"""The figures in the last step, the glossary and the pruning, read back out of their sentences."""

import re

import naive
from hypothesis import given
from pytest import approx
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.analysis.network import network_of
from dtree_core.analysis.overfitting import sample_experiment
from dtree_core.explain import examples, network, overfitting
from dtree_core.explain.glossary import GLOSSARY
from dtree_core.model.routing import trace


@given(tables, options)
def test_a_neurons_sum_comes_to_its_total_and_gives_the_roots_answer(table, options):
    tree = grow(frame_of(*table), **options)
    for row in range(len(tree.table) if tree.depth else 0):
        case = tree.table.case(row)
        _, worked, outcome = network.first_sum(network_of(tree), case, tree.table)
        _, numbers, total = worked.replace("−", "-").replace("×", "*").split(" = ")
        assert eval(numbers) == approx(float(total))
        assert ("fires" in outcome) == (float(total) >= 0) == (trace(tree, case).turns[0].branch == 0)


@given(tables, options)
def test_the_glossarys_examples_hold_whatever_the_method(table, options):
    tree = grow(frame_of(*table), **options)
    said = examples.in_this_table(tree)
    assert set(said) <= {entry.name for entry in GLOSSARY.values()}
    for criterion, impurity, gain in ("entropy", "entropy", "information gain"), ("gini", "Gini impurity", "Gini gain"):
        before = naive.impurity(tree.table.y.tolist(), criterion)
        assert float(re.findall(r"\d\.\d{3}", said[impurity])[-1]) == approx(before, abs=5.001e-4)
        if tree.depth:
            branches = [tree.table.y[child.rows].tolist() for child in tree.root.children]
            left = sum(len(y) * naive.impurity(y, criterion) for y in branches) / tree.root.size
            assert float(re.findall(r"\d\.\d{3}", said[gain])[-1]) == approx(before - left, abs=5.001e-4)


def test_overfitting_is_named_only_where_accuracy_falls():
    named = set()
    for noise in 0, 0.2:
        experiment = sample_experiment("entropy", noise)
        _, held_out = experiment.by_depth
        is_named = "That is overfitting" in overfitting.at_depth(experiment, 1)[1]
        assert is_named == (held_out[-1] < held_out.max())
        named.add(is_named)
    assert True in named
