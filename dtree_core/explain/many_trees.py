"""The whole worked answer for many trees, whichever kind they are."""

from collections.abc import Callable, Iterable

from dtree_core.explain import adaboost, forest, gradient, sentences
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.learn.forest import Forest
from dtree_core.learn.gradient import GradientBoost
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Case
from dtree_core.model.tree import Tree

MOST_TREES, MOST_LEAVES = 3, 64  # shown whole


def working(ensemble: Ensemble, draw: Callable[[Tree], Iterable[Block]]) -> list[Block]:
    return [*_how_it_grew(ensemble), *_first_trees(ensemble, draw)]


def case(ensemble: Ensemble, values: Case) -> list[Block]:
    if isinstance(ensemble, Forest):
        return forest.case(ensemble, values)
    if isinstance(ensemble, AdaBoost):
        return adaboost.case(ensemble, values)
    assert isinstance(ensemble, GradientBoost)
    return gradient.case(ensemble, values)


def _how_it_grew(ensemble: Ensemble) -> list[Block]:
    if isinstance(ensemble, Forest):
        return forest.working(ensemble)
    if isinstance(ensemble, AdaBoost):
        return adaboost.working(ensemble)
    assert isinstance(ensemble, GradientBoost)
    return gradient.working(ensemble)


def _first_trees(ensemble: Ensemble, draw: Callable[[Tree], Iterable[Block]]) -> list[Block]:
    shown = {
        number: tree for number, tree in enumerate(ensemble.trees[:MOST_TREES], 1) if tree.leaf_count <= MOST_LEAVES
    }
    if not shown:
        return []
    blocks: list[Block] = [Heading("The trees"), *sentences.cut_short(len(shown), len(ensemble.members), "trees")]
    if isinstance(ensemble, GradientBoost):
        added = "its Newton step" if ensemble.table.classes else "that mean"
        blocks.append(f"Each leaf shows the mean of its rows' residuals. What it adds is {added}, times the rate.")
    for number, tree in shown.items():
        blocks += [Heading(f"Tree {number}", level=3), *draw(tree)]
    return blocks
