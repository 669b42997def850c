"""A typical row, for whatever a learner has not typed, and which features are most worth showing."""

import numpy as np

from dtree_core.model.table import Column, Table, Value
from dtree_core.model.tree import Node, Tree


def typical(column: Column) -> Value:
    """The middle number, or the commonest word."""
    if column.categories is not None:
        return column.categories[int(np.bincount(column.values).argmax())]
    known = column.values[~np.isnan(column.values)]
    return float(np.quantile(known, 0.5, method="lower")) if len(known) else None


def typical_case(table: Table) -> dict[str, Value]:
    return {column.name: typical(column) for column in table.features}


def typical_of(node: Node) -> dict[str, Value]:
    """A case that is typical of a node's rows, and so reaches that node too."""
    return {column.name: typical(column.take(node.rows)) for column in node.tree.table.features}


def by_importance(tree: Tree) -> list[Column]:
    """The features, those that the tree leans on first."""
    return [tree.table.features[at] for at in np.argsort(-tree.feature_gains, kind="stable")]


def by_rows_asked(tree: Tree) -> list[Column]:
    """The features, those that most rows are asked about first."""
    splits = tree.fanout > 0
    asked = np.bincount(tree.feature[splits], tree.sizes[splits], len(tree.table.features))
    return [tree.table.features[at] for at in np.argsort(-asked, kind="stable")]
