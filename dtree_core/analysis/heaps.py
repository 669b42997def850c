"""The heaps that a question sorts rows into, and what they weigh."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.learn.split import Split
from dtree_core.model.impurity import Impurity

MOST_HEAPS = 6


class Heap(NamedTuple):
    branches: range  # one, except that the last heap takes all those that there is no room for
    counts: Ints
    share: float
    impurity: float  # of several branches, their weighted average
    drawn: list[int]  # those of its rows that are drawn

    @property
    def size(self) -> int:
        return int(self.counts.sum())


def heaps_of(split: Split, impurity: Impurity, drawn: Ints) -> list[Heap]:
    total = len(split.counts)
    firsts = range(min(total, MOST_HEAPS))
    heap_of_row = np.minimum(
        split.question.branches(split.rows.columns[split.question.feature].take(drawn)), firsts[-1]
    )
    heaps = []
    for first in firsts:
        branches = range(first, total if first == firsts[-1] else first + 1)
        counts = split.counts[first : branches.stop]
        share = float(counts.sum() / split.sizes.sum())
        rows = drawn[heap_of_row == first].tolist()
        heaps.append(Heap(branches, counts.sum(axis=0), share, impurity.left_by(counts), rows))
    return heaps


def plain_average(split: Split, impurity: Impurity) -> float:
    """The branches' impurity as if all were of one size. No tree uses this: it is shown as the mistake to avoid."""
    return float(impurity.of_each(split.counts).mean())


def misjudged_by(split: Split, impurity: Impurity) -> float:
    """How far the plain average is from the weighted one."""
    return abs(plain_average(split, impurity) - impurity.left_by(split.counts))


def shows_weighting(splits: Iterable[Split], impurity: Impurity) -> Split | None:
    """The first whose two averages differ by enough to be seen in a picture."""
    fitting = (split for split in splits if len(split.counts) <= MOST_HEAPS)
    return next((split for split in fitting if misjudged_by(split, impurity) >= 0.03), None)


def is_perfect(split: Split) -> bool:
    return bool((np.count_nonzero(split.counts, axis=1) == 1).all())
