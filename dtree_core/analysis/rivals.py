"""The trees that a tie at the root could have given instead."""

from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.working import Working
from dtree_core.model.tree import Tree

MOST_RIVALS, MOST_CELLS = 3, 5_000  # each rival is grown in full


def rivals(tree: Tree) -> list[Tree]:
    """None for a pruned tree: beside it, a rival that was left whole would differ for another reason than the tie."""
    table = tree.table
    if not tree.depth or tree.settings.prune or len(table) * len(table.features) > MOST_CELLS:
        return []
    others = [split.question for split in Working.of(tree.root).tied if split.question != tree.root.question]
    return [grow_with_picks(table, tree.settings, {(): question}) for question in others[:MOST_RIVALS]]
