"""Decision trees that show their working."""

from dtree_core.api import DecisionTree, grow, read_table
from dtree_core.common.errors import InputError

__all__ = ["DecisionTree", "InputError", "grow", "read_table"]
