"""What pruning decided, one node at a time, and the tree that is left."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.lazy import cached_property
from dtree_core.model.records import Role
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Prune, Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree

if TYPE_CHECKING:
    from dtree_core.learn.prune.cross_validation import CrossValidation
    from dtree_core.learn.prune.links import WeakestLinks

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
    def of(cls, node: int, figure: float, limit: float) -> Decision:
        return cls(node, figure, limit, figure <= limit * (1 + CLOSE))


def children_first(tree: Tree) -> list[int]:
    """The nodes that ask a question: the deepest first, and each level from the left."""
    splits = np.flatnonzero(tree.fanout)
    return [*splits[np.argsort(-tree.depths[splits], kind="stable")].tolist()]


@dataclass(frozen=True, eq=False)
class Pruned:
    whole: Tree  # as it was grown
    settings: Settings  # with the method, and the α that was used
    decisions: list[Decision]
    validation: Table | None = None  # if the method looked at such rows
    links: WeakestLinks | None = None  # of cost-complexity
    cross_validation: CrossValidation | None = None  # if that chose α

    @property
    def method(self) -> Prune:
        assert self.settings.prune
        return self.settings.prune

    @property
    def cuts_anything(self) -> bool:
        return len(self.tree) < len(self.whole)

    @cached_property
    def tree(self) -> Tree:
        return self.after(len(self.decisions))

    def after(self, turns: int) -> Tree:
        """The tree once this many decisions have been taken."""
        return replace(self.whole.keeping(self._turn_of_cut >= turns, Role.PRUNED), settings=self.settings)

    def node(self, turn: int) -> Node:
        return self.whole.node(self.decisions[turn].node)

    def branch(self, turn: int) -> tuple[list[Node], list[Node]]:
        """What is left of a decision's branch when its turn comes: the nodes that still ask, and its leaves."""
        asking, leaves, pending = [], [], [self.node(turn)]
        while pending:
            node = pending.pop()
            if self.whole.fanout[node.index] and self._turn_of_cut[node.index] >= turn:
                asking.append(node)
                pending += reversed(node.children)
            else:
                leaves.append(node)
        return asking, leaves

    @cached_property
    def validation_ends(self) -> Ints:
        """Where each validation row ends in the whole tree."""
        assert self.validation
        return leaves_of(self.whole, self.validation.columns, len(self.validation))

    @cached_property
    def _turn_of_cut(self) -> Ints:
        """For each node; past the last turn, if it is never cut."""
        turns = np.full(len(self.whole), len(self.decisions))
        for turn, decision in enumerate(self.decisions):
            if decision.is_cut:
                turns[decision.node] = turn
        return turns
