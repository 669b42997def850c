"""The features, sorted once, so that the search can meet any node's values in rising order.

Each feature has a *line* of all the rows in sorted order. A node owns the same stretch, `start:stop`, of every line.
When it splits, each stretch is divided between the branches without disturbing the order within a branch.
"""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.compiled import loop, quickest

NO_LINE = -1


class SortedColumns(NamedTuple):
    line_of: Ints  # each feature's
    rows: Ints  # line × position: the rows by rising value, blanks last. The last line has them in the table's order
    ranks: Ints  # beside each row, a number that is equal only for equal values, and quicker to reach than they are
    branch_of: Ints  # each row's, at the node that is being divided
    spare: Ints  # two lines of room to work in

    @classmethod
    def of(cls, cells: Floats, rows: Ints, needs_line: Bools, roots: int) -> "SortedColumns":
        """With several `roots`, the rows are so many tables of one length, end to end, each sorted on its own."""
        features = np.flatnonzero(needs_line)
        lines, ranks = np.zeros((2, len(features) + 1, len(rows)), dtype=np.uint32)
        lines[-1] = rows
        fill_line = quickest(_fill_line, len(cells) * len(rows))
        for line, feature in enumerate(features):
            values = (cells[feature] if len(rows) == cells.shape[1] else cells[feature, rows]).reshape(roots, -1)
            fill_line(values, values.argsort(), rows, lines[line], ranks[line])
        line_of = np.where(needs_line, needs_line.cumsum() - 1, NO_LINE)
        branch_of = np.empty(cells.shape[1], dtype=np.uint32)
        return cls(line_of, lines, ranks, branch_of, np.empty((2, len(rows)), dtype=np.uint32))

    def of_sample(self, weights: Floats) -> "SortedColumns":
        """A copy to divide, without the rows that weigh nothing."""
        size = np.count_nonzero(weights)
        lines, ranks = np.empty((2, len(self.rows), size), dtype=np.uint32)
        spare = np.empty((2, size), dtype=np.uint32)
        copy = SortedColumns(self.line_of, lines, ranks, np.empty_like(self.branch_of), spare)
        if size == self.rows.shape[1]:
            lines[:], ranks[:] = self.rows, self.ranks
        else:
            quickest(_copy_sample, self.rows.size)(self, weights > 0, copy)
        return copy


@loop
def _copy_sample(whole: SortedColumns, is_in: Bools, sample: SortedColumns) -> None:
    size = sample.rows.shape[1]
    for line in range(len(whole.rows)):
        rows, ranks, at, kept = sample.rows[line], sample.ranks[line], np.uint64(0), np.uint64(0)
        while kept < size:
            rows[kept], ranks[kept] = whole.rows[line, at], whole.ranks[line, at]
            kept += np.uint64(is_in[rows[kept]])
            at += np.uint64(1)


@loop
def _fill_line(values: Floats, order: Ints, rows: Ints, line: Ints, ranks: Ints) -> None:
    at = 0
    for root in range(len(values)):
        first, rank, before = at, 0, -math.inf
        for position in order[root]:
            value = values[root, position]
            rank += int(value != before and not math.isnan(before))
            line[at], ranks[at], before = rows[first + position], rank, value
            at += 1


@loop
def divide(columns: SortedColumns, start: int, stop: int, last_branch: int, has_only_leaves: bool) -> None:
    """Regroup a node's stretches by the `branch_of` each row. Leaves are not searched, so they need only the last."""
    for line in range(len(columns.rows) - 1 if has_only_leaves else 0, len(columns.rows)):
        rows, ranks = columns.rows[line, start:stop], columns.ranks[line, start:stop]
        bit = 1
        while bit <= last_branch:  # many branches are put in order one binary digit at a time
            _send_to_the_back(rows, ranks, columns.branch_of, bit, columns.spare)
            bit *= 2


@loop
def _send_to_the_back(rows: Ints, ranks: Ints, branch_of: Ints, bit: int, spare: Ints) -> None:
    """The rows whose branch has this bit go behind the others."""
    spare_rows, spare_ranks = spare[0], spare[1]
    front = back = np.uint64(0)
    for at in range(len(rows)):
        row, rank = rows[at], ranks[at]
        # Writing to both ends, and moving on in only one, is several times quicker than an `if` that goes either way.
        rows[front], ranks[front] = row, rank
        spare_rows[back], spare_ranks[back] = row, rank
        goes_back = branch_of[row] & bit != 0
        front += np.uint64(not goes_back)
        back += np.uint64(goes_back)
    for at in range(back):
        rows[front + at], ranks[front + at] = spare_rows[at], spare_ranks[at]
