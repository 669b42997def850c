"""What pruning decides about one node, and the order in which it takes them."""

from typing import NamedTuple

import numpy as np

from dtree_core.model.tree import Tree

CLOSE = 1e-10  # figures that differ by no more than this share of their size are equal


class Decision(NamedTuple):
    """Every method works out a figure for a node, and cuts its branch off if that is no more than a limit.

    They are the cost as a leaf and the cost as a branch; χ² and its critical value; or the branch's α and the tree's.
    """

    node: int  # in the whole tree
    figure: float
    limit: float
    is_cut: bool

    @classmethod
    def of(cls, node: int, figure: float, limit: float) -> "Decision":
        return cls(node, figure, limit, figure <= limit * (1 + CLOSE))


def children_first(tree: Tree) -> list[int]:
    """The nodes that ask a question: the deepest first, and each level from the left."""
    splits = np.flatnonzero(tree.fanout)
    return [*splits[np.argsort(-tree.depths[splits], kind="stable")].tolist()]
