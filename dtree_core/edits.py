"""What an edit did to a tree, and which single edits would change its root."""

from dataclasses import dataclass

import numpy as np

from dtree_core import words
from dtree_core.level import Level
from dtree_core.model import TIE, Settings, Table
from dtree_core.search import Search
from dtree_core.tree import Tree
from dtree_core.words import IMPURITY_NAME, capital, count, fixed

MOST_CELLS = 12_000_000  # searched by `fragility`: rows × label changes × features


def what_changed(before: Tree, after: Tree) -> str:
    name = capital(IMPURITY_NAME[after.settings.criterion])
    old, new = fixed(before.root.impurity), fixed(after.root.impurity)
    said = [f"{name} stays {new}." if old == new else f"{name} {old} → {new}."]
    was, now = before.root.question, after.root.question
    old, new = words.asks(was, before.table) if was else "", words.asks(now, after.table) if now else ""
    if was and now and old != new:
        said.append(
            f"The root moved from {old} to {words.cut(now, after.table) if was.feature == now.feature else new}."
        )
    elif old != new:
        said.append(f"The root now asks {new}." if new else "The root is now a leaf.")
    elif new:
        said.append(f"The root is still {new}.")
    if before.leaf_count != after.leaf_count:
        said.append(f"The tree went from {count(before.leaf_count, 'leaf', 'leaves')} to {after.leaf_count:,}.")
    return " ".join(said)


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
