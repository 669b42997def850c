"""Chi-square pruning: a question goes if chance alone could well have sorted the classes as it does."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.learn.prune.decisions import Decision, children_first
from dtree_core.learn.sharing import LIGHTEST_PIECE
from dtree_core.model.tree import Node, Tree

LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Contingency:
    """A question's rows, by branch and by class. Classes that none of them has are left out."""

    classes: Ints
    observed: Numbers

    @classmethod
    def of(cls, node: Node) -> "Contingency":
        counts = np.array([child.counts for child in node.children])
        classes = np.flatnonzero(counts.any(axis=0))
        return cls(classes, counts[:, classes])

    @property
    def expected(self) -> Floats:
        """The counts if every branch had just the same mix of classes."""
        expected = np.outer(self.observed.sum(axis=1), self.observed.sum(axis=0) / self.observed.sum())
        return expected.clip(min=LIGHTEST_PIECE)  # the product of two crumbs of rows could round to 0

    @property
    def chi_square(self) -> float:
        expected = self.expected
        return float(((self.observed - expected) ** 2 / expected).sum())

    @property
    def freedom(self) -> int:
        return (len(self.observed) - 1) * (len(self.classes) - 1)


def decide(tree: Tree) -> list[Decision]:
    """Only a node with nothing but leaves below it is tested."""
    asks = tree.fanout > 0
    decisions = []
    for node in children_first(tree):
        first = tree.first_child[node]
        if not asks[first : first + tree.fanout[node]].any():
            counts = Contingency.of(tree.node(node))
            decisions.append(Decision.of(node, counts.chi_square, critical_value(counts.freedom)))
            asks[node] = not decisions[-1].is_cut
    return decisions


def chance_of(chi_square: float, freedom: int) -> float:
    """How often chance alone gives a χ² this large (Abramowitz and Stegun, 26.4.4 and 26.4.5)."""
    half = chi_square / 2
    if half <= 0:
        return 1.0
    powers = np.arange(freedom % 2 / 2, freedom / 2)
    powers = powers[powers > min(half, freedom / 2) - 10 * math.sqrt(half) - 1].tolist()  # the rest add nothing
    terms = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return terms + math.erfc(math.sqrt(half)) if freedom % 2 else terms


@cache
def critical_value(freedom: int) -> float:
    """The χ² that chance passes only one time in twenty, found by halving a range that must hold it."""
    low, high = float(freedom), freedom + 4 * math.sqrt(freedom)
    while high - low > 1e-12 * high:
        middle = (low + high) / 2
        if chance_of(middle, freedom) > LEVEL:
            low = middle
        else:
            high = middle
    return high
