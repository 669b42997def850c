"""Sending rows down a tree: many at once to their leaves, or one case with every turn recorded."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.model.questions import NO_BRANCH, Question
from dtree_core.model.records import Records, Role, yes_or_no
from dtree_core.model.table import Case, Column, Value
from dtree_core.model.tree import Node, Tree

BATCH = 2_000  # rows that travel together: few enough to stay in the processor's cache


def leaves_of(tree: Tree, columns: Mapping[str, Column], rows: int) -> Ints:
    """The leaf that each row reaches. Text is coded as in the tree's table, with −1 for a new value."""
    asked = {at: columns[tree.table.features[at].name].values for at in tree.features_asked}
    cells, moving = np.empty((len(tree.table.features), min(BATCH, rows))), np.empty(BATCH, dtype=np.uint32)
    leaves, descend = np.zeros(rows, dtype=np.uint32), quickest(_descend, rows)
    for start in range(0, rows if tree.depth else 0, BATCH):
        nodes = leaves[start : start + BATCH]
        for feature, values in asked.items():
            cells[feature, : len(nodes)] = values[start : start + BATCH]
        descend(tree.records, tree.first_child, tree.arrivals, tree.fullest_branches, cells, nodes, moving)
    return leaves


@loop
def _descend(
    records: Records, first_child: Ints, arrivals: Ints, fullest: Ints, cells: Floats, nodes: Ints, moving: Ints
) -> None:
    """Move each row's node down to a leaf. All take a step in turn, so that none waits for another's answer."""
    count = len(nodes)
    for row in range(count):
        moving[row] = row
    while count:
        still_moving = 0
        for row in moving[:count]:
            index = nodes[row]
            node = records[index]
            x = cells[node["feature"], row]
            if node["role"] == Role.WHICH:
                branch = _branch_for(x, arrivals[first_child[index] : first_child[index] + node["fanout"]])
            else:
                branch = yes_or_no(node, x)
            if branch == NO_BRANCH:
                branch = fullest[index]
            nodes[row] = first_child[index] + branch
            moving[still_moving] = row
            still_moving += int(records[nodes[row]]["fanout"] > 0)
        count = still_moving


@loop
def _branch_for(code: float, arrivals: Ints) -> int:
    branch = int(np.searchsorted(arrivals, code))
    return branch if branch < len(arrivals) and arrivals[branch] == code else NO_BRANCH


@dataclass(frozen=True)
class Turn:
    """One question on a case's way down."""

    node: Node
    question: Question
    value: Value
    branch: int
    had_no_branch: bool


@dataclass(frozen=True)
class Route:
    turns: list[Turn]
    leaf: Node


def trace(tree: Tree, case: Case) -> Route:
    node, turns = tree.root, []
    while question := node.question:
        turns.append(take_turn(node, question, case[question.feature]))
        node = node.child(turns[-1].branch)
    return Route(turns, node)


def take_turn(node: Node, question: Question, value: Value) -> Turn:
    if node.tree.table.columns[question.feature].is_number:
        alone = Column(question.feature, np.array([value], dtype=float))
    else:
        alone = Column(question.feature, np.zeros(1, dtype=int), (None if value is None else str(value),))
    branch = int(question.branches(alone)[0])
    return Turn(node, question, value, node.fullest_branch if branch == NO_BRANCH else branch, branch == NO_BRANCH)
