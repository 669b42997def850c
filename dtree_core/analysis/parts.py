"""Parts of a tree: as it stood while it grew, along one case's way, and as a learner has built it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints, how_far
from dtree_core.model.questions import Question, Trail
from dtree_core.model.records import Role
from dtree_core.model.routing import Route
from dtree_core.model.tree import Node, Tree


class Stage(NamedTuple):
    """A tree part of the way through its growth."""

    tree: Tree
    newest: Node | None  # the split that has just been made, if it was just one


def stages(tree: Tree, splits: Sequence[Node]) -> tuple[Stage, ...]:
    """Before the first of these splits, and after each, level by level. A last stage makes all the others."""
    splits = sorted(splits, key=lambda node: node.index)
    is_made = np.zeros(len(tree), dtype=bool)
    if splits:
        is_made[[above.index for above in splits[0].lineage[:-1]]] = True
    grown = [Stage(tree.keeping(is_made), None)]
    for split in splits:
        is_made[split.index] = True
        young = tree.keeping(is_made)
        grown.append(Stage(young, young.at(split.trail)))
    if len(grown[-1].tree) < len(tree):
        grown.append(Stage(tree, None))
    return tuple(grown)


def weights_among(node: Node, rows: Ints) -> dict[int, float]:
    """Those of these rows that reach the node, each with what it weighs there."""
    is_wanted = np.isin(node.rows, rows)
    return dict(zip(node.rows[is_wanted].tolist(), node.weights[is_wanted].tolist(), strict=True))


def range_of(node: Node) -> tuple[float, float]:
    """Where a node's lowest and highest amounts lie, from 0 at the table's lowest to 1 at its highest."""
    table = node.tree.table
    everyone, own = table.y[table.counted_rows], table.y[node.rows]
    low, high = how_far([own.min(), own.max()], everyone.min(), everyone.max())
    return float(low), float(high)


def is_perfect_stump(tree: Tree) -> bool:
    """Whether one question leaves every branch pure."""
    return tree.depth == 1 and bool((tree.role[1:] == Role.PURE).all())


def along(tree: Tree, path: Route) -> Tree:
    """The tree with only the questions that one case is asked."""
    return tree.keeping(np.isin(np.arange(len(tree)), [turn.node.index for turn in path.turns]))


def still_asked(built: Mapping[Trail, Question], tree: Tree) -> dict[Trail, Question]:
    """Those of a learner's questions that have a place in the tree. An edit of the table may have cost some theirs."""
    return {
        trail: question
        for trail, question in built.items()
        if tree.at(trail).trail == trail and tree.at(trail).question
    }
