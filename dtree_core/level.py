"""What the search works on: the rows of one level of the tree, and each numeric column as ranks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_core.criteria import Scorer
from dtree_core.model import NO, NO_BRANCH, YES, Floats, Ints, Table


def starts_of(lengths: Ints) -> Ints:
    """Where each run begins, when runs of these lengths are laid end to end."""
    return np.asarray(lengths.cumsum() - lengths)


@dataclass(eq=False)
class Level:
    """The nodes that are searched together. A *pair* is a node and one of the classes in it."""

    rows: Ints  # positions in the table
    node: Ints  # each row's node
    y: Ints  # each row's class
    counts: Ints  # node × class
    scorer: Scorer
    min_leaf: int

    def __post_init__(self) -> None:
        self.sizes: Ints = self.counts.sum(axis=1)
        self.mass = self.scorer.mass(self.scorer.term.take(self.counts).sum(axis=1), self.sizes)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def pair_sizes(self) -> Ints:
        return np.asarray(self.counts[self.counts > 0])

    @cached_property
    def first_pair(self) -> Ints:
        return starts_of((self.counts > 0).sum(axis=1))

    @cached_property
    def pair(self) -> Ints:
        """Each row's pair."""
        numbering: Ints = (self.counts > 0).cumsum(dtype=np.int32) - 1
        return np.asarray(numbering.take(self.node * self.counts.shape[1] + self.y))


class Lanes:
    """The numeric columns, each sorted once. A *lane* holds every row's rank in one column.

    A column with blanks has two lanes: one ranks the blanks first, so that they go to YES, and one last.
    Each different value of a lane has a *slot* in `values`.
    """

    def __init__(self, table: Table) -> None:
        lanes = []
        for feature, column in enumerate(table.features):
            if column.is_number:
                values, ranks = _rank(column.values)
                if np.isnan(values[-1]):
                    blanks_first = np.where(ranks == len(values) - 1, 0, ranks + 1)
                    lanes += [(feature, YES, np.roll(values, 1), blanks_first), (feature, NO, values, ranks)]
                else:
                    lanes.append((feature, NO_BRANCH, values, ranks))
        lanes.sort(key=lambda lane: len(lane[2]))
        features, blanks, values_by_lane, ranks_by_lane = zip(*lanes, strict=True) if lanes else [()] * 4
        self.feature: Ints = np.array(features, dtype=int)
        self.blanks: Ints = np.array(blanks, dtype=int)
        self.widths: Ints = np.array([len(values) for values in values_by_lane], dtype=int)  # rising
        self.first_slot = starts_of(self.widths)
        self.values: Floats = np.concatenate([*values_by_lane, []])
        self.ranks: Ints = np.array(ranks_by_lane)


def _rank(numbers: Floats) -> tuple[Floats, Ints]:
    """The different values in order, with NaN last, and each number's position among them."""
    low = numbers.min()
    if numbers.max() < low + 255 and ((whole := (numbers - low).astype(np.uint8)) + low == numbers).all():
        return low + np.arange(int(whole.max()) + 1), whole  # scores and counts are their own ranks
    if len(numbers) > 4096 and len(pd.unique(numbers[:: len(numbers) // 1024])) < 800:
        codes, seen = pd.factorize(numbers, use_na_sentinel=False)  # with many repeats, hashing beats sorting
        values, ranks = np.unique(seen, return_inverse=True)
        return values, ranks.astype(np.min_scalar_type(len(values))).take(codes)
    values, ranks = np.unique(numbers, return_inverse=True)
    return values, ranks.astype(np.min_scalar_type(len(values)))
