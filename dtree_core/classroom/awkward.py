"""A lesson's awkward rows: those that spoil a perfect split, so that weighting and recursion can be seen."""

from collections.abc import Mapping, Sequence
from functools import reduce

from dtree_core.tables.sheet import Sheet

Rows = Sequence[Mapping[str, str]]  # each row's cells as typed, by column


def as_typed(rows: Sequence[Mapping[str, object]]) -> Rows:
    return [{column: str(value) for column, value in row.items()} for row in rows]


def still_to_add(rows: Rows, sheet: Sheet) -> Rows:
    """Those that the table has the columns for, and does not hold already."""
    fitting = [row for row in rows if row and row.keys() <= set(sheet.names)]
    return [row for row in fitting if not (sheet.grid[list(row)] == list(row.values())).all(axis=1).any()]


def added(rows: Rows, sheet: Sheet) -> Sheet:
    return reduce(Sheet.with_row, rows, sheet)
