"""Making held-out rows from a lesson's own table."""

from dataclasses import replace

import numpy as np

from dtree_core.classroom.lesson import Lesson
from dtree_core.model.table import Table
from dtree_core.tables.held_out import HeldOut

ONE_IN = 3


def lines_to_spare(table: Table) -> list[int]:
    """Every third line of the sheet, taken in order of their target, so that both parts are alike."""
    rows = table.counted_rows
    rows = rows[np.argsort(table.y[rows], kind="stable")]
    lines = list(dict.fromkeys((rows if table.lines is None else table.lines[rows]).tolist()))
    return sorted(lines[ONE_IN - 1 :: ONE_IN])


def with_rows_set_aside(lesson: Lesson) -> Lesson:
    """They leave the table, so the tree is grown without them."""
    sheet = lesson.sheet
    is_spared = np.isin(np.arange(len(sheet)), lines_to_spare(sheet.table))
    spared, kept = (sheet.grid[rows].reset_index(drop=True) for rows in (is_spared, ~is_spared))
    return replace(lesson, sheet=sheet.with_grid(kept), held_out=HeldOut(spared, sheet.decimal))
