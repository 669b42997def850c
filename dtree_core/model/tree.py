"""A tree, kept as one flat array, and `Node`, a view of one place in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO_BRANCH, Question, Trail, Which, branches_taken
from dtree_core.model.records import Records, Role, decode, heaviest_child
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table, Value
from dtree_core.model.weights import tidied


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes come level by level, so siblings are neighbours, and no depth needs recursion."""

    table: Table
    settings: Settings
    records: Records  # one for each node
    rows: Ints  # the table's rows, in such an order that each node's are one stretch
    # Where blanks were shared, a row is in `rows` once for each leaf that has a piece of it, and this is how large each
    # piece is. Its first piece is in the leaf where a case like it would end.
    shares: Floats | None = None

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
    def sets(self) -> dict[int, Ints]:
        """For each node that asks about a set, the codes of its values: those that went down its YES branch."""
        sets = {}
        for index in np.flatnonzero(self.role == Role.ONE_OF).tolist():
            column, yes = self.table.features[self.feature[index]], self.records[self.first_child[index]]
            codes = np.unique(column.values[self.rows[yes["start"] : yes["stop"]]])
            sets[index] = codes[codes != column.blank_code] if self.settings.shares_blanks else codes
        return sets

    @cached_property
    def weights(self) -> Numbers:
        """The weight of each of `rows`."""
        return self.table.weights[self.rows] if self.shares is None else self.table.weights[self.rows] * self.shares

    @cached_property
    def sizes(self) -> Numbers:
        """The weight of each node's rows."""
        weights = self.records["weight"]
        if self.shares is None:
            return weights.astype(self.table.weights.dtype)
        return tidied(weights)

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
    def leaf_of_row(self) -> Ints:
        """The leaf of each of `rows`."""
        leaves = np.flatnonzero(self.fanout == 0)
        leaves = leaves[self.records["start"][leaves].argsort()]
        return leaves.repeat(self.records["stop"][leaves] - self.records["start"][leaves])

    @cached_property
    def own_leaves(self) -> Ints:
        """For each of the table's rows, the leaf that classifies it. A row of weight 0 is left at the root."""
        leaves = np.zeros(len(self.table), dtype=int)
        first = slice(None) if self.shares is None else np.unique(self.rows, return_index=True)[1]
        leaves[self.rows[first]] = self.leaf_of_row[first]
        return leaves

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
        return [*np.flatnonzero(np.bincount(self.feature, self.fanout)).tolist()]

    @cached_property
    def feature_gains(self) -> Floats:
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
        """The weight of the table's own rows for which the tree predicts exactly their class, or their amount."""
        right: float = self.table.weights[self.table.y == self.predictions[self.own_leaves]].sum().item()
        return right

    def at(self, trail: Trail) -> Node:
        """The node at the end of the trail, or as far along it as the tree goes."""
        node = self.root
        for branch in trail:
            if not 0 <= branch < self.fanout[node.index]:
                break
            node = node.child(branch)
        return node

    def keeping(self, splits: Bools, role: Role = Role.UNSPLIT) -> Tree:
        """The smaller tree in which only the marked nodes may still split. Its new leaves have this role."""
        kept = np.ones(len(self), dtype=bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parent[level]] & splits[self.parent[level]]
        records = self.records[kept]
        is_cut = ~splits[kept] & (records["fanout"] > 0)
        records["role"][is_cut] = role
        records["fanout"][is_cut] = 0
        return Tree(self.table, self.settings, records, self.rows, self.shares)

    def question(self, index: int) -> Question | None:
        if not self.fanout[index]:
            return None
        if index not in self._questions:
            record, first = self.records[index], self.first_child[index]
            codes = self.sets.get(index, self.records["arrival"][first : first + record["fanout"]])
            column = self.table.features[record["feature"]]
            self._questions[index] = decode(column, record["role"], record["value"], record["blanks"], codes)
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
        rows = np.sort(self.tree.rows[self._stretch]).astype(int)
        return rows if self.tree.shares is None else rows[np.diff(rows, prepend=-1) > 0]

    @cached_property
    def weights(self) -> Numbers:
        """What each of `rows` weighs here, which is less than in the table if it was shared on the way."""
        weights = self.tree.table.weights[self.rows]
        if self.tree.shares is None:
            return weights
        shares = np.bincount(self.rows.searchsorted(self.tree.rows[self._stretch]), self.tree.shares[self._stretch])
        is_whole = shares > 1 - TIE
        return weights if is_whole.all() else np.where(is_whole, weights, weights * shares)

    @cached_property
    def counts(self) -> Numbers:
        """The rows' sums: for classes, the weight of each."""
        return self.tree.table.sums(self.rows, self.weights)

    @property
    def _stretch(self) -> slice:
        record = self.tree.records[self.index]
        return slice(record["start"], record["stop"])

    @property
    def size(self) -> float:
        size: float = self.tree.sizes[self.index].item()
        return int(size) if self.tree.shares is not None and size % 1 == 0 else size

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
            columns = (column.take(self.rows) for column in self.tree.table.features)
            if not any(map(self._could_be_asked, columns)):
                return Role.INSEPARABLE
        return self.role

    def _could_be_asked(self, column: Column) -> bool:
        x = column.values[~column.blank] if self.tree.settings.shares_blanks else column.values
        return not np.array_equal(x[1:], x[:-1], equal_nan=True)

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
        return heaviest_child(self.tree.records, self.tree.records[self.index], self.tree.first_child[self.index])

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

    def branch_for(self, value: Value) -> int:
        """The branch that was made for this value of the node's feature, or NO_BRANCH."""
        question = self.question
        assert question
        if self.tree.table.columns[question.feature].is_number:
            alone = Column(question.feature, np.array([value], dtype=float))
        else:
            alone = Column(question.feature, np.zeros(1, dtype=int), (None if value is None else str(value),))
        return int(branches_taken(question, alone, self.tree.settings.shares_blanks)[0])

    @property
    def blank_branch(self) -> int:
        """Where a case goes that has no value for the node's feature."""
        branch = self.branch_for(None)
        return self.fullest_branch if branch == NO_BRANCH else branch

    @property
    def unseen(self) -> list[str]:
        """The table's values that have no branch at this multiway question. They take the node's own prediction."""
        if not isinstance(question := self.question, Which):
            return []
        met = {None, *question.categories}
        return [str(value) for value in self.tree.table.columns[question.feature].codes if value not in met]
