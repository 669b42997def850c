"""Three methods that differ only in what a leaf costs. A node becomes one if that costs no more than its branch."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.learn.prune.decisions import Decision, children_first
from dtree_core.model.routing import leaves_of
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

Z = 0.69  # Witten and Frank's figure for C4.5's confidence of 25%
LEAF_PENALTY = 0.5


@dataclass(frozen=True, eq=False)
class Costs:
    """For each node of a tree."""

    as_leaf: Floats
    of_stopping: Floats  # what it costs while it still asks, for the rows that it has no branch for

    @classmethod
    def of_leaves(cls, as_leaf: Floats) -> "Costs":
        return cls(as_leaf, np.zeros(len(as_leaf)))

    def added(self, tree: Tree) -> Floats:
        """What each node's question adds to the cost of the tree. A question that helps adds less than nothing."""
        return np.where(tree.fanout > 0, tree.of_children(self.as_leaf) + self.of_stopping - self.as_leaf, 0.0)


def decide(tree: Tree, costs: Costs) -> list[Decision]:
    as_leaf, of_stopping = costs.as_leaf.tolist(), costs.of_stopping.tolist()
    left = as_leaf.copy()  # the cost of what is left at and below each node
    decisions = []
    for node in children_first(tree):
        first = tree.first_child[node]
        as_branch = sum(left[first : first + tree.fanout[node]]) + of_stopping[node]
        decisions.append(Decision.of(node, as_leaf[node], as_branch))
        if not decisions[-1].is_cut:
            left[node] = as_branch
    return decisions


def errors_on(tree: Tree, rows: Table) -> Costs:
    """The weight of the rows that each node gets wrong or, for a quantity, their squared error."""
    ends = leaves_of(tree, rows.columns, len(rows)).astype(int)
    at_the_end = np.bincount(ends, rows.weights * misses(tree, ends, rows.y), len(tree))
    return Costs(_errors_on_the_way(tree, ends, rows.y, rows.weights), np.where(tree.fanout > 0, at_the_end, 0.0))


def pessimistic(tree: Tree) -> Costs:
    return Costs.of_leaves(tree.sizes * upper_bound(_training_errors(tree) / tree.sizes, tree.sizes))


def upper_bound(f: Any, n: Any) -> Any:
    """How high the true error rate could well be, where a share f of n rows are wrong.

    This is (f + z²/2n + z·√(f(1−f)/n + z²/4n²)) ÷ (1 + z²/n) with n multiplied in, so that no tiny n overflows it.
    """
    return (n * f + Z**2 / 2 + Z * np.sqrt(n * f * (1 - f) + Z**2 / 4)) / (n + Z**2)


def with_leaf_penalty(tree: Tree) -> Costs:
    return Costs.of_leaves(_training_errors(tree) + LEAF_PENALTY)


def misses(tree: Tree, nodes: Ints, y: NDArray[Any]) -> Floats:
    """How wrong each of these nodes is about its row: 1 or 0 for a class, or else the squared distance."""
    return tree.table.target.losses(y, tree.predictions[nodes])


def _training_errors(tree: Tree) -> Floats:
    return _errors_on_the_way(tree, tree.leaf_of_row, tree.table.y[tree.rows], tree.weights)


def _errors_on_the_way(tree: Tree, nodes: Ints, y: NDArray[Any], weights: Numbers) -> Floats:
    """Each row climbs from where it ended to the root, and every node on the way is asked about it."""
    errors = np.zeros(len(tree))
    while len(nodes):
        np.add.at(errors, nodes, weights * misses(tree, nodes, y))
        climbing = nodes > 0
        nodes, y, weights = tree.parent[nodes[climbing]], y[climbing], weights[climbing]
    return errors
