"""Which single edits would change a tree's root."""

from dataclasses import dataclass

import numpy as np

from dtree_core.learn.level import Level
from dtree_core.learn.search import Search
from dtree_core.model.criteria import TIE
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table

MOST_CELLS = 12_000_000  # searched by `fragility`: rows × label changes × features


@dataclass(frozen=True)
class Flip:
    row: int
    to_class: int
    new_root: str  # a feature


def fragility(table: Table, settings: Settings) -> list[Flip] | None:
    """The single label changes that would put another feature at the root. None if there are too many to try.

    Each changed table is searched as one node of a level, so that all are searched together.
    """
    rows, classes = len(table), len(table.classes)
    if rows * rows * (classes - 1) * max(len(table.features), 4) > MOST_CELLS:
        return None
    row, to_class = np.nonzero(table.y[:, None] != np.arange(classes))
    y = np.tile(table.y.astype(np.uint8), (len(row) + 1, 1))  # the last copy stays as it is
    y[np.arange(len(row)), row] = to_class
    node = np.arange(len(y)).repeat(rows)
    counts = np.bincount(node * classes + y.ravel(), minlength=len(y) * classes).reshape(-1, classes)
    search = Search(table, settings)
    winners = search.winners(
        Level(np.tile(np.arange(rows), len(y)), node, y.ravel(), counts, search.scorer, settings.min_leaf)
    )
    is_asked = (np.count_nonzero(counts, axis=1) > 1)[winners.node] & (winners.gain >= settings.min_gain - TIE)
    root = np.full(len(y), -1)
    root[winners.node[is_asked]] = winners.feature[is_asked]
    moved = np.flatnonzero((root != root[-1]) & (root >= 0))
    return [Flip(int(row[at]), int(to_class[at]), table.features[root[at]].name) for at in moved]
