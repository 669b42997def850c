"""The heaps that a question sorts rows into, and what they weigh."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.impurity import Impurity
from dtree_core.model.questions import NO_BRANCH

MOST_HEAPS = 6
SEEN = 0.03  # of a picture's height


class Heap(NamedTuple):
    """Of the rows that a question is scored on: a shared blank is in no heap."""

    branches: range  # one, except that the last heap takes all those that there is no room for
    counts: Numbers
    size: float
    share: float
    impurity: float  # of several branches, their weighted average
    drawn: list[int]  # those of its rows that are drawn


def heaps_of(split: Split, impurity: Impurity, drawn: Ints) -> list[Heap]:
    total = len(split.counts)
    firsts = range(min(total, MOST_HEAPS))
    heap_of_row = np.minimum(split.branch_of_row[drawn], firsts[-1])
    heaps = []
    for first in firsts:
        branches = range(first, total if first == firsts[-1] else first + 1)
        counts, size = split.counts[first : branches.stop], split.sizes[first : branches.stop].sum().item()
        left = impurity.left_by(counts) if size else 0.0
        rows = drawn[heap_of_row == first].tolist()
        heaps.append(Heap(branches, counts.sum(axis=0), size, float(size / split.sizes.sum()), left, rows))
    return heaps


def set_aside(split: Split, drawn: Ints) -> list[int]:
    """The drawn rows whose blank is shared."""
    return [*drawn[split.branch_of_row[drawn] == NO_BRANCH].tolist()]


def size_with_pieces(heap: Heap, split: Split) -> float:
    """Once it has had its share of each blank."""
    return heap.size + heap.share * split.blank_weight


def mean_of(heap: Heap, split: Split) -> float:
    """Of a quantity, in a heap that has rows."""
    return float(np.average(split.means[heap.branches], weights=split.sizes[heap.branches]))


def undrawn_classes(heap: Heap, split: Split) -> list[int]:
    """Those that have rows in the heap, but no dot."""
    if not split.rows.classes:
        return []
    return [*np.setdiff1d(np.flatnonzero(heap.counts), split.rows.y[heap.drawn]).tolist()]


class Drop(NamedTuple):
    """The impurity of the rows that a question is scored on."""

    before: float
    after: float

    @property
    def size(self) -> float:
        return max(self.before - self.after, 0.0)


def drop_of(split: Split, working: Working) -> Drop:
    impurity = working.settings.impurity
    before = impurity.of(split.counts.sum(axis=0)) if split.blank_weight else working.impurity
    return Drop(before, impurity.left_by(split.counts))


def plain_average(split: Split, impurity: Impurity) -> float:
    """The branches' impurity as if all were of one size. No tree uses this: it is shown as the mistake to avoid."""
    return float(impurity.of_each(split.counts).mean())


def misjudged_by(split: Split, impurity: Impurity) -> float:
    """How far the plain average is from the weighted one."""
    return abs(plain_average(split, impurity) - impurity.left_by(split.counts))


def shows_weighting(splits: Iterable[Split], working: Working) -> Split | None:
    """The first whose two averages differ by enough to be seen in a picture."""
    impurity = working.settings.impurity
    least = SEEN * (working.impurity if impurity.is_for_quantity else 1)
    fitting = (split for split in splits if len(split.counts) <= MOST_HEAPS)
    return next((split for split in fitting if misjudged_by(split, impurity) >= least), None)


def is_perfect(split: Split, working: Working) -> bool:
    return not split.blank_weight and not working.settings.impurity.left_by(split.counts)
