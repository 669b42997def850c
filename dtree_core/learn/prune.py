"""Cost-complexity pruning: collapse the split that buys least for each leaf it adds, and repeat."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.model.tree import Node, Tree


class Link(NamedTuple):
    """A split, at the moment it is collapsed. Costs are impurity × share of all rows."""

    node: int
    cost_as_leaf: float
    cost_as_branch: float
    leaves: int

    @property
    def alpha(self) -> float:
        return max(self.cost_as_leaf - self.cost_as_branch, 0.0) / (self.leaves - 1)


@dataclass(frozen=True, eq=False)
class Pruning:
    tree: Tree

    @cached_property
    def links(self) -> list[Link]:
        """The weakest links, in the order that they go."""
        tree = self.tree
        cost = tree.sizes * tree.impurities / tree.root.size
        as_leaf, as_branch = cost.tolist(), tree.gathered(np.where(tree.fanout == 0, cost, 0.0)).tolist()
        leaves, parent = tree.leaves_under.tolist(), tree.parent.tolist()

        def link(node: int) -> Link:
            return Link(node, as_leaf[node], as_branch[node], leaves[node])

        # Collapsing the weakest link never weakens another, so a stale entry is simply put back.
        queue = sorted((link(node).alpha, node) for node in np.flatnonzero(tree.fanout).tolist())
        links = []
        while queue and leaves[0] > 1:
            alpha, node = heapq.heappop(queue)
            ancestors = [node]
            while ancestors[-1]:
                ancestors.append(parent[ancestors[-1]])
            if any(leaves[above] == 1 for above in ancestors):
                continue
            if (weakest := link(node)).alpha > alpha:
                heapq.heappush(queue, (weakest.alpha, node))
                continue
            links.append(weakest)
            for above in ancestors:
                as_branch[above] += weakest.cost_as_leaf - weakest.cost_as_branch
                leaves[above] -= weakest.leaves - 1
        return links

    @cached_property
    def alphas(self) -> Floats:
        return np.maximum.accumulate([link.alpha for link in self.links]) if self.links else np.zeros(0)

    @cached_property
    def lifetimes(self) -> Ints:
        """For each node, the number of collapses after which it no longer splits."""
        tree = self.tree
        lifetimes = np.where(tree.fanout > 0, len(self.links), 0)
        lifetimes[[link.node for link in self.links]] = np.arange(1, len(self.links) + 1)
        for level in tree.levels[1:]:
            lifetimes[level] = np.minimum(lifetimes[level], lifetimes[tree.parent[level]])
        return lifetimes

    def after(self, collapses: int) -> Tree:
        return self.tree.keeping(self.lifetimes > collapses)

    def leaves_lost(self, collapses: int) -> list[Node]:
        """The leaves that the next collapse replaces with one."""
        leaves, pending = [], [self.tree.node(self.links[collapses].node)]
        while pending:
            node = pending.pop()
            if self.lifetimes[node.index] > collapses:
                pending += reversed(node.children)
            else:
                leaves.append(node)
        return leaves

    def along_the_way(self, amounts: Ints) -> Floats:
        """The leaves' total of some amount, after 0, 1, 2 … collapses."""
        added = np.where(self.tree.fanout > 0, self.tree.of_children(amounts) - amounts, 0)
        lost = np.bincount(self.lifetimes, added, len(self.links) + 1).cumsum()
        return np.asarray(amounts[0] + added.sum() - lost)
