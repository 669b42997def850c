"""Whatever is saved opens as the same lesson."""

import pandas as pd
import pytest

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.tables.sheet import text_grid


@pytest.mark.parametrize(("name", "deleted"), [("credit_card", 6), ("penguins", 171)])
def test_a_table_whose_first_rows_were_deleted_holds_only_its_own_cells(name, deleted):
    sheet = library().lessons[name].sheet
    added = text_grid([["1"] * len(sheet.names)], sheet.names)
    grid = pd.concat([sheet.grid.iloc[:0], added, sheet.grid.iloc[deleted:]], ignore_index=True)
    opened = saving.from_bytes(saving.to_bytes(Lesson(Story("T"), sheet.with_grid(grid))))
    assert opened.sheet.grid.to_numpy().tolist() == grid.to_numpy().tolist()
