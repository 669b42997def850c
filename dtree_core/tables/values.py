"""A whole column of cells, read as numbers or as text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.tables.cells import BLANKS, DecimalMark, NotANumberError, fold, measure


class NumberValues(NamedTuple):
    values: Floats  # NaN where blank
    unit: str = ""
    odd: Sequence[int] = ()  # the rows of the first few cells that are no numbers; with three, reading stops

    @property
    def filled(self) -> Bools:
        return ~np.isnan(self.values)


def as_numbers(
    cells: pd.Series, decimal: DecimalMark, unit: str | None = None, excused: Bools | None = None
) -> NumberValues:
    """A column as numbers in one unit, since 500 g and 2 kg cannot be compared. Excused rows may hold anything."""
    if decimal == "." and (plain := _plain_numbers(cells)) is not None:
        return NumberValues(plain)
    codes, found = pd.factorize(cells)
    spellings: list[str] = found.tolist()
    matters = np.bincount(codes if excused is None else codes[~excused], minlength=len(spellings))
    if unit is None:
        units = Counter(own for spelling in spellings[:20] if (own := measure(spelling, decimal)[1]))
        unit = max(units, key=units.__getitem__, default=None)
    values = np.full(len(spellings), np.nan)
    odd: list[int] = []
    for code, spelling in enumerate(spellings):
        value, own = measure(spelling, decimal)
        if unit is None and own:
            unit = own
        if value is not None and own in ("", unit):
            values[code] = value
        elif matters[code]:
            rows = codes == code if excused is None else (codes == code) & ~excused
            odd += np.flatnonzero(rows)[:3].tolist()
            if len(odd) > 2:
                break
    return NumberValues(values[codes], unit or "", sorted(odd))


def checked_numbers(name: str, cells: pd.Series, read: NumberValues) -> NumberValues:
    """Refuses the first odd cell."""
    if read.odd:
        raise NotANumberError(name, read.odd[0], cells.iloc[read.odd[0]], read.unit)
    return read


def checked_amounts(name: str, cells: pd.Series, read: NumberValues) -> NumberValues:
    """For a target that is to be a quantity. If no cell is a number, that was hardly meant."""
    if read.odd and np.isnan(read.values).all():
        slip = NotANumberError(name, read.odd[0], cells.iloc[read.odd[0]], read.unit)
        raise InputError(f"“{name}” holds text, so it is no quantity: {slip} For classes, choose entropy or gini.")
    return checked_numbers(name, cells, read)


def _plain_numbers(cells: pd.Series) -> Floats | None:
    """The usual case, read a hundred times faster."""
    text = pa.array(cells.mask(cells == "") if len(cells) > 200 else cells)
    try:
        values: Floats = text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return None if np.isinf(values).any() else values


class TextValues(NamedTuple):
    """A column of text. Each row has a position in `words`, where None is a blank and a word may come twice."""

    codes: Ints
    words: Sequence[str | None]

    @property
    def different(self) -> list[str]:
        return [word for word in dict.fromkeys(self.words) if word is not None]

    @property
    def filled(self) -> Bools:
        return np.array([word is not None for word in self.words], dtype=bool)[self.codes]

    def take(self, rows: Ints) -> "TextValues":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return TextValues(codes, [self.words[code] for code in used.tolist()])


Values = NumberValues | TextValues  # one column, read


def as_text(cells: pd.Series) -> TextValues:
    """Each value in its commonest spelling."""
    codes, found = pd.factorize(cells)
    spellings: list[str] = found.tolist()
    keys = [None if spelling in BLANKS else fold(spelling) for spelling in spellings]
    if len(set(keys) - {None}) in (1, len(keys) - keys.count(None)):
        # Either there is nothing to merge, or case is all that tells the values apart (AA, Aa, aa).
        return TextValues(codes, [None if spelling in BLANKS else spelling for spelling in spellings])
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for key, spelling, count in zip(keys, spellings, np.bincount(codes).tolist(), strict=True):
        if key is not None:
            groups[key][spelling] = count
    shown = {key: min(seen, key=lambda s: (-seen[s], s.isupper(), s)) for key, seen in groups.items()}
    return TextValues(codes, [None if key is None else shown[key] for key in keys])
