"""A feature with few values needs no sorting: a node's rows are tallied by value, and cross a cut together."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints, starts_of
from dtree_core.common.compiled import loop, quickest
from dtree_core.learn.sums import Ledger, add

MOST_VALUES = 64
LEAST_ROWS_EACH = 8  # with fewer rows than this to a value, a tally saves nothing
PIGEONHOLES = 256


class Tally(NamedTuple):
    """Each value of each tallied feature has a *slot*."""

    slots: Ints  # row × tallied feature
    column_of: Ints  # each tallied feature's, among the slots
    values: Floats  # each slot's
    in_order: Ints  # the slots, by feature and then by rising value
    firsts: Ints  # where each feature's begin, and then the end
    sums: Floats  # sum × slot: what the node's rows with that value add up to
    weights: Floats  # and what they weigh
    present: Ints  # room for one feature's slots
    wanted: Ints  # and for the columns that are being tallied

    @classmethod
    def of(cls, cells: Floats, rows: Ints) -> "Tally":
        """As yet with no room to work in."""
        slots = np.empty(cells.shape[::-1], dtype=np.uint16)
        values, firsts = np.empty(len(cells) * MOST_VALUES), np.zeros(len(cells) + 1, dtype=int)
        most, pigeonholes = min(MOST_VALUES, len(rows) // LEAST_ROWS_EACH), np.empty(PIGEONHOLES, dtype=int)
        tallied = quickest(_give_slots, len(cells) * len(rows))(cells, rows, most, pigeonholes, slots, values, firsts)

        values, sizes = values[: firsts[-1]], firsts[1:] - firsts[:-1]
        in_order = np.lexsort((values, np.arange(len(cells)).repeat(sizes)))
        values[values == math.inf] = math.nan
        slots, column_of = slots[:, :tallied].copy(), starts_of(np.minimum(sizes, 1))
        return cls(slots, column_of, values, in_order, firsts, values[:0], values[:0], firsts[:0], firsts[:0])

    def with_room(self, width: int) -> "Tally":
        """For one search, whose nodes have up to `width` sums."""
        return self._replace(
            sums=np.empty((width, len(self.values))),
            weights=np.empty(len(self.values)),
            present=np.empty(MOST_VALUES, dtype=np.uint32),
            wanted=np.empty(len(self.column_of), dtype=np.uint32),
        )

    @property
    def is_tallied(self) -> Bools:
        return self.firsts[1:] > self.firsts[:-1]


@loop
def fill(tally: Tally, ledger: Ledger, rows: Ints, width: int, features: Ints) -> None:
    """Tally a node's rows, which have `width` sums, by those of these features that are tallied."""
    wanted = 0
    for feature in features:
        first, stop = tally.firsts[feature], tally.firsts[feature + 1]
        tally.weights[first:stop] = 0.0
        for line in range(width if first < stop else 0):
            tally.sums[line][first:stop] = 0.0
        tally.wanted[wanted] = tally.column_of[feature]
        wanted += int(first < stop)
    if not wanted:
        return
    for row in rows:
        for column in tally.wanted[:wanted]:
            slot = tally.slots[row, column]
            tally.weights[slot] += add(ledger, row, tally.sums[:, slot], 1.0)


@loop
def list_present(tally: Tally, feature: int) -> int:
    """Put in `present` the feature's slots that some row of the node has, and return how many there are."""
    count = 0
    for slot in tally.in_order[tally.firsts[feature] : tally.firsts[feature + 1]]:
        tally.present[count] = slot
        count += int(tally.weights[slot] > 0)
    return count


@loop
def _give_slots(
    cells: Floats, rows: Ints, most: int, pigeonholes: Ints, slots: Ints, values: Floats, firsts: Ints
) -> int:
    """Fill in the last three for each feature that has at `most` so many values, and return how many have."""
    tallied = 0
    for feature in range(len(cells)):
        x, first = cells[feature], firsts[feature]
        pigeonholes[:], firsts[feature + 1] = -1, first
        count = 0
        for row in rows:
            value = math.inf if math.isnan(x[row]) else x[row]  # so that blanks are equal, and come last
            hole = _pigeonhole(value, pigeonholes, values)
            if pigeonholes[hole] < 0:
                if count == most:
                    break
                pigeonholes[hole], values[first + count] = first + count, value
                count += 1
            slots[row, tallied] = pigeonholes[hole]
        else:
            firsts[feature + 1] += count
            tallied += 1
    return tallied


@loop
def _pigeonhole(value: float, pigeonholes: Ints, values: Floats) -> int:
    """Where the value's slot is kept, or is to be. This is a dict in all but name: compiled loops cannot make one."""
    hole = int(min(max(value, -1e12), 1e12) * 1237.7) % PIGEONHOLES
    while pigeonholes[hole] >= 0 and values[pigeonholes[hole]] != value:
        hole = (hole + 1) % PIGEONHOLES
    return hole
