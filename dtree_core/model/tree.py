"""A tree, kept as flat arrays, and `Node`, a view of one place in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.model import criteria
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, Question, Trail, Which
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table


class Role(IntEnum):
    """What a node does: the kind of question it asks or, for a leaf, why it asks none."""

    AT_MOST = 0
    EQUALS = 1
    WHICH = 2
    PURE = 3
    INSEPARABLE = 4
    MAX_DEPTH = 5
    MIN_LEAF = 6
    MIN_GAIN = 7
    UNSPLIT = 8  # pruned, or left as it is by the learner


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Each array has one entry for each node. Nodes come level by level, so siblings are neighbours."""

    table: Table
    settings: Settings
    counts: Ints  # node × class
    role: Ints
    fanout: Ints  # how many children; 0 for a leaf
    feature: Ints  # the column asked about
    value: Floats  # the threshold, or the category's code; NaN when a number is asked "is it blank?"
    blanks: Ints  # the branch that blank numbers take
    arrival: Ints  # for a child of a multiway split, the code of the category that leads to it

    def __len__(self) -> int:
        return len(self.role)

    def __iter__(self) -> Iterator[Node]:
        return (Node(self, index) for index in range(len(self)))

    def node(self, index: SupportsInt) -> Node:
        return Node(self, int(index))

    @property
    def root(self) -> Node:
        return Node(self, 0)

    @cached_property
    def first_child(self) -> Ints:
        return 1 + np.cumsum(self.fanout) - self.fanout

    @cached_property
    def parent(self) -> Ints:
        return np.append(-1, np.repeat(np.arange(len(self)), self.fanout))

    @cached_property
    def levels(self) -> list[slice]:
        levels = [slice(0, 1)]
        while (start := levels[-1].stop) < len(self):
            levels.append(slice(start, start + int(self.fanout[levels[-1]].sum())))
        return levels

    @cached_property
    def depths(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), [level.stop - level.start for level in self.levels])

    @cached_property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def impurities(self) -> Floats:
        return criteria.impurity(self.counts, self.settings.criterion)

    @cached_property
    def gains(self) -> Floats:
        """What each split takes off the whole table's impurity: its gain × its share of the rows."""
        mass = self.sizes * self.impurities
        return np.where(self.fanout > 0, np.maximum(mass - self.of_children(mass), 0), 0.0) / len(self.table)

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
    def importances(self) -> Floats:
        """Each feature's total gain."""
        splits = self.fanout > 0
        return np.bincount(self.feature[splits], self.gains[splits], len(self.table.features)).astype(float)

    @cached_property
    def votes(self) -> Ints:
        """Each node's commonest class; on a tie, the one that sorts first."""
        return np.asarray(self.counts.argmax(axis=1))

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.fanout == 0))

    @property
    def rows_right(self) -> int:
        """How many of the table's own rows the tree puts in their class."""
        return int(self.counts[self.fanout == 0].max(axis=1).sum())

    def at(self, trail: Trail) -> Node:
        """The node at the end of the trail, or as far along it as the tree goes."""
        node = self.root
        for branch in trail:
            if not 0 <= branch < self.fanout[node.index]:
                break
            node = node.child(branch)
        return node

    def splitting(self, leaf: Node, question: Question, branch_counts: Ints) -> Tree:
        """The larger tree in which this leaf asks this question."""
        role, feature, value, blanks = encode(question, self.table)
        codes = self.table.features[feature].codes
        arrival = [codes[c] for c in question.categories] if isinstance(question, Which) else [0, 0]
        is_pure = np.count_nonzero(branch_counts, axis=1) == 1
        own = {"role": role, "fanout": len(arrival), "feature": feature, "value": value, "blanks": blanks}
        children: dict[str, Any] = {
            "counts": branch_counts,
            "role": np.where(is_pure, Role.PURE, Role.UNSPLIT),
            "arrival": arrival,
        }
        at = [int(self.first_child[leaf.index])] * len(arrival)
        arrays = {name: np.insert(getattr(self, name), at, children.get(name, 0), axis=0) for name in ARRAYS}
        for name, entry in own.items():
            arrays[name][leaf.index] = entry
        return Tree(self.table, self.settings, **arrays)

    def keeping(self, splits: Bools) -> Tree:
        """The smaller tree in which only the marked nodes may still split."""
        kept = np.ones(len(self), dtype=bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parent[level]] & splits[self.parent[level]]
        cut = ~splits & (self.fanout > 0)
        pruned = replace(self, role=np.where(cut, Role.UNSPLIT, self.role), fanout=np.where(cut, 0, self.fanout))
        return Tree(self.table, self.settings, **{name: getattr(pruned, name)[kept] for name in ARRAYS})

    def __repr__(self) -> str:
        return f"<Tree for {self.table.target!r}: {len(self)} nodes, depth {self.depth}>"


ARRAYS = ("counts", "role", "fanout", "feature", "value", "blanks", "arrival")


def encode(question: Question, table: Table) -> tuple[Role, int, float, int]:
    """A question as a tree's arrays hold it: role, feature, value and blanks."""
    feature = list(table.columns).index(question.feature)
    if isinstance(question, AtMost):
        return Role.AT_MOST, feature, question.threshold, question.blanks
    if isinstance(question, Equals):
        return Role.EQUALS, feature, table.features[feature].codes.get(question.category, np.nan), NO_BRANCH
    return Role.WHICH, feature, 0.0, NO_BRANCH


def decode(column: Column, role: int, value: float, blanks: int, arrivals: Iterable[int]) -> Question:
    if role == Role.AT_MOST:
        return AtMost(column.name, float(value), int(blanks))
    if column.categories is None:
        return Equals(column.name, None)
    if role == Role.EQUALS:
        return Equals(column.name, column.categories[int(value)])
    return Which(column.name, tuple(column.categories[code] for code in arrivals))


@dataclass(frozen=True)
class Node:
    tree: Tree
    index: int

    @property
    def counts(self) -> Ints:
        return np.asarray(self.tree.counts[self.index], dtype=int)  # stored narrower, to save memory

    @property
    def size(self) -> int:
        return int(self.tree.sizes[self.index])

    @property
    def impurity(self) -> float:
        return float(self.tree.impurities[self.index])

    @property
    def prediction(self) -> str:
        return self.tree.table.classes[int(self.tree.votes[self.index])]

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
        """The branch that takes any value that no branch was made for."""
        first = self.tree.first_child[self.index]
        return int(self.tree.sizes[first : first + self.tree.fanout[self.index]].argmax())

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
        tree, index = self.tree, self.index
        if not tree.fanout[index]:
            return None
        column, first = tree.table.features[tree.feature[index]], tree.first_child[index]
        arrivals = tree.arrival[first : first + tree.fanout[index]]
        return decode(column, tree.role[index], tree.value[index], tree.blanks[index], arrivals)

    @cached_property
    def rows(self) -> Ints:
        """The positions, in the table, of the rows that reach this node."""
        table = self.tree.table
        rows = np.arange(len(table))
        for node, branch in zip(self.lineage, self.trail, strict=False):
            question = node.question
            assert question
            rows = rows[question.branches(table.columns[question.feature].take(rows)) == branch]
        return rows
