"""From a file's rows to a `Sheet`: find the table among titles, gaps and footnotes."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.common.arrays import Ints, starts_of
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.tables import cells, files, guess, limits
from dtree_core.tables.files import Source
from dtree_core.tables.frames import find_column
from dtree_core.tables.sheet import FORMULA_START, Sheet, headed

BATCH = 2_000  # rows
SPARE = 50  # rows and columns allowed past the limits, for titles and margins


def read_sheet(
    content: bytes | str,
    header: bool | None = None,
    target: str | None = None,
    text: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> Sheet:
    """Read a file's bytes, or pasted text."""
    source = files.from_bytes(content) if isinstance(content, bytes) else files.from_text(content)
    grid, notes = find_grid(source)
    marked = marked_cells(grid)
    decimal = cells.decimal_mark(marked, source.decimal)
    if decimal != cells.decimal_mark(marked, "." if decimal == "," else ","):
        notes += _doubtful_numbers(marked, decimal)
    if header is None:
        if guess.has_group_headings(grid, decimal):
            notes.append("The header has two rows. The second gives the columns their names.")
            grid = grid.iloc[1:]
        header = source.has_header or guess.has_header(grid, decimal)
    if header and (repeats := _repeats_of_first_row(grid)).size:
        notes.append(f"The header is repeated further down; {count(len(repeats), 'repeat')} left out.")
        grid = grid.drop(grid.index[repeats])
    grid = headed(grid, header)
    limits.check_shape(*grid.shape)
    sheet = Sheet.guessed(grid, decimal, target, source.text_columns, ignore)
    for name in text:
        sheet = sheet.with_kind(find_column(name, sheet.names), "text")
    return replace(sheet, had_header=header, notes=(*source.notes, *notes))


def marked_cells(grid: pd.DataFrame) -> set[str]:
    """Some of the cells that could show which decimal mark the file uses."""
    sample = grid.iloc[: 1 + 20_000 // grid.shape[1]].to_numpy().ravel()
    return {cell for cell in sample if "." in cell or "," in cell}


def find_grid(source: Source) -> tuple[pd.DataFrame, list[str]]:
    """The block of cells that is the table, header included, and notes on what was left out."""
    flat, lengths = _gather(source.rows)
    starts = starts_of(lengths)
    at = np.flatnonzero(pc.not_equal(flat, "").to_numpy(zero_copy_only=False))
    row_of = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[at]
    filled = np.bincount(row_of, minlength=len(lengths))
    reach = np.zeros(len(lengths), dtype=int)  # how far along each row its last filled cell is
    reach[row_of] = at - starts[row_of] + 1
    if not filled.any():
        raise InputError("There is no table here: it is empty.")

    rows, notes = np.flatnonzero(filled), []
    body = _body(rows, filled, reach)
    for name, outside in ("above", rows[rows < body[0]]), ("below", rows[rows > body[-1]]):
        if len(outside):
            first = flat[at[row_of.searchsorted(outside[0])]].as_py()
            notes.append(f"Left out {count(len(outside), 'line')} {name} the table, from “{first[:40]}”.")

    in_body = np.isin(row_of, body)
    columns = np.unique(at[in_body] - starts[row_of[in_body]])
    limits.check_shape(len(body) - 1, len(columns))
    limits.check_bytes(len(body) * len(columns))

    def column(position: int) -> pd.Series:
        index = pa.array(starts[body] + position, mask=position >= lengths[body])
        return pd.Series(flat.take(index).fill_null(""), dtype="str")

    grid, width = pd.DataFrame({position: column(position) for position in columns}), int(lengths[body[0]])
    if len(body) > 2 and (reach[body[1:]] == width + 1).all() and _are_row_names(grid.iloc[1:, 0]):
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]  # R and pandas print no heading over them
    elif (ragged := body[(reach[body] > width) | (source.spaced & (lengths[body] != width))]).size:
        line = ragged[0]
        found = " ".join(flat[starts[line] : starts[line] + min(lengths[line], 12)].to_pylist())
        raise InputError(
            f"Line {line + 1} (“{found[:60]}”) has {count(int(lengths[line]), 'cell')}, but line {body[0] + 1} has "
            f"{width:,}. Put quotes around a cell that holds the separator, and ? for a blank."
        )
    return grid, notes


def _are_row_names(column: pd.Series) -> bool:
    values, odd = cells.numbers(column, ".")
    return column.is_unique and bool(odd or (values[0] in (0, 1) and (np.diff(values) == 1).all()))


def _gather(rows: files.Rows) -> tuple[pa.Array, Ints]:
    """All the cells end to end, trimmed, and the length of each row. Stops as soon as a limit is passed."""
    chunks: list[pa.Array] = []
    lengths, non_empty = [np.zeros(0, dtype=int)], 0
    while batch := list(islice(rows, BATCH)):
        if max(map(len, batch)) > limits.COLUMNS + SPARE:
            limits.check_shape(0, max(len(row) - row.count("") for row in batch))
            batch = [_without_empty_tail(row) for row in batch]
        non_empty += sum(map(any, batch))
        limits.check_shape(max(non_empty - SPARE, len(chunks) * BATCH // 3), 0)  # empty lines count for a third
        listed = pa.array(batch, pa.large_list(pa.large_string()))
        flat = pc.utf8_trim(listed.flatten(), "\0 \t\n\v\f\u00a0\u2009\u202f\u3000\u200b\ufeff")
        if pc.any(pc.starts_with(flat, "'")).as_py():
            flat = pc.replace_substring_regex(flat, f"^'({FORMULA_START})", r"\1")
        chunks.append(flat)
        lengths.append(listed.value_lengths().to_numpy())
    return pa.chunked_array(chunks, pa.large_string()).combine_chunks(), np.concatenate(lengths)


def _without_empty_tail(row: list[str]) -> list[str]:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=0)]


def _body(rows: Ints, filled: Ints, reach: Ints) -> Ints:
    """The rows from the header to the last row of data. Titles and footnotes are much shorter than those."""
    usual = np.quantile(reach[rows], 0.75, method="higher")
    if filled.max() == 1:
        return rows

    def is_title(at: int) -> bool:
        row, stands_apart = rows[at], rows[at + 1] - rows[at] > 1
        is_sparse = filled[row] == 1 or (filled[row] == 2 and reach[row] < usual - 1)
        return bool(reach[row] < usual and (is_sparse or stands_apart))

    first = next((at for at in range(len(rows) - 1) if not is_title(at)), len(rows) - 1)
    gaps = np.flatnonzero(np.diff(rows[first:]) > 1) + first + 1
    footer = rows[gaps[-1] :] if gaps.size and gaps[-1] > first + 1 else rows[:0]
    has_footer = ((reach[footer] < usual) & (filled[footer] <= 2)).all()
    return rows[first : len(rows) - len(footer) * int(has_footer)]


def _repeats_of_first_row(grid: pd.DataFrame) -> Ints:
    alike = np.arange(len(grid)) > 0
    for _, column in grid.items():
        alike &= (column == column.iloc[0]).to_numpy()
        if not alike.any():
            break
    return np.flatnonzero(alike)


def _doubtful_numbers(marked: set[str], decimal: cells.DecimalMark) -> list[str]:
    """Say how `1,200` was read, where nothing in the file settles it."""
    for cell in sorted(marked):
        if re.search(r"\d[.,]\d{3}\b", cell) and (value := cells.number_with(cell, decimal)) is not None:
            return [f"Numbers such as “{cell}” were read as {cells.spelled(value)}."]
    return []
