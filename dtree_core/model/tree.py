"""A tree, kept as one flat array, and `Node`, a view of one place in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints, Numbers, starts_of
from dtree_core.common.lazy import cached_property
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import Question, Trail
from dtree_core.model.records import Records, Role, decode
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes come level by level, so siblings are neighbours, and no depth needs recursion."""

    table: Table
    settings: Settings
    records: Records  # one for each node
    rows: Ints  # the table's rows, in such an order that each node's are one stretch

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[Node]:
        return (Node(self, index) for index in range(len(self)))

    def node(self, index: SupportsInt) -> Node:
        return Node(self, int(index))

    @property
    def root(self) -> Node:
        return Node(self, 0)

    @property
    def role(self) -> Ints:
        return self.records["role"]

    @property
    def feature(self) -> Ints:
        return self.records["feature"]

    @cached_property
    def fanout(self) -> Ints:
        return np.ascontiguousarray(self.records["fanout"])

    @cached_property
    def first_child(self) -> Ints:
        return 1 + np.cumsum(self.fanout) - self.fanout

    @cached_property
    def parent(self) -> Ints:
        return np.append(-1, np.repeat(np.arange(len(self)), self.fanout))

    @cached_property
    def levels(self) -> list[slice]:
        edges = self.depths.searchsorted(np.arange(self.depth + 2)).tolist()
        return [slice(start, stop) for start, stop in pairwise(edges)]

    @property
    def depths(self) -> Ints:
        return self.records["depth"]

    @cached_property
    def arrivals(self) -> Ints:
        """For each child of a multiway question, the code of the category that leads to it."""
        children = 1 + np.flatnonzero(self.role[self.parent[1:]] == Role.WHICH)
        codes, first_rows = np.zeros(len(self), dtype=int), self.rows[self.records["start"][children]]
        codes[children] = self.table.features.cells[self.feature[self.parent[children]], first_rows]
        return codes

    @cached_property
    def sizes(self) -> Numbers:
        """The weight of each node's rows."""
        return self.records["weight"].astype(self.table.weights.dtype)

    @property
    def impurities(self) -> Floats:
        return self.records["impurity"]

    @property
    def predictions(self) -> Floats:
        """Each node's mean, or the position of its heaviest class."""
        return self.records["prediction"]

    @cached_property
    def votes(self) -> Ints:
        return self.predictions.astype(int)

    @cached_property
    def fullest_branches(self) -> Ints:
        """For each node, its heaviest branch, the first on a tie. It takes any value that no branch was made for."""
        fullest, splits = np.zeros(len(self), dtype=int), self.fanout > 0
        shares, firsts = self.sizes[1:] / self.sizes[self.parent[1:]], starts_of(self.fanout)[splits]
        is_heaviest = shares >= np.maximum.reduceat(shares, firsts).repeat(self.fanout[splits]) - TIE
        heaviest = np.flatnonzero(is_heaviest)
        fullest[splits] = heaviest[heaviest.searchsorted(firsts)] - firsts
        return fullest

    @cached_property
    def leaf_of_row(self) -> Ints:
        """The leaf of each of `rows`."""
        leaves = np.flatnonzero(self.fanout == 0)
        leaves = leaves[self.records["start"][leaves].argsort()]
        return leaves.repeat(self.records["stop"][leaves] - self.records["start"][leaves])

    @cached_property
    def gains(self) -> Floats:
        """What each split takes off the whole table's impurity: its gain × its share of the rows."""
        mass = self.sizes * self.impurities
        return np.where(self.fanout > 0, np.maximum(mass - self.of_children(mass), 0), 0.0) / self.root.size

    def down_to_each_depth(self, amounts: Floats | Ints) -> Floats:
        """The leaves' total of some amount, were the tree to stop at depth 0, 1, 2 …"""
        added = np.where(self.fanout > 0, self.of_children(amounts) - amounts, 0)
        return np.append(amounts[0], np.bincount(self.depths, added)[:-1]).cumsum()

    def of_children(self, amounts: Floats | Ints) -> Floats:
        """For each node, the sum of its children's amounts."""
        return np.bincount(self.parent[1:], amounts[1:], minlength=len(self)).astype(float)

    @cached_property
    def leaves_under(self) -> Ints:
        return self.gathered((self.fanout == 0).astype(int))

    def gathered(self, amounts: NDArray[Any]) -> NDArray[Any]:
        """For each node, its own amount plus those of all the nodes under it."""
        totals = amounts.copy()
        for level in self.levels[:0:-1]:
            np.add.at(totals, self.parent[level], totals[level].copy())
        return totals

    @cached_property
    def features_asked(self) -> list[int]:
        return [*np.unique(self.feature[self.fanout > 0]).tolist()]

    @cached_property
    def importances(self) -> Floats:
        """Each feature's total gain."""
        splits = self.fanout > 0
        return np.bincount(self.feature[splits], self.gains[splits], len(self.table.features)).astype(float)

    @property
    def depth(self) -> int:
        return int(self.depths[-1])

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.fanout == 0))

    @property
    def rows_right(self) -> float:
        """The weight of the table's own rows that the tree puts in their class."""
        is_right = self.table.y[self.rows] == self.predictions[self.leaf_of_row]
        right: float = self.table.weights[self.rows[is_right]].sum().item()
        return right

    def at(self, trail: Trail) -> Node:
        """The node at the end of the trail, or as far along it as the tree goes."""
        node = self.root
        for branch in trail:
            if not 0 <= branch < self.fanout[node.index]:
                break
            node = node.child(branch)
        return node

    def keeping(self, splits: Bools) -> Tree:
        """The smaller tree in which only the marked nodes may still split."""
        kept = np.ones(len(self), dtype=bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parent[level]] & splits[self.parent[level]]
        records = self.records[kept]
        is_cut = ~splits[kept] & (records["fanout"] > 0)
        records["role"][is_cut] = Role.UNSPLIT
        records["fanout"][is_cut] = 0
        return Tree(self.table, self.settings, records, self.rows)

    def question(self, index: int) -> Question | None:
        if not self.fanout[index]:
            return None
        if index not in self._questions:
            record, first = self.records[index], self.first_child[index]
            arrivals = self.arrivals[first : first + record["fanout"]]
            column = self.table.features[record["feature"]]
            self._questions[index] = decode(column, record["role"], record["value"], record["blanks"], arrivals)
        return self._questions[index]

    @cached_property
    def _questions(self) -> dict[int, Question]:
        return {}

    def __repr__(self) -> str:
        return f"<Tree for {self.table.target.name!r}: {len(self)} nodes, depth {self.depth}>"


@dataclass(frozen=True)
class Node:
    tree: Tree
    index: int

    @cached_property
    def rows(self) -> Ints:
        """The positions, in the table, of the rows that reach this node."""
        record = self.tree.records[self.index]
        return np.sort(self.tree.rows[record["start"] : record["stop"]]).astype(int)

    @cached_property
    def counts(self) -> Numbers:
        """The weight of each class."""
        return self.tree.table.sums(self.rows)

    @property
    def size(self) -> float:
        size: float = self.tree.sizes[self.index].item()
        return size

    @property
    def impurity(self) -> float:
        return self.tree.settings.impurity.tidy(self.tree.impurities[self.index])

    @property
    def prediction(self) -> str:
        """The heaviest class; on a tie, the one that sorts first."""
        return self.tree.table.classes[int(self.tree.votes[self.index])]

    @property
    def mean(self) -> float:
        """Of a quantity."""
        return float(self.tree.predictions[self.index])

    @property
    def role(self) -> Role:
        return Role(int(self.tree.role[self.index]))

    @property
    def reason(self) -> Role:
        """Why a leaf stopped. No limit is blamed for rows that no question could separate anyway."""
        if self.role in (Role.MAX_DEPTH, Role.MIN_LEAF, Role.UNSPLIT):
            columns = (column.values[self.rows] for column in self.tree.table.features)
            if all(np.array_equal(x[1:], x[:-1], equal_nan=True) for x in columns):
                return Role.INSEPARABLE
        return self.role

    @property
    def depth(self) -> int:
        return int(self.tree.depths[self.index])

    @property
    def parent(self) -> Node | None:
        return Node(self.tree, int(self.tree.parent[self.index])) if self.index else None

    @property
    def branch(self) -> int:
        """Which of its parent's branches leads here."""
        return self.index - int(self.tree.first_child[self.tree.parent[self.index]])

    def child(self, branch: int) -> Node:
        return Node(self.tree, int(self.tree.first_child[self.index]) + branch)

    @property
    def children(self) -> list[Node]:
        return [self.child(branch) for branch in range(self.tree.fanout[self.index])]

    @property
    def fullest_branch(self) -> int:
        return int(self.tree.fullest_branches[self.index])

    @property
    def lineage(self) -> list[Node]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def trail(self) -> Trail:
        return tuple(node.branch for node in self.lineage[1:])

    @property
    def question(self) -> Question | None:
        return self.tree.question(self.index)
