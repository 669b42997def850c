"""Sending rows down a tree: many at once to their leaves, or one case with every turn recorded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.model.questions import NO, NO_BRANCH, YES, Question
from dtree_core.model.records import Records, Role, yes_or_no
from dtree_core.model.table import Case, Column, Value, is_blank
from dtree_core.model.tree import Node, Tree

BATCH = 2_000  # rows that travel together: few enough to stay in the processor's cache
CODES = 2**24  # more than any column has


class Signs(NamedTuple):
    """What a row needs to find its way, in the plain numbers that compiled loops can take."""

    records: Records
    first_child: Ints
    arrivals: Ints
    fullest: Ints
    members: Ints  # of all the sets, in order, each as its node × CODES + its code
    blank_codes: Floats
    shares_blanks: bool

    @classmethod
    def of(cls, tree: Tree) -> "Signs":
        members = [node * CODES + codes.astype(int) for node, codes in tree.sets.items()]
        return cls(
            records=tree.records,
            first_child=tree.first_child,
            arrivals=tree.arrivals,
            fullest=tree.fullest_branches,
            members=np.concatenate([np.zeros(0, dtype=int), *members]),
            blank_codes=tree.table.features.blank_codes,
            shares_blanks=tree.settings.shares_blanks,
        )


def leaves_of(tree: Tree, columns: Mapping[str, Column], rows: int) -> Ints:
    """The node where each row ends: a leaf, or a multiway question that has no branch for it.

    Text is coded as in the tree's table, or else as NEW_VALUE or NEW_BLANK.
    """
    asked = {at: columns[tree.table.features[at].name].values for at in tree.features_asked}
    cells, moving = np.empty((len(tree.table.features), min(BATCH, rows))), np.empty(BATCH, dtype=np.uint32)
    leaves, descend, signs = np.zeros(rows, dtype=np.uint32), quickest(_descend, rows), Signs.of(tree)
    for start in range(0, rows if tree.depth else 0, BATCH):
        nodes = leaves[start : start + BATCH]
        for feature, values in asked.items():
            cells[feature, : len(nodes)] = values[start : start + BATCH]
        descend(signs, cells, nodes, moving)
    return leaves


@loop
def _descend(signs: Signs, cells: Floats, nodes: Ints, moving: Ints) -> None:
    """Move each row's node down the tree. All take a step in turn, so that none waits for another's answer."""
    count = len(nodes)
    for row in range(count):
        moving[row] = row
    while count:
        still_moving = 0
        for row in moving[:count]:
            index = int(nodes[row])
            branch = _turn(signs, index, cells[signs.records[index]["feature"], row])
            if branch != NO_BRANCH:
                nodes[row] = signs.first_child[index] + branch
                moving[still_moving] = row
                still_moving += int(signs.records[nodes[row]]["fanout"] > 0)
        count = still_moving


@loop
def _turn(signs: Signs, index: int, x: float) -> int:
    node = signs.records[index]
    if node["role"] <= Role.EQUALS:
        branch = yes_or_no(node, x)
    elif node["role"] == Role.ONE_OF:
        branch = NO if _place_of(index * CODES + int(x), signs.members) == NO_BRANCH else YES
    else:
        first = signs.first_child[index]
        branch = _place_of(int(x), signs.arrivals[first : first + node["fanout"]])
    if (branch == NO_BRANCH or signs.shares_blanks) and is_blank(x, signs.blank_codes[node["feature"]]):
        return int(signs.fullest[index])
    return branch


@loop
def _place_of(code: int, codes: Ints) -> int:
    place = int(np.searchsorted(codes, code))
    return place if place < len(codes) and codes[place] == code else NO_BRANCH


@dataclass(frozen=True)
class Turn:
    """One question on a case's way down. With no branch, a blank follows the heaviest, and any other value stops."""

    node: Node
    question: Question
    value: Value
    branch: int  # NO_BRANCH, if it stops
    had_no_branch: bool

    @property
    def stops(self) -> bool:
        return self.branch == NO_BRANCH


@dataclass(frozen=True)
class Route:
    turns: list[Turn]
    leaf: Node  # whose prediction the case takes; if the last turn stops, this is that turn's own node


def trace(tree: Tree, case: Case) -> Route:
    node, turns = tree.root, []
    while question := node.question:
        turns.append(take_turn(node, question, case[question.feature]))
        if turns[-1].stops:
            break
        node = node.child(turns[-1].branch)
    return Route(turns, node)


def take_turn(node: Node, question: Question, value: Value) -> Turn:
    branch = node.branch_for(value)
    return Turn(node, question, value, node.blank_branch if value is None else branch, branch == NO_BRANCH)
