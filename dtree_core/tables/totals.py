"""Rows of totals at the foot of a table. Learned from, one would pass for a case with a very large answer."""

import re

import numpy as np
import pandas as pd

from dtree_core.tables import cells
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.notes import Note
from dtree_core.tables.values import as_numbers

MOST_ROWS = 3
_LABEL = re.compile(r"((grand )?totals?|sum|(?P<mean>average|avg|mean))[.:]?", re.I)


def without_totals(grid: pd.DataFrame, decimal: DecimalMark) -> tuple[pd.DataFrame, list[Note]]:
    """Such a row is labelled as one, and its last cell bears that out."""
    for first in range(max(len(grid) - MOST_ROWS, 2), len(grid)):
        labels = [_label(row) for row in grid.iloc[first:].to_numpy().tolist()]
        if not (all(labels) and (label := labels[0])):
            continue
        above = as_numbers(grid.iloc[:first, -1], decimal)
        stated, _ = cells.measure(str(grid.iat[first, -1]), decimal)
        numbers = above.values[above.filled]
        if stated is None or not len(numbers):
            continue
        if np.isclose(stated, numbers.mean() if label["mean"] else numbers.sum(), rtol=0.01, atol=0):
            said = f"The table ends with “{label[0]}”, which sums up the rows above it, so that was left out."
            return grid.iloc[:first], [Note(said)]
    return grid, []


def _label(row: list[str]) -> re.Match[str] | None:
    return _LABEL.fullmatch(next(filter(None, row), ""))
