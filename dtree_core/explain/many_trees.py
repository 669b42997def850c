"""The whole worked answer for many trees, whichever kind they are."""

from collections.abc import Callable, Iterable

from dtree_core.explain import sentences
from dtree_core.explain.steps import Block, Heading
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Case
from dtree_core.model.tree import Tree

MOST_TREES, MOST_LEAVES = 3, 64  # shown whole


def working(ensemble: Ensemble, draw: Callable[[Tree], Iterable[Block]]) -> list[Block]:
    blocks: list[Block] = []
    shown = ensemble.trees[:MOST_TREES]
    for number, tree in enumerate(shown, 1):
        blocks.append(Heading(f"Tree {number}"))
        if tree.leaf_count <= MOST_LEAVES:
            blocks += draw(tree)
        else:
            blocks.append(f"It has {tree.leaf_count:,} leaves, which is too many to show here.")
    return [*blocks, *sentences.cut_short(len(shown), len(ensemble.members), "trees")]


def case(ensemble: Ensemble, values: Case) -> list[Block]:
    return []
