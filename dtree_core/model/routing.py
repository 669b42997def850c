"""Sending rows down a tree: many at once to their leaves, or one case with every turn recorded."""

from collections.abc import Mapping
from dataclasses import dataclass

from dtree_core.common.arrays import Ints
from dtree_core.model.questions import NO_BRANCH, Question
from dtree_core.model.signs import Signs, ends_of
from dtree_core.model.table import Case, Column, Value
from dtree_core.model.tree import Node, Tree


def leaves_of(tree: Tree, columns: Mapping[str, Column], rows: int) -> Ints:
    """The node where each row ends: a leaf, or a multiway question that has no branch for it.

    Text is coded as in the tree's table, or else as NEW_VALUE or NEW_BLANK.
    """
    asked = {at: columns[tree.table.features[at].name].values for at in tree.features_asked}
    return ends_of(Signs.of([tree]), asked, rows, tree.depth)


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
