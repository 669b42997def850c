"""Each printed formula, worked out again."""

import math

import numpy as np
from hypothesis import given
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.explain import formulas, solution
from dtree_core.explain.steps import Step
from dtree_core.learn.prune import Pruning
from dtree_core.model.settings import SCORINGS


def evaluate(numbers):
    code = numbers.translate(str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "₂": "2"}))
    return eval(code, {"log2": lambda p: math.log2(p) if p else 0})


@given(tables, options)
def test_each_printed_formula_comes_to_its_printed_result(table, options):
    tree = grow(frame_of(*table), **options)
    steps = [block for block in solution.node_by_node(tree) if isinstance(block, Step)]
    for step in [
        *steps,
        *formulas.shares(tree.root.counts, tree.table),
        *(formulas.alpha(link) for link in Pruning(tree).links),
    ]:
        error = abs(evaluate(step.numbers) - float(step.result)) * 10**step.places
        assert error <= 0.5001 if step.relation == "=" else 0.4999 <= error < 10
        assert not step.result.startswith("−")


def test_a_long_sum_is_cut_short_and_says_so():
    assert formulas.impurity(np.ones(100, dtype=int), SCORINGS["entropy"]).numbers.endswith("… (92 more)")
