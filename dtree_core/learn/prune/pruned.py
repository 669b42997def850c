"""A pruned tree, with the decisions that led to it."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.lazy import cached_property
from dtree_core.learn.prune.cross_validation import CrossValidation
from dtree_core.learn.prune.decisions import Decision
from dtree_core.learn.prune.links import WeakestLinks
from dtree_core.model.records import Role
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Prune, Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree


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
