"""What a Python program calls. The command takes its `Options` from here too."""

from dtree_core.api.one_tree import DecisionTree, grow
from dtree_core.api.reading import read_table

__all__ = ["DecisionTree", "grow", "read_table"]
