"""A tree's figures as sums to be done by hand, each with the wrong rows and weights that may get into it."""

from dataclasses import replace

import numpy as np

from dtree_core.classroom.figures import PLAIN, Scale
from dtree_core.classroom.longhand import Heap, HeapImpurity, Mean, Score
from dtree_core.classroom.slips import Slip
from dtree_core.common.arrays import Numbers
from dtree_core.explain.figures import spread_of
from dtree_core.explain.formulas import Group
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.impurity import SD
from dtree_core.model.tree import Node, Tree

MOST_LEAVES = 16  # among more, some leaf's mean would fit almost any wrong answer


def mean(group: Group, tree: Tree) -> Mean:
    spread = max(spread_of(tree.table), SD.of(group.counts))
    scale = Scale.of(min(spread, abs(group.mean)) if abs(group.mean) > 1e-6 * spread > 0 else spread or abs(group.mean))
    mistaken = {slip: [Mean(other.mean, other.size)] for slip, other in _mistaken_groups(group, tree).items()}
    return Mean(group.mean, group.size, scale=scale, mistaken=mistaken)


def prediction(end: Node) -> Mean:
    """The mean of the node where a case ends."""
    task, tree = mean(Group.of(end), end.tree), end.tree
    if tree.leaf_count > MOST_LEAVES:
        return task
    others = [Mean(leaf.mean, leaf.size) for leaf in tree if not leaf.question and leaf != end]
    return replace(task, mistaken={**task.mistaken, Slip.OTHER_LEAF: others})


def impurity(group: Group, tree: Tree) -> HeapImpurity:
    measure = tree.settings.impurity
    mistaken = {
        slip: [HeapImpurity(measure, _heap(other.counts, tree))]
        for slip, other in _mistaken_groups(group, tree).items()
    }
    return HeapImpurity(measure, _heap(group.counts, tree), scale=_scale(group.counts, tree), mistaken=mistaken)


def score(node: Node, split: Split) -> Score:
    tree = node.tree
    task = _score(split, tree)
    mistaken = {
        slip: [_score(Working(tree.table, node.rows, tree.settings, weights).ask(split.question), tree)]
        for slip, weights in _mistaken_weights(Group.of(node)).items()
    }
    if split.blank_weight:
        mistaken[Slip.BLANKS_IN_PARENT] = [replace(task, parent=_heap(node.counts, tree))]
    if node.parent:  # the whole table may creep in for the parent alone, or throughout
        whole = Working(tree.table, tree.table.counted_rows, tree.settings)
        throughout = _score(whole.ask(split.question), tree)
        mistaken[Slip.WHOLE_TABLE] = [replace(task, parent=_heap(whole.counts, tree)), throughout]
    return replace(task, scale=_scale(node.counts, tree), mistaken=mistaken)


def _score(split: Split, tree: Tree) -> Score:
    branches = Heap.each(split.counts[split.sizes > 0], tree.settings.impurity)
    return Score(tree.settings.scoring, _heap(split.counts.sum(axis=0), tree), branches, split.blank_weight)


def _heap(sums: Numbers, tree: Tree) -> Heap:
    return Heap.each(sums[None], tree.settings.impurity)[0]


def _scale(sums: Numbers, tree: Tree) -> Scale:
    measure = tree.settings.impurity
    return Scale.of(measure.of(sums) or tree.root.impurity) if measure.is_for_quantity else PLAIN


def _mistaken_groups(group: Group, tree: Tree) -> dict[Slip, Group]:
    groups = {slip: replace(group, weights=weights) for slip, weights in _mistaken_weights(group).items()}
    rows = tree.table.counted_rows
    return groups | {Slip.WHOLE_TABLE: Group(tree.table, rows, tree.table.weights[rows])}


def _mistaken_weights(group: Group) -> dict[Slip, Numbers]:
    counts = group.table.weights[group.rows]
    weighings: dict[Slip, Numbers] = {Slip.LINES: group.weights / counts, Slip.WHOLE_PIECES: counts}
    return {slip: weights for slip, weights in weighings.items() if not np.array_equal(weights, group.weights)}
