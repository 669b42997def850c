"""Cost-complexity pruning: collapse the split that buys least for each leaf it adds, and repeat."""

import heapq
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.learn.prune.costs import Costs
from dtree_core.learn.prune.decisions import CLOSE, Decision, children_first
from dtree_core.model.tree import Tree

Heap = list[tuple[float, int, float, int]]  # links with −α in place of α, which puts the strongest on top


class Link(NamedTuple):
    """A split, at the moment it is collapsed."""

    alpha: float  # the cost that it saves, for each leaf that it adds
    node: int
    saved: float
    extra_leaves: int


def _merged(one: Heap, other: Heap) -> Heap:
    """The smaller is poured into the larger, so that no link is moved often."""
    if len(one) < len(other):
        one, other = other, one
    for link in other:
        heapq.heappush(one, link)
    return one


def collapses_at(alphas: Floats, alpha: Any) -> Ints:
    """How many of the links go at an α, or at each of several. As in scikit-learn, none goes at 0."""
    return np.where(alpha > 0, alphas.searchsorted(alpha * (1 + CLOSE), side="right"), 0)


@dataclass(frozen=True, eq=False)
class WeakestLinks:
    tree: Tree

    @cached_property
    def costs(self) -> Floats:
        """Of each node as a leaf: its share of all the rows × its impurity."""
        return self.tree.sizes * self.tree.impurities / self.tree.root.size

    @cached_property
    def links(self) -> list[Link]:
        """The weakest links, in the order that they go.

        They are found from the leaves up. A link that is stronger than a node above it never goes by itself: it lasts
        until that node goes, and so counts towards what that node saves.
        """
        tree = self.tree
        savings = self.costs - tree.of_children(self.costs)
        savings = np.where(savings > CLOSE * self.costs, savings, 0.0).tolist()
        fanout, parent = tree.fanout.tolist(), tree.parent.tolist()
        below: dict[int, Heap] = {}
        for node in children_first(tree):
            heap = below.pop(node, [])
            saved, extra_leaves = savings[node], fanout[node] - 1
            while heap and -heap[0][0] * (1 + CLOSE) >= saved / extra_leaves:
                _, _, its_saving, its_leaves = heapq.heappop(heap)
                saved += its_saving
                extra_leaves += its_leaves
            heapq.heappush(heap, (-saved / extra_leaves, node, saved, extra_leaves))
            below[parent[node]] = _merged(heap, below.get(parent[node], []))
        return sorted(Link(-entry[0], *entry[1:]) for entry in below.get(parent[0], []))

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

    @cached_property
    def leaf_counts(self) -> Ints:
        """After 0, 1, 2 … collapses."""
        return np.cumsum([self.tree.leaf_count, *(-link.extra_leaves for link in self.links)])

    def along_the_way(self, costs: Costs) -> Floats:
        """The tree's cost after 0, 1, 2 … collapses, added up from the single leaf at the end."""
        added = np.bincount(self.lifetimes, costs.added(self.tree), len(self.links) + 1)
        totals: Floats = np.append(costs.as_leaf[0], added[:0:-1]).cumsum()
        return totals[::-1].clip(min=0.0)
