"""Rows whose answers are known, and which are kept from a tree so that they can test it, or prune it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from dtree_core.common.errors import InputError
from dtree_core.model.predictor import Model
from dtree_core.tables import limits, matching
from dtree_core.tables.cases import CaseFile, without_total
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.matching import Matched
from dtree_core.tables.notes import Note
from dtree_core.tables.sheet import Sheet


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The rows as they were typed. They are matched to a tree afresh each time, so they outlive edits to its table."""

    grid: pd.DataFrame  # all text, under the table's names for its columns
    decimal: DecimalMark = "."
    told: tuple[Note, ...] = ()  # on how they were read

    @classmethod
    def read(cls, content: bytes | str, sheet: Sheet, encoding: str | None = None) -> "HeldOut":
        """From a file's bytes or from pasted text, with a header or without."""
        file = CaseFile.read(content, sheet, encoding, whole_rows=False)
        grid, notes = file.named(sheet, are_labelled=True)
        if not len(grid):
            raise InputError("There is a header here, but there are no rows under it.")
        grid, total_notes = without_total(grid, sheet)
        limits.check_shape(*grid.shape)
        spellings = matching.own_names(list(grid.columns), sheet.names)
        return cls(grid.rename(columns=spellings), file.decimal, (*file.told, *notes, *total_notes))

    def matched(self, model: Model, sheet: Sheet) -> Matched:
        """For a tree that was grown on this sheet."""
        row_names = next(iter(sheet.having("names")), None)
        table, notes = matching.labelled(model, self.grid, sheet.counts, self.decimal, row_names)
        return Matched(table, [*self.told, *notes])

    def renamed(self, old: str, new: str) -> "HeldOut":
        """Follows a column of the table. If the rows have a column of the new name already, that is the one meant."""
        if old not in self.grid or new in self.grid:
            return self
        return replace(self, grid=self.grid.rename(columns={old: new}), told=())


def of_frame(model: Model, frame: pd.DataFrame, counts: Sequence[str] = ()) -> Matched:
    """`counts` names the column that weighed the tree's own rows, or those that counted its classes."""
    return matching.labelled(model, frame, counts)
