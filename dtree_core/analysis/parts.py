"""Parts of a tree: as it stood while it grew, along one case's way, and as a learner has built it."""

from collections.abc import Mapping

import numpy as np

from dtree_core.model.questions import Question, Trail
from dtree_core.model.routing import Route
from dtree_core.model.tree import Node, Tree


def after_splits(tree: Tree, made: int) -> tuple[Tree, Node | None]:
    """The tree when it had made only so many splits, and the newest of them."""
    splits = np.flatnonzero(tree.fanout)[:made]
    young = tree.keeping(np.isin(np.arange(len(tree)), splits))
    return young, young.node(splits[-1]) if made else None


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
