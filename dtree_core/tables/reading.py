"""From a file, or pasted text, to a `Sheet`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import count
from dtree_core.tables import cells, counts, files, guess, limits
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.grids import headed
from dtree_core.tables.guess import Kind
from dtree_core.tables.layout import find_grid
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.sheet import Sheet
from dtree_core.tables.source import Declared
from dtree_core.tables.values import Values, as_text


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
    """What the user names comes first, then what the file declares; the rest is guessed.

    `weight` names the columns that count the rows. False says that none does.
    """
    source = files.source_of(content, encoding, worksheet)
    grid, layout_notes = find_grid(source)
    decimal, decimal_notes = decimal_mark(grid, source.decimal)
    if header is None and source.declared:
        header = True
    grid, header, header_notes = _with_names(grid, header, decimal)
    limits.check_shape(*grid.shape)
    names = list(grid.columns)

    def present(declared_names: Iterable[str]) -> list[str]:
        return [name for written in declared_names if (name := " ".join(written.split())) in names]

    declared = source.declared or Declared()
    kinds: dict[str, Kind] = dict.fromkeys(present(declared.unused), "ignore")
    kinds.update((find_name(name, names), "ignore") for name in ignore)
    kinds.update((find_name(name, names), "text") for name in text)
    words = {*present(declared.text), *(name for name, kind in kinds.items() if kind == "text")}

    @cache
    def read(name: str) -> Values:
        return as_text(grid[name]) if name in words else guess.values_of(grid[name], decimal)

    named = None if target is None else find_name(target, names)
    counted = counts.named(weight or (), names, named, quantity)
    named = named or next((name for name in present(declared.targets) if name not in counted), None)
    if not counted and weight is not False:
        counted = tuple(name for name in present(declared.weights)[:1] if name != named and name not in kinds)
    kinds.update((name, "ignore") for name in present(declared.weights) if name not in (*counted, *kinds, named))
    counts_are_guess = not counted and weight is not False
    count_notes: list[Note] = []
    if counts_are_guess:
        taken = {*kinds, named or ""}
        counted, count_notes = counts.guess(names, read, taken, by_class=named is None and not quantity)
    target_notes: list[Note] = []
    if len(counted) > 1:
        target = counted[-1]
    elif named is None:
        uncounted = [name for name in names if name not in (*counted, *declared.weights)] or names
        target, target_notes = guess.target(uncounted, lambda name: len(as_text(grid[name]).different))
    else:
        target = named
    sheet = Sheet(
        grid,
        target,
        kinds,
        decimal,
        header,
        told=(*source.notes, *layout_notes, *decimal_notes, *header_notes, *target_notes, *count_notes),
        target_is_guess=named is None and len(counted) < 2,
        encoding=source.encoding,
        worksheets=source.worksheets,
        worksheet=source.worksheet,
        counts=counted,
        counts_are_guess=counts_are_guess,
    )
    if quantity is not None:
        sheet = replace(sheet, is_quantity=quantity)
    elif target not in words:
        sheet = sheet.with_quantity_guessed()
    if weight:
        sheet.check_counted()
    return sheet.settled(text=present(declared.text))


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
            notes.append(Note("The header has two rows. The second gives the columns their names."))
            grid = grid.iloc[1:]
        header, doubts = guess.header(grid, decimal)
        notes += doubts
    if header and (repeats := _repeats_of_first_row(grid)).size:
        notes.append(Note(f"The header is repeated further down; {count(len(repeats), 'repeat')} left out."))
        grid = grid.drop(grid.index[repeats])
    return headed(grid, header), header, notes


def _repeats_of_first_row(grid: pd.DataFrame) -> Ints:
    alike = np.arange(len(grid)) > 0
    for _, column in grid.items():
        alike &= (column == column.iloc[0]).to_numpy()
        if not alike.any():
            break
    return np.flatnonzero(alike)


def _doubtful_numbers(marked: set[str], decimal: DecimalMark) -> list[Note]:
    """Say how `1,200` was read, where nothing in the file settles it."""
    for cell in sorted(marked):
        if re.search(r"\d[.,]\d{3}\b", cell) and (value := cells.number_with(cell, decimal)) is not None:
            return [Note(f"Numbers such as “{cell}” were read as {cells.spelled(value)}.")]
    return []
