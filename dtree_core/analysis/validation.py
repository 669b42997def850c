"""The validation rows that reach a node when pruning comes to it, and who answers them."""

from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.learn.prune import Pruned
from dtree_core.learn.prune.costs import misses
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Answered:
    tree: Tree
    validation: Table
    rows: Ints  # of `validation`
    nodes: Ints  # for each of them, the node whose prediction it takes

    @property
    def misses(self) -> Floats:
        """For each row, before it is weighted."""
        return misses(self.tree, self.nodes, self.validation.y[self.rows])


def both_ways(pruned: Pruned, turn: int) -> tuple[Answered, Answered]:
    """The same rows, were the node a leaf, and with what is left of its branch."""
    tree, validation = pruned.whole, pruned.validation
    assert validation is not None
    asking, leaves = pruned.branch(turn)
    standing = [node.index for node in asking + leaves]
    answering = np.full(len(tree), -1)  # for each node of the whole tree, the nearest at or above it that still stands
    answering[standing] = standing
    for level in tree.levels[1:]:
        answering[level] = np.where(answering[level] < 0, answering[tree.parent[level]], answering[level])
    nodes = answering[pruned.validation_ends]
    rows = np.flatnonzero((nodes >= 0) & (validation.weights > 0))
    as_leaf = Answered(tree, validation, rows, np.full(len(rows), pruned.decisions[turn].node))
    return as_leaf, Answered(tree, validation, rows, nodes[rows])
