"""Rows of totals at the foot of a table. Learned from, one would pass for a case with a very large answer."""

import re

import numpy as np
import pandas as pd

from dtree_core.tables import cells
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.notes import Note
from dtree_core.tables.values import as_numbers

MOST_ROWS = 3
_LABEL = re.compile(r"((grand )?totals?|sum|合计|总计|(?P<mean>average|avg|mean)):?")


def label_in(cell: str) -> re.Match[str] | None:
    return _LABEL.fullmatch(cells.fold(cell))


def is_called_total(name: str) -> bool:
    label = label_in(name)
    return label is not None and not label["mean"]


def without_totals(grid: pd.DataFrame, decimal: DecimalMark) -> tuple[pd.DataFrame, list[Note]]:
    """Such a row begins with a label that no row above has, and ends with a number that bears the label out."""
    for first in range(max(len(grid) - MOST_ROWS, 2), len(grid)):
        above = grid.iloc[:first]
        foot = [row[row != ""] for _, row in grid.iloc[first:].iterrows()]
        if all(len(row) and label_in(row.iloc[0]) for row in foot) and _sums_up(foot[0], above, decimal):
            said = f"The table ends with “{foot[0].iloc[0]}”, which sums up the rows above it, so that was left out."
            return above, [Note(said)]
    return grid, []


def _sums_up(filled: pd.Series, above: pd.DataFrame, decimal: DecimalMark) -> bool:
    """`filled` has a row's cells that are not empty, by the names of their columns."""
    label = label_in(filled.iloc[0])
    stated, _ = cells.measure(filled.iloc[-1], decimal)
    if not label or stated is None or (above[filled.index[0]] == filled.iloc[0]).any():
        return False
    column = as_numbers(above[filled.index[-1]], decimal)
    if not len(numbers := column.values[column.filled]):
        return False
    return bool(np.isclose(stated, numbers.mean() if label["mean"] else numbers.sum(), rtol=0.01, atol=0))
