"""The editable table.

Streamlit's grid reports all the edits made since it was given its data, and loses edits if that data
changes. So it is given a frozen copy, which is taken anew only when the table changes by some other way.
"""

import copy
import secrets
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dtree_core import words
from dtree_core.model import InputError
from dtree_core.render.palette import looks
from dtree_core.render.text import width
from dtree_core.sheet import text_grid
from pages.ui import state

MARKS = "\u2800"  # the name of our own first column: it looks empty, and no trimmed name is likely to match
WINDOW_CELLS, MOST_MARKED_COLUMNS = 1_200, 40
NO_EDITS: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


@dataclass
class Frozen:
    lesson: str
    grid: pd.DataFrame
    rows: range  # the ones on show
    result: pd.DataFrame  # the grid after `edits`
    edits: dict[str, Any] = field(default_factory=lambda: NO_EDITS)
    key: str = field(default_factory=lambda: f"editor-{secrets.token_hex(4)}")


def take_edits() -> None:
    """Safe to call on every run, so an edit survives even if the run that brought it was cut short."""
    frozen: Frozen | None = state.session().shelf.get("editor")
    if not frozen or frozen.lesson not in state.session().works:
        return
    edits, sheet = state.widget_value(frozen.key), state.work(frozen.lesson).lesson.sheet
    if edits and dict(edits) != frozen.edits and sheet.grid is frozen.result:
        with state.reporting():
            edited = sheet.with_grid(_apply(edits, frozen))
            state.edit(frozen.lesson, sheet=edited)
            frozen.result, frozen.edits = edited.grid, copy.deepcopy(dict(edits))


def _apply(edits: dict[str, Any], frozen: Frozen) -> pd.DataFrame:
    grid, rows = frozen.grid.copy(deep=False), frozen.rows
    names = {str(at): name for at, name in enumerate(grid.columns)}
    for row, cells in edits["edited_rows"].items():
        for column in cells.keys() & names.keys():
            grid.iloc[rows[int(row)], int(column)] = _typed(cells[column])
    if not (edits["added_rows"] or edits["deleted_rows"]):
        return grid
    added = text_grid(
        [[_typed(row.get(column)) for column in names] for row in edits["added_rows"]], list(grid.columns)
    )
    above = grid.iloc[: rows.stop].drop([rows[row] for row in edits["deleted_rows"]])
    return pd.concat([above, added, grid.iloc[rows.stop :]], ignore_index=True)


def _typed(cell: object) -> str:
    return "" if cell is None else str(cell).encode(errors="replace").decode().strip()


def draw() -> None:
    session, sheet = state.session(), state.lesson().sheet
    frozen: Frozen | None = session.shelf.get("editor")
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
        frozen = Frozen(session.current, sheet.grid, range(first, min(first + size, len(sheet))), sheet.grid)
        session.shelf["editor"] = frozen

    # Columns go by position, since the grid reserves some names for itself.
    shown = frozen.grid.iloc[frozen.rows.start : frozen.rows.stop].reset_index(drop=True)
    config = {
        str(at): st.column_config.TextColumn(name, width=_width(name, shown[name].tolist()[:30]))
        for at, name in enumerate(shown.columns)
    }
    shown.columns = pd.Index(list(config))
    shown.insert(0, MARKS, [str(row + 1) for row in frozen.rows])
    place.data_editor(
        _marked(shown, frozen) if shown.shape[1] <= MOST_MARKED_COLUMNS else shown,
        key=frozen.key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        height=35 * min(len(shown) + 3, 11) + 3,
        column_config={
            MARKS: st.column_config.TextColumn("#", width=30 + 8 * len(str(frozen.rows.stop)), disabled=True),
            **config,
        },
        alt="The table. Edit any cell.",
    )


def _width(name: str, cells: list[str]) -> int:
    """In pixels: as narrow as can be read, so that a lesson's table fits beside the page."""
    heading = "" if name in state.lesson().sheet.having("names") else name
    return round(min(160, max(40 + 5.5 * width(heading), 20 + 7 * max(map(width, cells), default=0), 52)))


def _marked(shown: pd.DataFrame, frozen: Frozen) -> Any:
    """Each row's class marker, and a tint on the chosen node's rows. Styles can change without a new grid."""
    try:
        table, node = state.tree().table, state.node()
    except InputError:
        return shown
    lines = np.arange(len(table)) if table.lines is None else table.lines
    deleted = sorted(frozen.edits["deleted_rows"])
    now_at = frozen.rows.start + np.arange(len(shown)) - np.searchsorted(deleted, np.arange(len(shown)))
    rows = np.minimum(lines.searchsorted(now_at), len(lines) - 1)
    chosen = np.isin(rows, state.working(node).rows) & bool(node.parent)
    palette, texts, styles = looks(table.classes), {}, []
    for number, line, row, is_chosen in zip(shown[MARKS], now_at, rows, chosen, strict=True):
        look = palette[table.y[row]] if lines[row] == line else None
        texts[number] = f"{line + 1} {look.marker if look else ''}"
        styles.append(
            "" if not look else "color: #ffffff; background-color: #5b4bdb" if is_chosen else f"color: {look.colour}"
        )
    return shown.style.format(texts.get, subset=[MARKS]).apply(lambda _: styles, subset=[MARKS])  # type: ignore[arg-type]


def chosen_rows() -> list[str]:
    node = state.node()
    if not node.parent:
        return []
    rows = state.working(node).rows
    names = f": {words.listing([node.tree.table.row_name(row) for row in rows], 20)}" if len(rows) <= 20 else ""
    return [f"The chosen node has {words.count(len(rows), 'row')}{names}."]
