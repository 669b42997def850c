"""One tree of an ensemble, ready to be worked through."""

from dataclasses import replace

from dtree_core.model.ensemble import Ensemble
from dtree_core.model.tree import Tree
from dtree_core.model.weights import tidied


def to_work_through(ensemble: Ensemble, position: int) -> Tree:
    """AdaBoost's weights sum to 1, which the working would call one row. Here they sum to as much as the table's.

    That changes no share, and so no gain and no question.
    """
    tree = ensemble.members[position].tree
    if ensemble.plan.kind != "adaboost":
        return tree
    times = ensemble.table.weights.sum() / tree.table.weights.sum()
    records = tree.records.copy()
    records["weight"] = tidied(records["weight"] * times)
    return replace(tree, table=tree.table.weighted(tidied(tree.table.weights * times)), records=records)
