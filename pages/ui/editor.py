"""The editable table.

Streamlit's grid reports all the edits made since it was given its data, and loses edits if that data
changes. So it is given a frozen copy, which is taken anew only when the table changes by some other way.
"""

import copy
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from dtree_core.classroom.edits import AddRows, DeleteRows, Edit, SetCells, applied
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.model.tree import Node
from dtree_core.render.palette import ACCENT, GREY, PAPER, looks
from dtree_core.render.text import width
from dtree_core.tables.sheet import Sheet
from pages.ui import state

MARKS = "row"  # our own first column
WINDOW_CELLS, MOST_MARKED_COLUMNS = 1_200, 40


class Frozen:
    """Some rows of a sheet, as the grid was given them."""

    def __init__(self, lesson: str, sheet: Sheet, rows: range) -> None:
        self.key, self.lesson, self.rows = f"editor-{secrets.token_hex(4)}", lesson, rows
        self.grid = self.result = sheet.grid  # `result` is the grid after `edits`
        self.edits: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}
        # Columns go by position, since the grid reserves some names for itself.
        shown = {str(at): sheet.grid[name].array[rows.start : rows.stop] for at, name in enumerate(sheet.names)}
        self.shown = pd.DataFrame({MARKS: [str(row + 1) for row in rows], **shown})
        self.config = {MARKS: st.column_config.TextColumn("#", width=30 + 8 * len(str(rows.stop)), disabled=True)}
        for (at, cells), name in zip(shown.items(), sheet.names, strict=True):
            heading = "" if sheet.kinds.get(name) == "names" else name
            # In pixels: as narrow as can be read, so that a lesson's table fits beside the page.
            room = max(52, 40 + 5.5 * width(heading), *(20 + 7 * width(cell[:30]) for cell in cells[:30].tolist()))
            self.config[at] = st.column_config.TextColumn(name, width=round(min(room, 160)))


@dataclass
class Editor:
    frozen: Frozen | None = None


def take_edits() -> None:
    """Safe to call on every run, so an edit survives even if the run that brought it was cut short."""
    frozen = state.part(Editor).frozen
    if not frozen or frozen.lesson not in state.session().works:
        return
    edits, sheet = state.widget_value(frozen.key), state.work(frozen.lesson).lesson.sheet
    if edits and dict(edits) != frozen.edits and sheet.grid is frozen.result:
        with state.reporting():
            state.edit(frozen.lesson, sheet=sheet.with_grid(applied(frozen.grid, _as_edits(edits, frozen))))
            frozen.result = state.work(frozen.lesson).lesson.sheet.grid
            frozen.edits = copy.deepcopy(dict(edits))


def change(how: Callable[[Sheet], Sheet]) -> None:
    """Change the table by some other way than the grid, after any edit that the grid has just sent."""
    take_edits()
    with state.reporting():
        state.edit(sheet=how(state.lesson().sheet))


def _as_edits(reported: dict[str, Any], frozen: Frozen) -> list[Edit]:
    columns, rows = range(frozen.grid.shape[1]), frozen.rows
    edits: list[Edit] = []
    for column in columns:
        typed = {int(row): cells[str(column)] for row, cells in reported["edited_rows"].items() if str(column) in cells}
        if typed:
            edits.append(SetCells(column, [rows[row] for row in typed], list(map(_typed, typed.values()))))
    if added := reported["added_rows"]:
        edits.append(AddRows(rows.stop, [[_typed(row.get(str(column))) for column in columns] for row in added]))
    if deleted := reported["deleted_rows"]:
        edits.append(DeleteRows([rows[row] for row in deleted]))
    return edits


def _typed(cell: object) -> str:
    return "" if cell is None else str(cell).encode(errors="replace").decode().strip()


def draw() -> None:
    session, sheet = state.session(), state.lesson().sheet
    frozen = state.part(Editor).frozen
    if not frozen or frozen.lesson != session.current or frozen.result is not sheet.grid:
        frozen = None
    grid = frozen.grid if frozen else sheet.grid
    size = max(20, WINDOW_CELLS // grid.shape[1])
    place = st.container()
    first = 0
    if len(grid) > size:
        label = f"Showing {size} of {len(sheet):,} rows, from row"
        first = min(state.work().controls.get("first-row", 1), len(grid)) - 1
        key = state.watch("first-row", first + 1, lambda row: state.work().controls.update({"first-row": row}))
        st.number_input(label, 1, len(grid), first + 1, size, key=key)
    if not frozen or frozen.rows.start != first:
        frozen = Frozen(session.current, sheet, range(first, min(first + size, len(sheet))))
        state.part(Editor).frozen = frozen

    data: pd.DataFrame | Styler = frozen.shown
    with suppress(InputError):
        if frozen.shown.shape[1] <= MOST_MARKED_COLUMNS:
            data = state.remember(_marked, frozen, state.node())
    place.data_editor(
        data,
        key=frozen.key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        height=35 * min(len(frozen.rows) + 3, 11) + 3,
        column_config=frozen.config,
        alt="The table. Edit any cell.",
    )


def _marked(frozen: Frozen, node: Node) -> Styler:
    """Each row's class marker, and a tint on the chosen node's rows. Styles can change without a new grid."""
    table, places = node.tree.table, np.arange(len(frozen.rows))
    lines = np.arange(len(table)) if table.lines is None else table.lines
    now_at = frozen.rows.start + places - np.searchsorted(sorted(frozen.edits["deleted_rows"]), places)
    rows = np.minimum(lines.searchsorted(now_at), len(lines) - 1)
    chosen = np.isin(rows, node.rows if node.parent else [])
    palette, texts, styles = looks(table.classes), {}, []
    for number, line, row, is_chosen in zip(frozen.rows, now_at, rows, chosen, strict=True):
        colour, marker, _ = palette[table.y[row]] if lines[row] == line else (GREY, "", "")
        texts[str(number + 1)] = f"{line + 1} {marker}"
        styles.append(f"color: {PAPER}; background-color: {ACCENT}" if is_chosen and marker else f"color: {colour}")
    styler = Styler(frozen.shown, cell_ids=False)  # with no ids, Streamlit passes over the cells that have no style
    return styler.format({MARKS: texts.__getitem__}).apply(lambda _: styles, subset=[MARKS])  # type: ignore[dict-item]


def chosen_rows() -> list[str]:
    node = state.node()
    if not node.parent:
        return []
    rows = state.working(node).rows
    names = f": {phrases.listing([node.tree.table.row_name(row) for row in rows], 20)}" if len(rows) <= 20 else ""
    return [f"The chosen node has {phrases.count(len(rows), 'row')}{names}."]
