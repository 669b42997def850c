"""Pruning: putting a leaf in the place of each branch that is not worth keeping."""

from dataclasses import replace
from typing import get_args

from dtree_core.common.errors import InputError
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.prune import chi_square, costs
from dtree_core.learn.prune.cross_validation import cross_validate
from dtree_core.learn.prune.decisions import Decision
from dtree_core.learn.prune.links import WeakestLinks
from dtree_core.learn.prune.pruned import Pruned
from dtree_core.model.settings import Prune
from dtree_core.model.table import Table
from dtree_core.model.target import Classes, Target
from dtree_core.model.tree import Tree

__all__ = ["Decision", "Pruned", "methods_for", "prune"]


def methods_for(target: Target) -> tuple[Prune, ...]:
    return get_args(Prune) if isinstance(target, Classes) else ("reduced-error", "cost-complexity")


def prune(
    tree: Tree,
    method: Prune,
    validation: Table | None = None,
    alpha: float | None = None,
    progress: Progress = untold,
) -> Pruned:
    """Only reduced-error reads the `validation` rows, which are coded like the tree's own table."""
    settings = replace(tree.settings, prune=method, alpha=alpha)
    _check(tree.table.target, method, alpha)
    if method == "cost-complexity":
        links = WeakestLinks(tree)
        trial = None
        if alpha is None:
            trial = cross_validate(links, progress)
            alpha = trial.alpha
        return Pruned(tree, replace(settings, alpha=alpha), links.decide(alpha), links=links, cross_validation=trial)
    if method == "chi-square":
        return Pruned(tree, settings, chi_square.decide(tree))
    if method == "pessimistic":
        return Pruned(tree, settings, costs.decide(tree, costs.pessimistic(tree)))
    if method == "leaf-penalty":
        return Pruned(tree, settings, costs.decide(tree, costs.with_leaf_penalty(tree)))
    if validation is None:
        raise InputError("Reduced-error pruning needs validation rows: rows that the tree did not learn from.")
    return Pruned(tree, settings, costs.decide(tree, costs.errors_on(tree, validation)), validation)


def _check(target: Target, method: Prune, alpha: float | None) -> None:
    if method not in methods_for(target):
        raise InputError(
            f"{method.capitalize()} pruning counts the rows of each class, but “{target.name}” is a quantity, "
            f"and has no classes to count. Use {' or '.join(methods_for(target))} pruning."
        )
    if alpha is not None and method != "cost-complexity":
        raise InputError(f"Alpha belongs to cost-complexity pruning; {method} pruning has no use for it.")
