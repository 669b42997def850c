"""Decision trees that show their working."""

from dtree_core.api import (
    DecisionTree,
    ManyTrees,
    RandomForest,
    adaboost,
    gradient_boost,
    grow,
    grow_forest,
    read_table,
)
from dtree_core.common.errors import InputError

__version__ = "2.0.0"
__all__ = [
    "DecisionTree",
    "InputError",
    "ManyTrees",
    "RandomForest",
    "adaboost",
    "gradient_boost",
    "grow",
    "grow_forest",
    "read_table",
]
