"""What a Python program calls. The command takes its `Options` from here too."""

from dtree_core.api.many_trees import ManyTrees, RandomForest, adaboost, gradient_boost, grow_forest
from dtree_core.api.one_tree import DecisionTree, grow
from dtree_core.api.reading import read_table

__all__ = [
    "DecisionTree",
    "ManyTrees",
    "RandomForest",
    "adaboost",
    "gradient_boost",
    "grow",
    "grow_forest",
    "read_table",
]
