"""Cost-complexity pruning: collapse the split that buys least for each leaf it adds, and repeat."""

import heapq
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.learn.prune.costs import Costs
from dtree_core.learn.prune.decisions import CLOSE, Decision
from dtree_core.model.tree import Node, Tree


class Link(NamedTuple):
    """A split, at the moment it is collapsed. Costs are impurity × share of all rows."""

    node: int
    cost_as_leaf: float
    cost_as_branch: float
    leaves: int

    @property
    def alpha(self) -> float:
        saved = self.cost_as_leaf - self.cost_as_branch
        return saved / (self.leaves - 1) if saved > CLOSE * self.cost_as_leaf else 0.0


def collapses_at(alphas: Floats, alpha: Any) -> Ints:
    """How many of the links go at an α, or at each of several. As in scikit-learn, none goes at 0."""
    return np.where(alpha > 0, alphas.searchsorted(alpha * (1 + CLOSE), side="right"), 0)


@dataclass(frozen=True, eq=False)
class WeakestLinks:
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
        """Of the links. Those that differ only by rounding are made equal, so that they go together."""
        alphas = np.array([link.alpha for link in self.links])
        is_higher = np.diff(alphas, prepend=0.0) > CLOSE * alphas
        return np.maximum.accumulate(np.where(is_higher, alphas, 0.0))

    def decide(self, alpha: float) -> list[Decision]:
        """The links that go at this α, and then the first that stays."""
        going = int(collapses_at(self.alphas, alpha))
        looked_at = enumerate(self.links[: going + 1])
        return [Decision(link.node, link.alpha, alpha, turn < going) for turn, link in looked_at]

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

    @cached_property
    def leaf_counts(self) -> Ints:
        """After 0, 1, 2 … collapses."""
        return np.cumsum([self.tree.leaf_count, *(1 - link.leaves for link in self.links)])

    def along_the_way(self, costs: Costs) -> Floats:
        """The tree's cost after 0, 1, 2 … collapses, added up from the single leaf at the end."""
        added = np.bincount(self.lifetimes, costs.added(self.tree), len(self.links) + 1)
        totals: Floats = np.append(costs.as_leaf[0], added[:0:-1]).cumsum()
        return totals[::-1].clip(min=0.0)
