"""From a file, or pasted text, to a `Sheet`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.common.phrases import count
from dtree_core.tables import cells, files, guess, limits
from dtree_core.tables.aim import Columns, aim
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.grids import headed
from dtree_core.tables.guess import Kind
from dtree_core.tables.layout import find_grid
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.sheet import Sheet
from dtree_core.tables.source import Declared
from dtree_core.tables.totals import without_totals
from dtree_core.tables.values import Values, as_text

TWO_HEADERS = Note("The header has two rows. The second gives the columns their names.")


def read_sheet(
    content: bytes | str,
    header: bool | None = None,
    target: str | None = None,
    text: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    worksheet: str | None = None,
    quantity: bool | None = None,
    weight: Sequence[str] | Literal[False] = (),
) -> Sheet:
    """Whatever is not named is guessed. `weight` names the columns that count the rows; False says that none does."""
    source = files.source_of(content, encoding, worksheet)
    grid, layout_notes = find_grid(source)
    decimal, decimal_notes = decimal_mark(grid, source.decimal)
    if header is None and source.declared:
        header = True
    grid, header, header_notes = _with_names(grid, header, decimal)
    grid, total_notes = without_totals(grid, decimal)
    limits.check_shape(*grid.shape)
    names = list(grid.columns)

    declared = (source.declared or Declared()).among(names)
    kinds: dict[str, Kind] = dict.fromkeys(declared.unused, "ignore")
    kinds.update((find_name(name, names), "ignore") for name in ignore)
    kinds.update((find_name(name, names), "text") for name in text)
    words = {*declared.text, *(name for name, kind in kinds.items() if kind == "text")}

    @cache
    def read(name: str) -> Values:
        return as_text(grid[name]) if name in words else guess.values_of(grid[name], decimal)

    columns = Columns(names, len(grid), read, lambda name: len(as_text(grid[name]).different))
    aimed = aim(columns, declared, target, weight, quantity, set_aside=kinds)
    unused = [name for name in (*declared.weights, *aimed.unused) if name not in (aimed.target, *aimed.counts)]
    spare: dict[str, Kind] = dict.fromkeys(unused, "ignore")
    sheet = Sheet(
        grid,
        aimed.target,
        spare | kinds,
        decimal,
        header,
        told=(*source.notes, *layout_notes, *decimal_notes, *header_notes, *total_notes, *aimed.notes),
        target_is_guess=aimed.target_is_guess,
        encoding=source.encoding,
        worksheets=source.worksheets,
        worksheet=source.worksheet,
        is_quantity=bool(quantity),
        counts=aimed.counts,
        counts_are_guess=aimed.counts_are_guess,
    )
    if quantity is None and sheet.target not in words:
        sheet = sheet.with_quantity_guessed()
    if weight:
        sheet.check_counted()
    return sheet.settled(text=declared.text)


def decimal_mark(grid: pd.DataFrame, usual: DecimalMark) -> tuple[DecimalMark, list[Note]]:
    sample = grid.iloc[: 1 + 20_000 // grid.shape[1]].to_numpy().ravel()
    marked = {cell for cell in sample if "." in cell or "," in cell}
    lead = sum(
        (cells.number_with(cell, ".") is not None) - (cells.number_with(cell, ",") is not None) for cell in marked
    )
    if lead == 0:
        return usual, _doubtful_numbers(marked, usual)
    return "." if lead > 0 else ",", []


def _with_names(grid: pd.DataFrame, header: bool | None, decimal: DecimalMark) -> tuple[pd.DataFrame, bool, list[Note]]:
    """The rows of data under their columns' names, and whether the file had those."""
    notes = []
    if header is None:
        if guess.has_group_headings(grid, decimal):
            notes.append(TWO_HEADERS)
            grid = grid.iloc[1:]
        header, doubts = guess.header(grid, decimal)
        notes += doubts
    if header:
        grid, repeats = without_repeated_header(grid)
        notes += repeats
    return headed(grid, header), header, notes


def without_repeated_header(grid: pd.DataFrame) -> tuple[pd.DataFrame, list[Note]]:
    """As when two files were joined, or a table was copied from several pages."""
    alike = np.arange(len(grid)) > 0
    for _, column in grid.items():
        alike &= (column == column.iloc[0]).to_numpy()
        if not alike.any():
            return grid, []
    return grid[~alike], [Note(f"The header is repeated further down; {count(int(alike.sum()), 'repeat')} left out.")]


def _doubtful_numbers(marked: set[str], decimal: DecimalMark) -> list[Note]:
    """Say how `1,200` was read, where nothing in the file settles it."""
    for cell in sorted(marked):
        if re.search(r"\d[.,]\d{3}\b", cell) and (value := cells.number_with(cell, decimal)) is not None:
            return [Note(f"Numbers such as “{cell}” were read as {cells.spelled(value)}.")]
    return []
