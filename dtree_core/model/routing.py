"""Sending rows down a tree: many at once to their leaves, or one case with every turn recorded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints, starts_of
from dtree_core.model.questions import NO, NO_BRANCH, Question
from dtree_core.model.table import Case, Column, Value
from dtree_core.model.tree import Node, Role, Tree

BATCH = 1 << 13  # rows that travel together: few enough to stay in the processor's cache


def two_way(x: Floats, node: Ints, role: Ints, value: Floats, blanks: Ints) -> Bools:
    """Whether each value takes the NO branch of its node's question."""
    asked = value.take(node)
    no = x > asked
    if (is_equals := role == Role.EQUALS.value).any():
        no = np.where(is_equals.take(node), x != asked, no)
    if (blank := np.isnan(x).nonzero()[0]).size:
        at = node[blank]
        no[blank] = (blanks[at] == NO) & ~is_equals[at]
    return no


def fullest_branch(tree: Tree) -> Ints:
    """For each node, the branch with most rows: it takes any value that no branch was made for."""
    branch = np.zeros(len(tree), dtype=int)
    by_size = np.lexsort((-tree.sizes[1:], tree.parent[1:]))
    first = starts_of(tree.fanout)[tree.fanout > 0]
    branch[tree.fanout > 0] = by_size[first] - first
    return branch


def leaves_of(tree: Tree, columns: Sequence[Column], rows: int) -> Ints:
    """The leaf that each row reaches. Text columns are coded as in the tree's table, with −1 for a new value."""
    if not tree.depth:
        return np.zeros(rows, dtype=int)
    is_leaf, fallback = tree.fanout == 0, fullest_branch(tree)
    used, feature = np.unique(tree.feature, return_inverse=True)
    blanks = np.where(tree.blanks == NO_BRANCH, fallback, tree.blanks)
    multiway = tree.role == Role.WHICH
    doors = tree.parent << 32 | tree.arrival
    # A leaf leads to itself, so rows that have arrived need only be set aside now and then.
    onward, value = (np.where(is_leaf, np.arange(len(tree)), tree.first_child), np.where(is_leaf, np.inf, tree.value))
    blanks[is_leaf] = 0
    any_multiway, offset = multiway.any(), feature * BATCH

    leaves, cells = np.empty(rows, dtype=int), np.empty((len(used), BATCH))
    for start in range(0, rows, BATCH):
        arrived = leaves[start : start + BATCH]
        for line, column in zip(cells, used, strict=True):
            line[: len(arrived)] = columns[column].values[start : start + BATCH]
        row = np.arange(len(arrived))
        node = np.zeros_like(row)
        for depth in range(1, tree.depth + 1):
            x = cells.take(offset.take(node) + row)
            child = onward.take(node) + two_way(x, node, tree.role, value, blanks)
            if any_multiway and (at := multiway[node].nonzero()[0]).size:
                wanted = node[at] << 32 | x[at].astype(int)
                found = np.minimum(doors.searchsorted(wanted), len(tree) - 1)
                child[at] = np.where(doors[found] == wanted, found, onward[node[at]] + fallback[node[at]])
            node = child
            if depth % 4 == 0 and depth > 4:
                arrived[row] = node
                moving = (~is_leaf.take(node)).nonzero()[0]
                row, node = row.take(moving), node.take(moving)
                if not len(row):
                    break
        arrived[row] = node
    return leaves


def classes_of(tree: Tree, columns: Sequence[Column], rows: int) -> Ints:
    return tree.votes.take(leaves_of(tree, columns, rows))


@dataclass(frozen=True)
class Turn:
    """One question on a case's way down."""

    node: Node
    question: Question
    value: Value
    branch: int
    had_no_branch: bool


@dataclass(frozen=True)
class Path:
    turns: list[Turn]
    leaf: Node


def trace(tree: Tree, case: Case) -> Path:
    node, turns = tree.root, []
    while question := node.question:
        turns.append(take_turn(node, question, case[question.feature]))
        node = node.child(turns[-1].branch)
    return Path(turns, node)


def take_turn(node: Node, question: Question, value: Value) -> Turn:
    if node.tree.table.columns[question.feature].is_number:
        alone = Column(question.feature, np.array([value], dtype=float))
    else:
        alone = Column(question.feature, np.zeros(1, dtype=int), (None if value is None else str(value),))
    branch = int(question.branches(alone)[0])
    return Turn(node, question, value, node.fullest_branch if branch == NO_BRANCH else branch, branch == NO_BRANCH)
