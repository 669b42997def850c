"""Edits to a table's cells: what the editor sends, and what the browser keeps after the table itself.

Rows and columns go by position, as they stand after the edit before. Browsers hold these, so they are part
of the saved format.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher

import numpy as np
import pandas as pd
from msgspec import Struct

from dtree_core.classroom.lesson import check_size
from dtree_core.common.arrays import Bools, Ints
from dtree_core.common.errors import InputError
from dtree_core.tables.grids import text_grid

MOST_MATCHED = 1_000  # rows


class SetCells(Struct, tag="set"):
    column: int
    rows: list[int]
    texts: list[str]


class AddRows(Struct, tag="add"):
    before: int
    rows: list[list[str]]


class DeleteRows(Struct, tag="delete"):
    rows: list[int]


class SetColumns(Struct, tag="columns"):
    """For each name, where that column was before. None makes an empty one."""

    sources: dict[str, int | None]


Edit = SetCells | AddRows | DeleteRows | SetColumns


def applied(grid: pd.DataFrame, edits: Iterable[Edit]) -> pd.DataFrame:
    """A new grid. It shares the cells that did not change."""
    for edit in edits:
        grid = _applied(grid, edit)
    return grid


def _applied(grid: pd.DataFrame, edit: Edit) -> pd.DataFrame:
    height, width = grid.shape
    match edit:
        case SetCells(column, rows, texts):
            _check(0 <= column < width and _within(rows, height) and len(rows) == len(texts))
            cells = grid.iloc[:, column].array.copy()
            typed = dict(zip(rows, texts, strict=True))  # of two for one cell, the later
            cells[list(typed)] = list(typed.values())
            grid = grid.copy(deep=False)
            grid[grid.columns[column]] = cells
            return grid
        case AddRows(before, added):
            _check(0 <= before <= height and all(len(row) == width for row in added))
            check_size(height + len(added), width)
            pieces = [grid.iloc[:before], text_grid(added, list(grid.columns)), grid.iloc[before:]]
            return pd.concat(pieces, ignore_index=True)
        case DeleteRows(rows):
            _check(_within(rows, height))
            return grid.drop(index=rows).reset_index(drop=True)
        case SetColumns(sources):
            _check(bool(sources) and _within([at for at in sources.values() if at is not None], width))
            check_size(height, len(sources))
            empty = pd.Series("", grid.index, dtype="str")
            return pd.DataFrame({name: empty if at is None else grid.iloc[:, at] for name, at in sources.items()})


def _within(positions: list[int], length: int) -> bool:
    return all(0 <= position < length for position in positions)


def _check(fits: bool) -> None:
    if not fits:
        raise InputError("That edit does not fit the table, so it was not made.")


def between(old: pd.DataFrame, new: pd.DataFrame) -> list[Edit]:
    """Edits that turn one grid into the other, however the second was made. A small change gives a small list."""
    edits: list[Edit] = []
    if old is new:
        return edits
    if list(old.columns) != list(new.columns):
        edits.append(SetColumns(column_sources(list(old.columns), list(new.columns))))
        old = applied(old, edits)
    if len(old) != len(new):
        return [*edits, *_rows_between(old, new)]
    for column, name in enumerate(new.columns):
        if len(rows := np.flatnonzero(old[name] != new[name])):
            edits.append(SetCells(column, rows.tolist(), new[name].iloc[rows].tolist()))
    return edits


def column_sources(old: list[str], new: list[str]) -> dict[str, int | None]:
    if len(old) == len(new):  # some were renamed
        return {name: at for at, name in enumerate(new)}
    places = {name: at for at, name in enumerate(old)}
    return {name: places.get(name) for name in new}


def _rows_between(old: pd.DataFrame, new: pd.DataFrame) -> list[Edit]:
    """Replace whatever lies between the rows that are alike at the top, and those alike at the bottom."""
    top, bottom = _alike_ends(old, new)
    edits: list[Edit] = []
    if deleted := list(range(top, len(old) - bottom)):
        edits.append(DeleteRows(deleted))
    if added := new.iloc[top : len(new) - bottom].to_numpy().tolist():
        edits.append(AddRows(top, added))
    return edits


def row_places(old: pd.DataFrame, new: pd.DataFrame) -> Ints:
    """Where each of the old grid's rows is in the new one; -1 if it is gone, or cannot be told."""
    sources = column_sources(list(old.columns), list(new.columns))
    shared = {name: at for name, at in sources.items() if at is not None}
    places = np.full(len(old), -1)
    if not shared:
        return places
    old = applied(old, [SetColumns({**shared})])
    new = new[list(shared)]
    top, bottom = _alike_ends(old, new)
    places[:top] = range(top)
    places[len(old) - bottom :] = range(len(new) - bottom, len(new))
    old = old.iloc[top : len(old) - bottom]
    new = new.iloc[top : len(new) - bottom]
    if max(len(old), len(new)) > MOST_MATCHED:
        if len(old) == len(new):
            unmoved = top + np.flatnonzero(_alike(old, new))
            places[unmoved] = unmoved
        return places
    was, now = ([tuple(row) for row in grid.to_numpy().tolist()] for grid in (old, new))
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if stop - start == new_stop - new_start:
            for row, place in zip(range(start, stop), range(new_start, new_stop), strict=True):
                if _is_same_row(was[row], now[place]):
                    places[top + row] = top + place
    return places


def _is_same_row(was: tuple[str, ...], now: tuple[str, ...]) -> bool:
    """It may have been edited, so long as half of it is left."""
    return 2 * sum(one == other for one, other in zip(was, now, strict=True)) >= len(was)


def _alike_ends(old: pd.DataFrame, new: pd.DataFrame) -> tuple[int, int]:
    """How many rows are alike at the top of both grids, and how many more at the bottom."""
    shorter = min(len(old), len(new))
    top = int(_alike(old.iloc[:shorter], new.iloc[:shorter]).cumprod().sum())
    bottom = int(_alike(old.tail(shorter - top), new.tail(shorter - top))[::-1].cumprod().sum())
    return top, bottom


def _alike(one: pd.DataFrame, other: pd.DataFrame) -> Bools:
    """For each row: is it the same in both?"""
    return (one.reset_index(drop=True) == other.reset_index(drop=True)).all(axis=1).to_numpy(dtype=bool)
