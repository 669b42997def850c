"""The guesses made when a table is opened: has it a header, which column is the target, and what does each hold?"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Bools, Floats
from dtree_core.tables import cells, limits
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.names import sense_of
from dtree_core.tables.notes import Note
from dtree_core.tables.values import NumberValues, TextValues, Values, as_numbers, as_text

Kind = Literal["number", "text", "names", "ignore"]
KINDS: dict[Kind, str] = {"number": "Numbers", "text": "Text", "names": "Row names", "ignore": "Not used"}
FEATURE_KINDS: tuple[Kind, ...] = ("number", "text")

SAMPLE_ROWS = 1_000  # rows or values looked at, where that is enough to tell


def holds_numbers(read: NumberValues) -> bool:
    """All numbers, or so nearly all that the rest must be slips of the finger."""
    present = read.values[~np.isnan(read.values)]
    if not read.odd:
        return len(present) > 0
    return len(read.odd) <= 2 and len(np.unique(present)) >= 5


def values_of(column: pd.Series, decimal: DecimalMark) -> Values:
    return read if holds_numbers(read := as_numbers(column, decimal)) else as_text(column)


def doubt_about_text(name: str, column: pd.Series, read: NumberValues) -> list[Note]:
    """For a column of mostly numbers, too few of them different to be sure that the rest are slips."""
    if not 0 < len(read.odd) <= 2 or np.count_nonzero(~np.isnan(read.values)) <= 2 * len(read.odd):
        return []
    row = read.odd[0]
    said = f"“{name}” is read as text, because of “{column.iloc[row][:60]}” in row {row + 1}. Is that cell a slip?"
    return [Note(said, column=name)]


def header(grid: pd.DataFrame, decimal: DecimalMark) -> tuple[bool, list[Note]]:
    """Whether the first row names the columns."""
    lead = header_lead(grid, decimal)
    if lead > 0:
        return True, []
    if lead == 0 or _counts_up(grid.iloc[0].tolist()):
        said = "The first row was taken for the columns' names. You can have it read as data instead."
        return True, [Note(said, "header", False)]
    said = "The first row looks like the others, so it is taken for data. You can have it name the columns instead."
    return False, [Note(said, "header", True)]


def header_lead(grid: pd.DataFrame, decimal: DecimalMark) -> float:
    """The columns' votes for a header, less their votes for data. A word over numbers outweighs them all."""
    return sum(_vote(column.iloc[0], column.iloc[1:], decimal) for _, column in grid.items())


def _vote(first: str, below: pd.Series, decimal: DecimalMark) -> float:
    if first in cells.BLANKS:
        return 0
    if holds_numbers(as_numbers(below.iloc[:SAMPLE_ROWS], decimal)):
        return np.inf if cells.measure(first, decimal)[0] is None else -1
    different = {cells.fold(word) for word in below.iloc[: 20 * SAMPLE_ROWS].unique().tolist()}
    if cells.fold(first) in different:
        return -1
    return 1 if 2 * len(different) <= min(len(below), 100) else 0


def _counts_up(row: list[str]) -> bool:
    """As in `0, 1, 2` or `2021, 2022, 2023`. The last may stand apart, as the target's."""
    found = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 10]
    run = found[: max(3, len(found) - 1)]
    return len(run) >= 3 and run == list(range(run[0], run[0] + len(run)))


def has_group_headings(grid: pd.DataFrame, decimal: DecimalMark) -> bool:
    """Whether a row of headings that each span several columns stands above the real header."""
    if len(grid) < 4 or grid.shape[1] < 3:
        return False
    above = grid.iloc[0]
    below = grid.iloc[1]
    is_heading = above != below  # a name may be merged down through both rows
    if len(set(above[is_heading]) - {""}) > (grid.shape[1] + 1) // 2 or not below.is_unique or "" in set(below):
        return False
    return header_lead(grid.loc[:, is_heading], decimal) >= 0 and header_lead(grid.iloc[1:], decimal) > 0


def target(names: Sequence[str], values_in: Callable[[str], int]) -> tuple[str, list[Note]]:
    """The column to predict."""
    last = names[-1]
    usual = next((name for name in reversed(names) if could_be_target(name)), last)
    outcome = next((name for name in reversed(names) if sense_of(name) == "outcome"), usual)
    if outcome != usual and values_in(last) != 2:
        return outcome, [target_note(outcome, "because of its name", usual if sense_of(last) == "count" else last)]
    if usual != last:
        return usual, [target_note(usual, f"since “{last}” is not named like an answer", last)]
    return last, [target_note(last, "the last column", outcome)] if outcome != last else []


def could_be_target(name: str) -> bool:
    return sense_of(name) not in ("identifier", "remark", "count")


def target_note(chosen: str, reason: str, other: str) -> Note:
    return Note(f"The tree predicts “{chosen}”, {reason}. You can have it predict “{other}” instead.", "target", other)


def quantity(name: str, answers: NumberValues, weights: Floats | None = None) -> tuple[bool, list[Note]]:
    """Whether a target of these numbers is a quantity, and not classes."""
    counted = answers.filled if weights is None else answers.filled & (weights > 0)
    found = np.unique(answers.values[counted])
    if len(found) <= 2:
        return False, []
    is_whole = bool((found % 1 == 0).all())
    seldom_repeat = 2 * len(found) > _written_out(counted, weights)
    are_many = len(found) > 10 or (len(found) > 4 and seldom_repeat)
    are_codes = is_whole and _is_numbering(found) and len(found) <= limits.CLASSES
    if not are_codes and (are_many or not is_whole):
        is_clear = len(found) > limits.CLASSES or (seldom_repeat and (len(found) > 20 or not is_whole))
        said = (
            f"“{name}” is read as a quantity, so the tree predicts a number. "
            f"You can have its {len(found)} different values read as classes instead."
        )
        return True, [] if is_clear else [Note(said, "criterion", "entropy")]
    said = f"The {len(found)} numbers in “{name}” are read as classes. You can have it read as a quantity instead."
    return False, [] if are_codes and not are_many else [Note(said, "criterion", "variance")]


def _written_out(rows: Bools, weights: Floats | None) -> int:
    """How many these rows would be if each were written out as often as it counts. A fraction cannot be."""
    if weights is None:
        return int(rows.sum())
    return int(weights[rows].sum() if (weights % 1 == 0).all() else (weights[rows] > 0).sum())


def kinds(
    columns: Mapping[str, Values],
    settled: Mapping[str, Kind],
    weights: Floats | None = None,
) -> tuple[dict[str, Kind], list[Note]]:
    """What each of these columns is used as, beside others that are settled. The target is in neither."""
    found: dict[str, Kind] = {}
    naming = []  # the columns that tell rows apart
    notes = []
    for name, values in columns.items():
        found[name] = plain_kind(values)
        if isinstance(values, TextValues) and _are_dates(values):
            found[name] = "ignore"
            said = f"“{name}” holds dates, so it is not used. You can have it read as text."
            notes.append(Note(said, "text", name, column=name))
        elif _tells_rows_apart(name, values, weights):
            naming.append(name)
    others = [*settled.values(), *(kind for name, kind in found.items() if name not in naming)]
    if not any(kind in FEATURE_KINDS for kind in others):
        naming = naming[:-1]  # one feature is always left
    has_names = "names" in others
    for name in naming:
        found[name] = "ignore" if has_names or sense_of(name) == "remark" else "names"
        has_names |= found[name] == "names"
        notes += _doubt_about_names(name, columns[name], is_first=name == next(iter(columns)))
    return found, notes


def plain_kind(values: Values) -> Kind:
    return "number" if isinstance(values, NumberValues) else "text"


def _are_dates(column: TextValues) -> bool:
    some = [word for word in column.words[:20] if word is not None]
    dated = sum(map(cells.is_date, some))
    return dated > 0 and 4 * dated >= 3 * len(some)


def _tells_rows_apart(name: str, values: Values, weights: Floats | None = None) -> bool:
    sense = sense_of(name)
    if isinstance(values, NumberValues) and sense != "identifier":
        return sense == "row" and _counts_rows(values)
    different, filled = _variety(values)
    if weights is not None and isinstance(values, TextValues) and sense is None:
        different = len(values.take(np.flatnonzero(weights)).different)
        filled = _written_out(values.filled, weights)
    if filled < 2:
        return sense == "remark"
    return different == filled if filled < 8 else 4 * different >= 3 * filled


def _counts_rows(column: NumberValues) -> bool:
    present = np.sort(column.values[~np.isnan(column.values)])
    return len(present) > 1 and _is_numbering(present)


def _is_numbering(in_order: Floats) -> bool:
    """From 0 or 1, with none skipped."""
    return in_order[0] in (0, 1) and bool((np.diff(in_order) == 1).all())


def _variety(values: Values) -> tuple[int, int]:
    """How many different values there are, and in how many cells."""
    if isinstance(values, TextValues):
        return len(values.different), int(values.filled.sum())
    present = values.values[~np.isnan(values.values)]
    return len(np.unique(present)), len(present)


def _doubt_about_names(name: str, values: Values, is_first: bool) -> list[Note]:
    """There is none about values that all differ, where row names are expected."""
    different, filled = _variety(values)
    if different == filled and (is_first or sense_of(name) in ("identifier", "row", "remark")):
        return []
    said = (
        f"“{name}” has {different:,} different values in {filled:,} rows, so the tree does not ask about it. "
        "You can have it read as a text feature."
    )
    return [Note(said, "text", name, column=name)]
