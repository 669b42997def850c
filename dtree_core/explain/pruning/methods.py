"""The five ways to prune, by name."""

from collections.abc import Callable
from typing import NamedTuple

from dtree_core.explain.pruning import chi_square, cost_complexity, leaf_penalty, pessimistic, reduced_error
from dtree_core.explain.pruning.turn import CHILDREN_FIRST, Turn
from dtree_core.learn.prune import Pruned
from dtree_core.model.settings import Prune
from dtree_core.model.tree import Tree


class Told(NamedTuple):
    title: str
    idea: Callable[[Tree], str]
    order: str  # in which it takes the nodes
    turn: Callable[[Pruned, int], Turn]


METHODS: dict[Prune, Told] = {
    "reduced-error": Told("Reduced-error", reduced_error.idea, CHILDREN_FIRST, reduced_error.turn),
    "leaf-penalty": Told("Leaf-penalty", leaf_penalty.idea, CHILDREN_FIRST, leaf_penalty.turn),
    "pessimistic": Told("Pessimistic", pessimistic.idea, CHILDREN_FIRST, pessimistic.turn),
    "chi-square": Told("Chi-square", chi_square.idea, chi_square.ORDER, chi_square.turn),
    "cost-complexity": Told("Cost-complexity", cost_complexity.idea, cost_complexity.ORDER, cost_complexity.turn),
}
