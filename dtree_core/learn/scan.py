"""The gain of every question, for all the nodes of a level at once.

Numbers are scanned in one of two ways, whichever is less work: row by row in sorted order, or value by
value from a tally. Each scan hands back only the questions that reach `bar`, the best gain so far.
"""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints, starts_of
from dtree_core.common.lazy import cached_property
from dtree_core.learn.level import Lanes, Level
from dtree_core.model import criteria
from dtree_core.model.questions import NO, YES
from dtree_core.model.table import Column

BLOCK = 1 << 15  # cells handled in one go: few enough to stay in the processor's cache
RULED_OUT = -1e9  # added to the gain of a cut that may not be made


class Cuts(NamedTuple):
    """Cuts of numeric lanes, each between the values in the slots `below` and `above`."""

    node: Ints
    below: Ints
    above: Ints
    yes_size: Ints
    gain: Floats


@dataclass(eq=False)
class Bar:
    """What a question must gain to be kept: the best so far at its node, less some slack."""

    slack: float
    best: Floats | None  # None where each lane is measured only against itself

    def raised_to(self, gains: Floats) -> Floats:
        return np.maximum(gains, 0.0 if self.best is None else self.best, out=self.best) - self.slack


class NumberScan:
    def __init__(self, lanes: Lanes, level: Level) -> None:
        self.lanes, self.level = lanes, level

    def cuts(self, which: range, bar: Bar) -> Iterator[Cuts]:
        """Scan a run of lanes, in blocks."""
        level, widths = self.level, self.lanes.widths
        narrow = self._narrow(which)
        if narrow > which.start:
            step = 1 + BLOCK // max(len(level.rows) // 2, level.counts.size * widths[narrow - 1])
            for first in range(which.start, narrow, step):
                yield self._by_value(first, min(first + step, narrow), bar)
        step = 1 + BLOCK // len(level.rows)
        for first in range(narrow, which.stop, step):
            yield self._by_row(first, min(first + step, which.stop), bar)

    def _narrow(self, which: range) -> int:
        """The lanes before this one are quicker by value. The costs were measured, and are in nanoseconds."""
        level, edges = self.level, self.lanes.edges
        per_slot, per_lane, per_scan = len(level) * (7 * level.counts.shape[1] + 12), 15 * len(level.rows), 70_000

        def cost(narrow: int) -> int:
            slots, lanes = int(edges[narrow] - edges[which.start]), which.stop - narrow
            return int(slots * per_slot + lanes * per_lane + per_scan * (bool(slots) + 2 * bool(lanes)))

        even = bisect(self.lanes.widths, per_lane / per_slot, which.start, which.stop)
        return min(which.start, even, which.stop, key=cost)

    def _by_value(self, first: int, stop: int, bar: Bar) -> Cuts:
        level, scorer, counts = self.level, self.level.scorer, self.level.counts.T[:, :, None]
        start, slots = self.lanes.edges[first], self.lanes.edges[stop] - self.lanes.edges[first]
        keys = self.lanes.slots[first:stop].take(level.rows, axis=1) + (self._pair * slots - start)
        tally = np.bincount(keys.ravel(), minlength=counts.size * slots).reshape(-1, len(level), slots)
        is_empty = ~tally.any(axis=0)
        tally[:, :, self.lanes.edges[first + 1 : stop] - start] -= counts  # so that each lane counts afresh

        sides = np.empty((2, *tally.shape), dtype=int)  # side × class × node × slot
        np.subtract(counts, tally.cumsum(axis=2, out=sides[YES]), out=sides[NO])
        sizes = sides.sum(axis=1)
        mass = scorer.mass(scorer.term.take(sides).sum(axis=1), sizes)
        gains = (level.mass[:, None] - mass[YES] - mass[NO]) / level.sizes[:, None]
        gains += RULED_OUT * (is_empty | (np.minimum(*sizes) < level.min_leaf))

        if bar.best is None:
            lane_bests = np.maximum.reduceat(gains, self.lanes.edges[first:stop] - start, axis=1)
            to_reach = bar.raised_to(lane_bests).repeat(self.lanes.widths[first:stop], axis=1)
        else:
            to_reach = bar.raised_to(gains.max(axis=1))[:, None]
        at = (gains >= to_reach).ravel().nonzero()[0]
        occupied = (~is_empty).ravel().nonzero()[0]
        node, below = np.divmod(at, slots)
        below += start
        above = below + occupied.take(occupied.searchsorted(at, side="right")) - at
        return Cuts(node, below, above, sizes.take(at), gains.take(at))

    def _by_row(self, first: int, stop: int, bar: Bar) -> Cuts:
        level, walk, edges = self.level, self._walk, self.lanes.edges[first:stop]
        # One integer holds a row's node, rank and class, so that one sort puts all three in order.
        class_bits, rank_bits = (level.counts.shape[1] - 1).bit_length(), self.lanes.widths[stop - 1].bit_length()
        word: type[np.integer[Any]] = np.uint32 if len(level) << (rank_bits + class_bits) <= 1 << 32 else np.int64
        keys = self.lanes.slots[first:stop].take(level.rows, axis=1).astype(word, copy=False)
        keys -= edges[:, None].astype(word)
        keys <<= class_bits
        keys |= level.node.astype(word) << (rank_bits + class_bits) | level.y
        keys.sort(axis=1)
        by_class = (keys.astype(np.uint8) & ((1 << class_bits) - 1)).argsort(axis=1, kind="stable")
        keys >>= class_bits

        sums = np.empty((2, *keys.shape), dtype=np.int64)  # side × lane × row
        for yes, no, order in zip(*sums, by_class, strict=True):
            yes[order], no[order] = walk.steps
        sums[:, :, walk.starts] += walk.restarts
        sums.cumsum(axis=2, out=sums)
        gains = sums[YES] * walk.weights[YES]
        gains += sums[NO] * walk.weights[NO]
        gains += walk.base
        if self.lanes.widths[first] < self.lanes.slots.shape[1]:  # no cut may part equal values
            gains[:, :-1] += RULED_OUT * (keys[:, :-1] == keys[:, 1:])

        bests = np.maximum.reduceat(gains if bar.best is None else gains.max(axis=0), walk.starts, axis=-1)
        to_reach = bar.raised_to(bests).repeat(level.sizes, axis=-1)
        at = (gains >= to_reach).ravel().nonzero()[0]
        lane, row = at // keys.shape[1], at % keys.shape[1]
        below, above = (edges.take(lane) + (keys.take(where) & ((1 << rank_bits) - 1)) for where in (at, at + 1))
        return Cuts(walk.node[row], below, above, walk.yes_size[row], gains.take(at))

    @cached_property
    def _pair(self) -> Ints:
        """Each row's class and node, as one number."""
        return self.level.node + self.level.y * np.int64(len(self.level))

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
        self.steps = yes_steps, -yes_steps.take((first + pair_sizes).repeat(pair_sizes) - crossed)
        whole = (term.take(level.counts) * scale[:, None]).astype(np.int64).sum(axis=1)
        self.restarts = np.zeros((2, 1, len(level)), dtype=np.int64)  # at a node's first row, all are on the NO side
        self.restarts[YES, 0, 1:], self.restarts[NO, 0] = -whole[:-1], whole

        # After each row, the gain is base + weights × the two sums.
        self.starts, self.node = starts_of(sizes), np.arange(len(level)).repeat(sizes)
        size = sizes.take(self.node)
        self.yes_size = np.arange(1, len(size) + 1) - self.starts.take(self.node)
        sides = np.array([self.yes_size, size - self.yes_size])
        rates = rate.take(sides) / size
        self.base = (level.mass / sizes).take(self.node) + np.add(*(term.take(sides) * rates))
        self.base[np.minimum(*sides) < level.min_leaf] = RULED_OUT
        self.weights = rates * (-1 / scale).take(self.node)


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
