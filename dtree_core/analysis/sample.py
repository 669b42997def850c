"""The rows that are drawn as dots. Figures always come from all the rows."""

from weakref import WeakKeyDictionary

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.model.table import Table

MOST_DRAWN = 40

_samples: WeakKeyDictionary[Table, Ints] = WeakKeyDictionary()  # every sum on a page asks, and sorting is slow


def drawn_rows(table: Table) -> Ints:
    """All of a small table's rows. Of a large one, an even spread in which each class, or range, keeps its share."""
    if table not in _samples:
        _samples[table] = _sample(table)
    return _samples[table]


def _sample(table: Table) -> Ints:
    rows = table.counted_rows
    if len(rows) <= MOST_DRAWN:
        return rows
    in_order = rows[table.y[rows].argsort(kind="stable")]
    middles = (np.arange(MOST_DRAWN) + 0.5) * len(rows) / MOST_DRAWN
    return np.sort(in_order[middles.astype(int)])
