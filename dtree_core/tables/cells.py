"""What a typed cell means: a number as people write it, a word however it is spelled, or a blank."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.common.arrays import Floats, Ints

DecimalMark = Literal[".", ","]

BLANKS = ("", "?")
NUMERIC_BLANKS = frozenset({*BLANKS, "na", "n/a", "#n/a", "nan", "null", "-", "–", "—"})

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|Rs\.?|INR|USD|EUR|GBP|CHF)"
_WRAPPING = re.compile(rf"([-+]?)(?:{_CURRENCY} ?([-+]?))?([\d.,' ]*\d[.,]?)(e[-+]?\d+|k)? ?(?:%|{_CURRENCY})?", re.I)
_UNIT = re.compile(
    r"(?<=\d) ?(?:[kmµ]?g|lbs?|oz|[kcm]?m|ft|in|mi|m?l|m?s|sec|mins?|h|hrs?|hours?|days?|months?|yrs?|years?"
    r"|°[cf]?|℃|km/h|mph|[kmgt]b|k?cal|m²|sq ?ft)$",
    re.I,
)
_DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ])(?:\d{{2,3}}\2)*\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in ((".", ","), (",", "."))
}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as Chinese and Japanese keyboards type
_LOOKALIKES = str.maketrans("−–’\u00a0\u202f\u2009", "--'   ") | _FULL_WIDTH


def number_with(cell: str, mark: DecimalMark) -> float | None:
    """`45,000`, `₹4,50,000`, `12%`, `125K` or `(3.5)`, with this decimal mark; None if it is no such number."""
    text = cell.translate(_LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (wrapped := _WRAPPING.fullmatch(text)) or not (digits := _DIGITS[mark].fullmatch(wrapped[3])):
        return None
    whole = digits[1].replace(digits[2], "") if digits[2] else digits[1]
    exponent = (wrapped[4] or "").lower().replace("k", "e3")
    value = float(f"{wrapped[1] or wrapped[2] or ''}{whole}.{digits[3] or 0}{exponent}")
    return value if math.isfinite(value) else None


def number(cell: str, mark: DecimalMark = ".") -> float | None:
    """The cell's number, NaN for a blank, or None. `mark` settles the cells that can be read both ways."""
    if cell.lower() in NUMERIC_BLANKS:
        return math.nan
    value = number_with(cell, mark)
    return number_with(cell, "," if mark == "." else ".") if value is None else value


def numbers(cells: pd.Series, mark: DecimalMark) -> tuple[Floats, list[int]]:
    """A column as numbers, and the rows of its first few cells that are none. With three, it gives up."""
    if mark == "." and (plain := _plain_numbers(cells)) is not None:
        return plain, []
    codes, spellings = pd.factorize(cells)
    values, odd = np.full(len(spellings), np.nan), []
    unit = None  # a column may have one: 500 g and 2 kg cannot be compared by their numbers
    for code, spelling in enumerate(spellings.tolist()):
        value = number(spelling, mark)
        if value is None and (found := _UNIT.search(spelling)):
            own = re.sub(r"(?<=\w\w)s$", "", found[0].strip().lower())
            if own == (unit := unit or own):
                value = number_with(spelling[: found.start()], mark)
        if value is not None:
            values[code] = value
            continue
        odd += np.flatnonzero(codes == code)[:3].tolist()
        if len(odd) > 2:
            break
    return values[codes], sorted(odd)


def _plain_numbers(cells: pd.Series) -> Floats | None:
    """The usual case, read a hundred times faster."""
    text = pa.array(cells.mask(cells == "") if len(cells) > 200 else cells)
    try:
        values: Floats = text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return None if np.isinf(values).any() else values


def decimal_mark(cells: Iterable[str], usual: DecimalMark) -> DecimalMark:
    """The mark under which more of these cells are numbers."""
    lead = sum((number_with(cell, ".") is not None) - (number_with(cell, ",") is not None) for cell in cells)
    return usual if lead == 0 else "." if lead > 0 else ","


def fold(word: str) -> str:
    """Equal for spellings that count as one value."""
    return " ".join(unicodedata.normalize("NFC", word).translate(_FULL_WIDTH).casefold().split())


def words(cells: pd.Series) -> tuple[Ints, list[str | None]]:
    """Each row's code, and each code's word in its commonest spelling. A word may have several codes."""
    codes, found = pd.factorize(cells)
    spellings: list[str] = found.tolist()
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    keys = [None if spelling in BLANKS else fold(spelling) for spelling in spellings]
    if len(set(keys) - {None}) in (1, len(keys) - keys.count(None)):
        # Either there is nothing to merge, or case is all that tells the values apart (AA, Aa, aa).
        return codes, [key and spelling for key, spelling in zip(keys, spellings, strict=True)]
    for key, spelling, count in zip(keys, spellings, np.bincount(codes).tolist(), strict=True):
        if key is not None:
            groups[key][spelling] = count
    shown = {key: min(seen, key=lambda s: (-seen[s], s.isupper(), s)) for key, seen in groups.items()}
    return codes, [key and shown[key] for key in keys]


def in_order(values: Iterable[str | None]) -> list[str | None]:
    """Sorted as a person would: numbers by size, words without regard to case, the blank last."""
    different = set(values)
    ordered = sorted(sorted(value for value in different if value is not None), key=str.casefold)
    if all_numbers(ordered):
        ordered.sort(key=lambda value: number_with(value, ".") or 0.0)
    return [*ordered, None] if None in different else [*ordered]


def all_numbers(values: Sequence[str]) -> bool:
    return all(number_with(value, ".") is not None for value in values)


def spelled(value: object) -> str:
    """A DataFrame's value as text: 1.0 is `1`."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)
