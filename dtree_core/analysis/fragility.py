"""Which single edits would change a tree's root."""

from dataclasses import dataclass
from itertools import product

from dtree_core.common import compiled
from dtree_core.common.arrays import Ints
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.records import is_split
from dtree_core.model.tree import Tree

MOST_CELLS_SEARCHED = 12_000_000  # rows × label changes × features


@dataclass(frozen=True)
class Flip:
    row: int
    to_class: int
    new_root: str  # a feature


def fragility(tree: Tree) -> list[Flip] | None:
    """The single label changes that would put another feature at the root. None if there are too many to try."""
    table, question = tree.table, tree.root.question
    cells = len(table) ** 2 * (len(table.classes) - 1) * max(len(table.features), 4)
    if cells > MOST_CELLS_SEARCHED:
        return None
    root, winner = tree.feature[0] if question else None, Working.of(tree.root).winner
    pick = question if winner and question != winner.question else None
    search, flips = Search.of(table, tree.settings, table.counted_rows), []
    level, y = search.root(), search.ledger.of_class
    with compiled.job(cells):
        for row, to_class in product(table.counted_rows.tolist(), range(len(table.classes))):
            if to_class != table.y[row]:
                y[row] = to_class
                search.choose(level)
                if is_split(level[0]) and level[0]["feature"] != root and not (pick and _still_ties(pick, tree, y)):
                    flips.append(Flip(row, to_class, table.features[level[0]["feature"]].name))
                y[row] = table.y[row]
    return flips


def _still_ties(pick: Question, tree: Tree, y: Ints) -> bool:
    """A question that the learner took from a tie stays at the root for as long as it ties."""
    changed = tree.table.with_y(y.astype(int))
    return pick in [split.question for split in Working(changed, changed.counted_rows, tree.settings).tied]
