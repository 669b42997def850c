"""The guesses made when a table is opened: has it a header, and what does each column hold?"""

import re
from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.tables import cells
from dtree_core.tables.cells import DecimalMark

Kind = Literal["number", "text", "names", "ignore"]
KINDS: dict[Kind, str] = {"number": "Numbers", "text": "Text", "names": "Row names", "ignore": "Not used"}

_WORD, _HUMP = re.compile(r"[^\W_]+"), re.compile(r"(?<=[a-z])(?=[A-Z])")  # PassengerId is two words
_THING = "user|customer|cust|client|student|patient|passenger|employee|emp|record|row|item|sample|loan|order|case"
_IDENTIFIER = re.compile(
    rf"(.* )?(id|no|nr|uuid)|(r|t|u|s|p|{_THING})id|(s|sr|sl|roll)no|id (?!of ).*|identifier|serial"
    rf"|(id|roll|serial|{_THING}) (number|num)|.*(编号|序号|学号)"
)
_ROW_WORD = re.compile(
    r"|(day|example|ex|instance|sample|row|record|case|obs|observation|index|idx|item|number|num)s?"
    r"|unnamed \d+|column \d+"
)


def holds_numbers(column: pd.Series, mark: DecimalMark) -> bool:
    """All numbers, or so nearly all that the rest must be slips of the finger."""
    values, odd = cells.numbers(column, mark)
    present = values[~np.isnan(values)]
    if not odd:
        return len(present) > 0
    return len(odd) <= 2 and len(np.unique(present)) >= 5


def has_header(grid: pd.DataFrame, mark: DecimalMark) -> bool:
    """The first row is a header unless it looks like the rows below it."""
    looks_like_data = False
    for _, column in grid.items():
        first, below = column.iloc[0], column.iloc[1:]
        if holds_numbers(below.iloc[:1000], mark):
            if cells.number(first, mark) is None:
                return True
        elif first not in cells.BLANKS and not below.is_unique:
            if cells.fold(first) not in map(cells.fold, below.unique()):
                return True
        else:
            continue
        looks_like_data |= first != ""
    return not looks_like_data


def has_group_headings(grid: pd.DataFrame, mark: DecimalMark) -> bool:
    """Whether a row of headings that each span several columns stands above the real header."""
    if len(grid) < 4 or grid.shape[1] < 3 or len(set(grid.iloc[0]) - {""}) > (grid.shape[1] + 1) // 2:
        return False
    below = grid.iloc[1]
    return below.is_unique and "" not in set(below) and has_header(grid, mark) and has_header(grid.iloc[1:], mark)


def naming_columns(features: Mapping[str, pd.Series]) -> list[str]:
    """The columns that only tell the rows apart. One feature is always left."""
    found = [name for name, column in features.items() if _names_rows(name, column)]
    return found[:-1] if len(found) == len(features) else found


def _names_rows(name: str, column: pd.Series) -> bool:
    called = " ".join(_WORD.findall(_HUMP.sub(" ", name).lower()))
    if not _IDENTIFIER.fullmatch(called) and column.dtype.kind in "iuf":
        counts_rows = _ROW_WORD.fullmatch(called) and column.min() in (0, 1) and (column % 1 == 0).all()
        if not (counts_rows and column.max() - column.min() == len(column) - 1):
            return False
    return len(column) > 1 and column.iloc[:100].is_unique and column.is_unique
