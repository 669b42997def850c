"""The gain of every question, for all the nodes of a level at once.

Numbers are scanned in one of two ways, whichever is less work: row by row in sorted order, or value by
value from a tally. Each scan hands back only the questions that reach `bar`, the best gain so far.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dtree_core import criteria
from dtree_core.level import Lanes, Level, starts_of
from dtree_core.model import Column, Floats, Ints

BLOCK = 1 << 16  # cells handled in one go: few enough to stay in the processor's cache
RULED_OUT = -1e9  # added to the gain of a cut that may not be made


class Cuts(NamedTuple):
    """Cuts of numeric lanes, each between the values of rank `below` and `above`."""

    node: Ints
    lane: Ints
    below: Ints
    above: Ints
    yes_size: Ints
    gain: Floats


@dataclass(eq=False)
class Bar:
    """Each node's best gain so far, and how far short of it a question may fall and still be kept."""

    best: Floats
    slack: float

    def raised_to(self, gains: Floats) -> Floats:
        np.maximum(self.best, gains, out=self.best)
        return self.best - self.slack


class NumberScan:
    def __init__(self, lanes: Lanes, level: Level) -> None:
        self.lanes, self.level = lanes, level

    def cuts(self, which: range, bar: Bar) -> Iterator[Cuts]:
        """Scan a run of lanes, in blocks."""
        rows, widths = len(self.level.rows), self.lanes.widths
        narrow = int(widths.searchsorted(1.5 * rows / len(self.level.pair_sizes)))
        if narrow * rows < 2048:  # too little work to be worth a second kind of scan
            narrow = 0
        step = max(1, BLOCK // rows)
        for scan, start, stop in (
            (self._by_value, which.start, min(narrow, which.stop)),
            (self._by_row, max(narrow, which.start), which.stop),
        ):
            for first in range(start, stop, step):
                yield scan(slice(first, min(first + step, stop)), bar)

    def _by_value(self, block: slice, bar: Bar) -> Cuts:
        level, scorer = self.level, self.level.scorer
        first_slot = starts_of(self.lanes.widths[block])
        slots, pairs = int(self.lanes.widths[block].sum()), len(level.pair_sizes)
        keys = self.lanes.ranks[block].take(level.rows, axis=1).astype(np.int32)
        keys += first_slot[:, None].astype(np.int32)
        keys *= pairs
        keys += level.pair
        yes = np.bincount(keys.ravel(), minlength=slots * pairs).reshape(slots, pairs)
        present = np.add.reduceat(yes, level.first_pair, axis=1)
        yes[first_slot[1:]] -= level.pair_sizes  # so that the running count starts afresh in each lane
        yes.cumsum(axis=0, out=yes)

        yes_size = present.copy()
        yes_size[first_slot[1:]] -= level.sizes
        yes_size.cumsum(axis=0, out=yes_size)
        no_size = level.sizes - yes_size
        mass = sum(
            scorer.mass(np.add.reduceat(scorer.term.take(counts), level.first_pair, axis=1), size)
            for counts, size in ((yes, yes_size), (level.pair_sizes - yes, no_size))
        )
        gains = (level.mass - mass) / level.sizes
        gains += RULED_OUT * ((present == 0) | (np.minimum(yes_size, no_size) < level.min_leaf))

        slot, node = np.divmod(np.flatnonzero(gains >= bar.raised_to(gains.max(axis=0))), len(level))
        occupied = np.flatnonzero(present.T > 0)
        next_slot = occupied[occupied.searchsorted(node * slots + slot) + 1] % slots
        lane = first_slot.searchsorted(slot, side="right") - 1
        below, above = slot - first_slot[lane], next_slot - first_slot[lane]
        return Cuts(node, block.start + lane, below, above, yes_size[slot, node], gains[slot, node])

    def _by_row(self, block: slice, bar: Bar) -> Cuts:
        level, walk = self.level, self._walk
        # One integer holds a row's node, rank and class, so that one sort puts all three in order.
        class_bits = (level.counts.shape[1] - 1).bit_length()
        rank_bits = int(self.lanes.widths[block.stop - 1]).bit_length()
        word: type[np.integer[Any]] = np.uint32 if len(level) << (rank_bits + class_bits) <= 1 << 32 else np.int64
        keys = level.node.astype(word) << rank_bits | self.lanes.ranks[block].take(level.rows, axis=1)
        keys <<= class_bits
        keys |= level.y
        keys.sort(axis=1)
        by_class = (keys.astype(np.uint8) & ((1 << class_bits) - 1)).argsort(axis=1, kind="stable")
        by_class += np.arange(0, keys.size, keys.shape[1])[:, None]
        keys >>= class_bits

        gains = np.empty(keys.shape)
        gains[:] = walk.base
        sums = np.empty(keys.shape, dtype=np.int64)
        for steps, restart, weight in walk.sides:
            sums.ravel()[by_class] = steps
            sums[:, walk.starts] += restart
            gains -= sums.cumsum(axis=1, out=sums) * weight
        gains[:, :-1] += RULED_OUT * (keys[:, :-1] == keys[:, 1:])

        to_beat = bar.raised_to(np.maximum.reduceat(gains.max(axis=0), walk.starts))
        lane, at = np.divmod(np.flatnonzero(gains >= to_beat.repeat(level.sizes)), keys.shape[1])
        node, below = np.divmod(keys[lane, at].astype(np.int64), 1 << rank_bits)
        above = keys[lane, at + 1] & ((1 << rank_bits) - 1)
        return Cuts(node, block.start + lane, below, above, walk.yes_size[at], gains[lane, at])

    @cached_property
    def _walk(self) -> "_Walk":
        return _Walk(self.level)


class _Walk:
    """What happens as a node's rows cross, one at a time, from the NO side to the YES side.

    When the j-th row of a class crosses, each side's sum of terms changes by an amount that depends only
    on j. So the steps are worked out once, class by class, and each column only deals them out in its own
    order. They are scaled to integers, whose running sum is exact and several times faster than a float's.
    """

    def __init__(self, level: Level) -> None:
        term, rate, sizes = level.scorer.term, level.scorer.rate, level.sizes
        scale = 2.0**60 / (1 - term.take(sizes))
        pair_class, pair_node = level.counts.T.nonzero()
        pair_sizes = level.counts[pair_node, pair_class]
        first = starts_of(pair_sizes)
        crossed = np.arange(1, len(level.rows) + 1) - first.repeat(pair_sizes)
        yes_terms = (term.take(crossed) * scale[pair_node].repeat(pair_sizes)).astype(np.int64)
        yes_steps = yes_terms.copy()
        yes_steps[1:] -= yes_terms[:-1]
        yes_steps[first] = 0  # term(1) − term(0)
        # The NO side empties by the same steps, backwards.
        no_steps = -yes_steps.take((first + pair_sizes).repeat(pair_sizes) - crossed)
        whole = (term.take(level.counts) * scale[:, None]).astype(np.int64).sum(axis=1)

        self.starts = starts_of(sizes)
        size = sizes.repeat(sizes)
        self.yes_size = np.arange(1, len(size) + 1) - self.starts.repeat(sizes)
        no_size = size - self.yes_size
        yes_rate, no_rate, unit = (rate.take(self.yes_size), rate.take(no_size), (1 / scale / sizes).repeat(sizes))
        self.base = level.mass.repeat(sizes) + term.take(self.yes_size) * yes_rate + term.take(no_size) * no_rate
        self.base /= size
        self.base += RULED_OUT * (np.minimum(self.yes_size, no_size) < level.min_leaf)
        self.sides = (
            (yes_steps, np.concatenate([[0], -whole[:-1]]), yes_rate * unit),
            (no_steps, whole, no_rate * unit),
        )


class Categories(NamedTuple):
    """Questions about one text column."""

    node: Ints
    code: Ints  # of the category that is asked about; unused in a multiway split
    split_information: Floats
    gain: Floats


def scan_text(column: Column, level: Level, multiway: bool, bar: Bar) -> Categories:
    scorer, classes, width = level.scorer, level.counts.shape[1], len(column.categories or ())
    # Only the (node, category, class) triples that occur are counted: a column may have 100,000 categories.
    keys = (level.node * width + column.values.take(level.rows)) * classes + level.y
    if len(level) * width * classes <= 4 * len(keys):
        triples = np.flatnonzero(tally := np.bincount(keys))
        count = tally[triples]
    else:
        triples, count = np.unique(keys, return_counts=True)
    group, of_class = np.divmod(triples, classes)
    first = np.flatnonzero(np.diff(group, prepend=-1))
    node, code = np.divmod(group[first], width)
    first_of_node = np.flatnonzero(np.diff(node, prepend=-1))
    size, whole = np.add.reduceat(count, first), level.sizes[node]
    mass = scorer.mass(np.add.reduceat(scorer.term[count], first), size)
    information = criteria.term(size / whole, "entropy")

    if multiway:
        mass, information = np.add.reduceat(mass, first_of_node), np.add.reduceat(information, first_of_node)
        smallest = np.minimum.reduceat(np.where(size < whole, size, 0), first_of_node)
        node = code = first_of_node = np.arange(len(level))
    else:
        before = level.counts[group // width, of_class]
        change = np.add.reduceat(scorer.term[before - count] - scorer.term[before], first)
        mass += scorer.mass(scorer.term[level.counts].sum(axis=1)[node] + change, whole - size)
        information += criteria.term(1 - size / whole, "entropy")
        smallest = np.minimum(size, whole - size)
    gains = (level.mass[node] - mass) / level.sizes[node] + RULED_OUT * (smallest < level.min_leaf)
    kept = gains >= bar.raised_to(np.maximum.reduceat(gains, first_of_node))[node]
    return Categories(node[kept], code[kept], information[kept], gains[kept])
