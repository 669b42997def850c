"""The rows that a formula is about, and a sum with a term for each."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.explain.figures import read
from dtree_core.explain.steps import Step
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import NO_BRANCH
from dtree_core.model.table import Table
from dtree_core.model.tree import Node
from dtree_core.model.weights import weighted_mean

MOST_TERMS = 8


@dataclass(frozen=True, eq=False)
class Group:
    """Some of a table's rows, and what each weighs here. The working of a quantity needs every one, not just sums."""

    table: Table
    rows: Ints
    weights: Numbers
    lit: Ints | None = None  # the same rows' positions in the whole table, for a page that lights them

    @classmethod
    def of(cls, at: Node | Working) -> "Group":
        if isinstance(at, Node):
            return cls(at.tree.table, at.rows, at.weights, at.rows)
        return cls(at.whole, at.rows, at.table.weights, at.rows)

    @classmethod
    def in_branch(cls, split: Split, branch: int, rows: Ints | None = None) -> "Group":
        """`rows` are the node's. A shared blank is in no branch, since a question is scored without it."""
        return cls._among(split, np.flatnonzero(split.branch_of_row == branch), rows)

    @classmethod
    def with_a_value(cls, split: Split, rows: Ints | None = None) -> "Group":
        """All the rows that a question is scored on."""
        return cls._among(split, np.flatnonzero(split.branch_of_row != NO_BRANCH), rows)

    @classmethod
    def _among(cls, split: Split, own: Ints, rows: Ints | None) -> "Group":
        return cls(split.rows, own, split.rows.weights[own], None if rows is None else rows[own])

    @cached_property
    def counts(self) -> Numbers:
        return self.table.sums(self.rows, self.weights)

    @cached_property
    def size(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @cached_property
    def y(self) -> Floats:
        return self.table.y[self.rows]

    @cached_property
    def mean(self) -> float:
        return weighted_mean(self.y, self.weights)


def joined(sign: str, terms: Iterable[str], total: int, most: int = MOST_TERMS) -> str:
    """The first few of `total` terms, and how many more there are."""
    shown = list(islice(terms, most))
    if total > len(shown):
        shown.append(f"… ({total - len(shown):,} more)")
    return sign.join(shown)


def sum_of(name: str, symbols: str, parts: tuple[Step, ...], total: int, value: float, places: int) -> Step:
    """A sum of `total` terms, of which the first few are these parts."""
    results = [part.result for part in parts]
    by_hand = sum(map(read, results)) if len(parts) == total else None
    return Step(name, symbols, joined(" + ", results, total), value, by_hand, places=places, parts=parts)
