"""A lecturer's own table, as rows to deal out to worksheets."""

from dataclasses import replace

import numpy as np

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, listing
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table

MOST_VALUES = 6  # of a text feature; more are too many to try by hand


class OwnRows:
    """The first few features that suit, and the rows that have no blank in them."""

    def __init__(self, table: Table, rows: int, features: int) -> None:
        if table.weights.dtype.kind != "i":
            raise InputError("Worksheets are made of whole rows, and some of this table's counts are fractions.")
        columns = [column for column in table.features if _suits(column)][:features]
        if len(columns) < 2:
            raise InputError(
                "Worksheets need at least two features that vary, each with numbers or with at most "
                f"{MOST_VALUES} different words. This table has {'one' if columns else 'none'}."
            )
        if np.ptp(table.y[table.counted_rows]) == 0:
            raise InputError(f"Every row has the same {table.target.name}, so there is no tree to grow.")
        self._whole = table
        self._table = Table.of(columns, table.target)
        is_complete = ~np.any([column.blank for column in columns], axis=0)
        self._ends = (table.weights * is_complete).cumsum()  # a line with a count of 5 is 5 rows
        if self._ends[-1] <= rows:
            raise InputError(
                f"Each sheet takes {rows} rows, and one more as its new case, but this table has only "
                f"{count(int(self._ends[-1]), 'row')} without a blank. Ask for fewer rows, or use a larger table."
            )

    def deal(self, tables: int, rows: int, features: int, random: np.random.Generator, is_varied: bool) -> Table:
        """As a theme deals them, but a sample is as varied as it happens to be."""
        drawn = [random.choice(self._ends[-1], rows + 1, replace=False) for _ in range(tables)]
        return self._table.take(self._ends.searchsorted(np.concatenate(drawn), side="right"))

    def limited(self, settings: Settings, depth: int) -> Settings:
        """Real rows seldom end in pure leaves just at the depth that was asked for."""
        suited = settings.suited_to(self._table.target)
        return replace(Settings(suited.criterion, suited.splits, blanks=suited.blanks), max_depth=depth)

    @property
    def notes(self) -> list[str]:
        notes = []
        if len(self._table.features) < len(self._whole.features):
            notes.append(
                f"The sheets use {listing([*self._table.columns])}: the table's first features that vary, "
                f"without any that has more than {MOST_VALUES} different words."
            )
        if left_out := int(self._whole.weights.sum() - self._ends[-1]):
            notes.append(f"The sheets leave out {count(left_out, 'row')} with a blank.")
        return notes


def _suits(column: Column) -> bool:
    if column.is_number:
        return len(column.distinct) > 1
    return 1 < len(column.codes.keys() - {None}) <= MOST_VALUES
