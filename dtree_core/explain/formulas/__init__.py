"""Each calculation as a `Step`: in symbols, then with the table's numbers in it."""

from dtree_core.explain.figures import rounded
from dtree_core.explain.formulas.classes import FEW_CLASSES, ZERO_TERM, shares, written_out
from dtree_core.explain.formulas.group import MOST_TERMS, Group, joined, sum_of
from dtree_core.explain.formulas.nodes import impurity, in_full
from dtree_core.explain.formulas.quantity import MOST_ROWS, mean, squares
from dtree_core.explain.formulas.splits import adds_up, gain, left_by, remainder, score, split_information

__all__ = [
    "FEW_CLASSES",
    "MOST_ROWS",
    "MOST_TERMS",
    "ZERO_TERM",
    "Group",
    "adds_up",
    "gain",
    "impurity",
    "in_full",
    "joined",
    "left_by",
    "mean",
    "remainder",
    "rounded",
    "score",
    "shares",
    "split_information",
    "squares",
    "sum_of",
    "written_out",
]
