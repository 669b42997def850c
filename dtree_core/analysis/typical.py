"""A typical row, for whatever a learner has not typed, and which features are most worth showing."""

import numpy as np

from dtree_core.analysis.regions import region_of
from dtree_core.common.arrays import Numbers
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Column, Table, Value
from dtree_core.model.tree import Node, Tree


def typical(column: Column, weights: Numbers) -> Value:
    """The middle number, or the commonest word."""
    if column.categories is not None:
        return column.categories[int(np.bincount(column.values, weights).argmax())]
    known = ~column.blank & (weights > 0)
    if not known.any():
        return None
    return float(np.quantile(column.values[known], 0.5, method="inverted_cdf", weights=weights[known]))


def typical_case(table: Table) -> dict[str, Value]:
    return {column.name: typical(column, table.weights) for column in table.features}


def typical_of(node: Node) -> dict[str, Value]:
    """A case that is typical of a node's rows, and reaches that node too."""
    columns = node.tree.table.columns
    case = {name: typical(column.take(node.rows), node.weights) for name, column in columns.items()}
    for name, allowed in region_of(node).items():
        if case[name] not in allowed:  # a blank that was shared brought its row here, but a case would not come
            values = columns[name].categories or columns[name].distinct.tolist()
            case[name] = next(value for value in values if value in allowed)
    return case


def by_importance(model: Tree | Ensemble) -> list[Column]:
    """The features, those that it leans on first."""
    return [model.table.features[at] for at in np.argsort(-model.feature_gains, kind="stable")]


def by_rows_asked(tree: Tree) -> list[Column]:
    """The features, those that most rows are asked about first."""
    splits = tree.fanout > 0
    asked = np.bincount(tree.feature[splits], tree.sizes[splits], len(tree.table.features))
    return [tree.table.features[at] for at in np.argsort(-asked, kind="stable")]
