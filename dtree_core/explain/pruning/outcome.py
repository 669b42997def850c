"""What pruning did to a tree, and to a lesson."""

from dtree_core.common.phrases import count
from dtree_core.learn.prune import Pruned
from dtree_core.model.tree import Tree


def leaves(tree: Tree) -> str:
    return count(tree.leaf_count, "leaf", "leaves")


def what_is_left(pruned: Pruned) -> str:
    if not pruned.whole.depth:
        return "This tree is a single leaf, so there is nothing to prune."
    if pruned.tree.leaf_count == pruned.whole.leaf_count:
        return f"Nothing is cut off: the tree keeps its {leaves(pruned.tree)}."
    said = f"Pruning takes the tree from {leaves(pruned.whole)} down to {pruned.tree.leaf_count:,}."
    return said if pruned.tree.depth else f"{said} No question is left, so every case gets the same answer."
