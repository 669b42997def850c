"""What one tree and many have in common: each answers for new rows."""

from collections.abc import Mapping

import numpy as np

from dtree_core.common.arrays import Floats
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.routing import leaves_of
from dtree_core.model.table import Column
from dtree_core.model.tree import Tree

Model = Tree | Ensemble


def trees_of(model: Model) -> list[Tree]:
    return model.trees if isinstance(model, Ensemble) else [model]


def predictions_of(model: Model, columns: Mapping[str, Column], rows: int) -> Floats:
    """Each row's amount, or the position of its class. The columns are as `leaves_of` takes them."""
    if isinstance(model, Ensemble):
        return model.predictions(model.totals(columns, rows))
    return model.predictions.take(leaves_of(model, columns, rows))


def shares_of(model: Model, columns: Mapping[str, Column], rows: int) -> Floats:
    """Row × class: each class's share of the leaf or of the vote, or its probability."""
    if isinstance(model, Ensemble):
        return model.shares(model.totals(columns, rows))
    nodes, node_of_row = np.unique(leaves_of(model, columns, rows), return_inverse=True)
    counts = np.array([model.node(at).counts for at in nodes]).reshape(len(nodes), len(model.table.classes))
    return np.asarray((counts / counts.sum(axis=1, keepdims=True))[node_of_row])
