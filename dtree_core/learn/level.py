"""What the search works on: the rows of one level of the tree, and each numeric column in sorted order."""

import math

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Floats, Ints
from dtree_core.model.criteria import Scorer
from dtree_core.model.questions import NO, NO_BRANCH, YES
from dtree_core.model.table import Table


class Level:
    """The nodes that are searched together."""

    def __init__(self, rows: Ints, node: Ints, y: Ints, counts: Ints, scorer: Scorer, min_leaf: int) -> None:
        self.rows, self.node, self.y = rows, node, y  # each row's place in the table, its node and its class
        self.counts, self.scorer, self.min_leaf = counts, scorer, min_leaf
        self.sizes: Ints = counts.sum(axis=1)
        self.mass = scorer.mass(scorer.term.take(counts).sum(axis=1), self.sizes)

    def __len__(self) -> int:
        return len(self.counts)


class Lanes:
    """The numeric columns, each sorted once, and laid end to end in `values` with the narrowest first.

    Each column is a *lane*, and each of its different values has a *slot*. A column with blanks has two
    lanes: one puts the blanks first, so that they go to YES, and one puts them last.
    """

    def __init__(self, table: Table) -> None:
        lanes = []
        for feature, column in enumerate(table.features):
            if column.is_number:
                values, ranks = _rank(column.values)
                if not math.isnan(values[-1]):
                    lanes.append((feature, NO_BRANCH, values, ranks))
                else:
                    blanks_first = np.where(ranks == len(values) - 1, 0, ranks + 1)
                    lanes += [(feature, YES, np.roll(values, 1), blanks_first), (feature, NO, values, ranks)]
        lanes.sort(key=lambda lane: len(lane[2]))
        features, blanks, values_by_lane, ranks_by_lane = zip(*lanes, strict=True) if lanes else [()] * 4
        self.feature: Ints = np.array(features, dtype=int)
        self.blanks: Ints = np.array(blanks, dtype=int)
        self.widths = [len(values) for values in values_by_lane]
        self.edges: Ints = np.cumsum([0, *self.widths])  # each lane's first slot, and then the end
        self.values: Floats = np.concatenate([*values_by_lane, []])
        self.slots: Ints = np.array(ranks_by_lane, np.min_scalar_type(self.edges[-1])).reshape(len(lanes), len(table))
        self.slots += self.edges[:-1, None].astype(self.slots.dtype)  # lane × row


def _rank(numbers: Floats) -> tuple[Floats, Ints]:
    """The different values in order, with NaN last, and each number's position among them.

    Unused values may be listed too, but there are as many values as numbers only if no number repeats.
    """
    if float(numbers[0]).is_integer() and numbers.max() < (low := numbers.min()) + min(64, len(numbers) - 1):
        whole = (numbers - low).astype(np.uint8)
        if (whole + low == numbers).all():
            return low + np.arange(whole.max() + 1), whole  # scores and counts are their own ranks
    if len(numbers) > 4096 and len(pd.unique(numbers[:: len(numbers) // 1024])) < 800:
        codes, seen = pd.factorize(numbers, use_na_sentinel=False)  # with many repeats, hashing beats sorting
        values, ranks = np.unique(seen, return_inverse=True)
        return values, ranks.astype(np.min_scalar_type(len(values))).take(codes)
    order = numbers.argsort()
    ordered, is_new = numbers.take(order), np.ones(len(numbers), dtype=bool)
    is_new[1:] = (ordered[1:] != ordered[:-1]) & ~np.isnan(ordered[:-1])
    ranks = np.empty(len(numbers), dtype=np.int32)
    ranks[order] = is_new.cumsum() - 1
    return ordered[is_new], ranks
