"""Which single edits would change a tree's root."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from dtree_core.common import compiled
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.records import is_split
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

MOST_CELLS_SEARCHED = 12_000_000  # rows × label changes × features
MOST_LEFT_OUT = 500  # rows, each of which costs a new root


@dataclass(frozen=True)
class Flip:
    row: int
    to_class: int | None  # None if the row is left out
    new_root: str  # a feature


def fragility(tree: Tree) -> list[Flip] | None:
    """The single edits that would put another feature at the root. None if there are too many to try.

    A class can be changed in only a few ways, so each is tried. An amount could become anything: its row is left out.
    """
    return _relabelled(tree) if tree.table.classes else _left_out(tree)


def _relabelled(tree: Tree) -> list[Flip] | None:
    table = tree.table
    cells = len(table) ** 2 * (len(table.classes) - 1) * max(len(table.features), 4)
    if cells > MOST_CELLS_SEARCHED:
        return None
    root, pick = tree.feature[0] if tree.depth else None, _pick(tree)
    search, flips = Search.of(table, tree.settings, table.counted_rows), []
    level, y = search.root(), search.ledger.of_class
    with compiled.job(cells):
        for row, to_class in product(table.counted_rows.tolist(), range(len(table.classes))):
            if to_class != table.y[row]:
                y[row] = to_class
                search.choose(level)
                is_new = is_split(level[0]) and level[0]["feature"] != root
                if is_new and not (pick and _still_ties(pick, tree, table.with_y(y.astype(int)))):
                    flips.append(Flip(row, to_class, table.features[level[0]["feature"]].name))
                y[row] = table.y[row]
    return flips


def _left_out(tree: Tree) -> list[Flip] | None:
    table, rows = tree.table, tree.table.counted_rows
    cells = len(rows) ** 2 * max(len(table.features), 4)
    if len(rows) > MOST_LEFT_OUT or cells > MOST_CELLS_SEARCHED:
        return None
    if not (question := tree.root.question):
        return []
    pick, stump, flips = _pick(tree), replace(tree.settings, max_depth=1), []
    with compiled.job(cells):
        for row in rows.tolist():
            rest = table.weighted(np.where(np.arange(len(table)) == row, 0, table.weights))
            asked = grow_tree(rest, stump).root.question
            if asked and asked.feature != question.feature and not (pick and _still_ties(pick, tree, rest)):
                flips.append(Flip(row, None, asked.feature))
    return flips


def _pick(tree: Tree) -> Question | None:
    """The root's question, if the learner took it from a tie."""
    winner = Working.of(tree.root).winner
    return tree.root.question if winner and tree.root.question != winner.question else None


def _still_ties(pick: Question, tree: Tree, changed: Table) -> bool:
    """A question that the learner took from a tie stays at the root for as long as it ties."""
    return pick in [split.question for split in Working(changed, changed.counted_rows, tree.settings).tied]
