"""A typical row, for whatever a learner has not typed, and which features are most worth showing."""

import numpy as np

from dtree_core.model.table import Column, Table, Value
from dtree_core.model.tree import Tree


def typical(column: Column) -> Value:
    """The middle number, or the commonest word."""
    if column.categories is not None:
        return column.categories[int(np.bincount(column.values).argmax())]
    known = column.values[~np.isnan(column.values)]
    return float(np.quantile(known, 0.5, method="lower")) if len(known) else None


def typical_case(table: Table) -> dict[str, Value]:
    return {column.name: typical(column) for column in table.features}


def by_importance(tree: Tree) -> list[Column]:
    """The features, those that the tree leans on first."""
    return [tree.table.features[at] for at in np.argsort(-tree.importances, kind="stable")]
