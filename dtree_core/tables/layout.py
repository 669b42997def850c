"""Finding the table in a file's rows, among titles, gaps and footnotes."""

from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.common.arrays import Ints, starts_of
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.tables import limits
from dtree_core.tables.grids import FORMULA_START
from dtree_core.tables.notes import Note
from dtree_core.tables.separators import SPACES
from dtree_core.tables.source import Rows, Source
from dtree_core.tables.values import as_numbers

BATCH_ROWS = 2_000
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}


def find_grid(source: Source, whole_rows: bool = False) -> tuple[pd.DataFrame, list[Note]]:
    """The block of cells that is the table, header included, and notes on what was left out.

    A short row ends in blanks, unless `whole_rows` are asked for.
    """
    flat, lengths = _gather(source.rows)
    starts = starts_of(lengths)
    at = np.flatnonzero(pc.not_equal(flat, "").to_numpy(zero_copy_only=False))
    row_of = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[at]
    filled = np.bincount(row_of, minlength=len(lengths))
    reach = np.zeros(len(lengths), dtype=int)  # how far along each row its last filled cell is
    reach[row_of] = at - starts[row_of] + 1
    if not filled.any():
        raise InputError("There is no table here: it is empty.")

    def line(row: int) -> str:
        return " ".join(flat[starts[row] : starts[row] + reach[row]].to_pylist()).strip()

    rows = np.flatnonzero(filled)
    notes = []
    body = _body(rows, filled, reach)
    width = int(lengths[body[0]])
    if source.separator:
        _check_one_separator({int(row): line(row) for row in rows[reach[rows] < reach[body[0]]][:100]}, body, width)
    if not whole_rows and len(body) > 2 and lengths[body[-1]] == 1 < width and " " in line(body[-1]):
        body = body[:-1]  # a caption
    for name, outside in ("above", rows[rows < body[0]]), ("below", rows[rows > body[-1]]):
        if len(outside):
            first = line(outside[0])[:40]
            notes.append(Note(f"Left out {count(len(outside), 'line')} {name} the table, from “{first}”."))

    in_body = np.isin(row_of, body)
    columns = np.unique(at[in_body] - starts[row_of[in_body]])
    limits.check_shape(len(body) - 1, len(columns))
    limits.check_bytes(len(body) * len(columns))

    def column(position: int) -> pd.Series:
        index = pa.array(starts[body] + position, mask=position >= lengths[body])
        return pd.Series(flat.take(index).fill_null(""), dtype="str")

    grid = pd.DataFrame({position: column(position) for position in columns})
    if len(body) > 2 and (reach[body[1:]] == width + 1).all() and _are_row_names(grid.iloc[1:, 0]):
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]  # R and pandas print no heading over them
        return grid, notes
    is_ragged = reach[body] > width
    if source.separator in SPACES or (whole_rows and source.separator):  # with spaces, any cell may be the lost one
        is_ragged |= lengths[body] < reach[body[0]]
    if is_ragged.any():
        row = body[is_ragged][0]
        raise InputError(
            f"Line {row + 1} (“{line(row)[:60]}”) has {count(int(lengths[row]), 'cell')}, but line {body[0] + 1} has "
            f"{width:,}. Put quotes around a cell that holds the separator, and ? for a blank."
        )
    return grid, notes


def _check_one_separator(short_lines: dict[int, str], body: Ints, width: int) -> None:
    """Refuse lines that another separator would cut into whole rows. One alone may be a title or a caption."""
    for separator, name in SEPARATORS.items():
        rows = [row for row, line in short_lines.items() if line.count(separator) == width - 1]
        if len(rows) > 1 or any(body[0] < row < body[-1] for row in rows):
            raise InputError(
                f"Line {rows[0] + 1} has {name} between its cells, but line {body[0] + 1} does not. "
                "Use one separator throughout."
            )


def _are_row_names(column: pd.Series) -> bool:
    values, _, odd = as_numbers(column, ".")
    return column.is_unique and bool(odd or (values[0] in (0, 1) and (np.diff(values) == 1).all()))


def _gather(rows: Rows) -> tuple[pa.Array, Ints]:
    """All the cells end to end, trimmed, and the length of each row. Stops as soon as a limit is passed."""
    chunks: list[pa.Array] = []
    lengths = [np.zeros(0, dtype=int)]
    non_empty = 0
    while batch := list(islice(rows, BATCH_ROWS)):
        if max(map(len, batch)) > limits.COLUMNS + limits.SPARE:
            limits.check_shape(0, max(len(row) - row.count("") for row in batch))
            batch = [_without_empty_tail(row) for row in batch]
        non_empty += sum(map(any, batch))
        lines = len(chunks) * BATCH_ROWS
        limits.check_shape(max(non_empty - limits.SPARE, lines // 3), 0)  # an empty line counts for a third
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
        row = rows[at]
        stands_apart = rows[at + 1] - rows[at] > 1
        is_sparse = filled[row] == 1 or (filled[row] == 2 and reach[row] < usual - 1)
        return bool(reach[row] < usual and (is_sparse or stands_apart))

    first = next((at for at in range(len(rows) - 1) if not is_title(at)), len(rows) - 1)
    gaps = np.flatnonzero(np.diff(rows[first:]) > 1) + first + 1
    footer = rows[gaps[-1] :] if gaps.size and gaps[-1] > first + 1 else rows[:0]
    has_footer = ((reach[footer] < usual) & (filled[footer] <= 2)).all()
    return rows[first : len(rows) - len(footer)] if has_footer else rows[first:]
