"""What a typed cell means: a number as people write it, a word however it is spelled, or a blank."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from dtree_core.common.errors import InputError

DecimalMark = Literal[".", ","]

BLANKS = ("", "?")
NUMERIC_BLANKS = frozenset({*BLANKS, "na", "n/a", "#n/a", "nan", "null", "-", "–", "—"})

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|Rs\.?|INR|USD|EUR|GBP|CHF)"
_WRAPPING = re.compile(
    rf"([-+]?)(?:{_CURRENCY} ?([-+]?))?([\d.,' ]*\d[.,]?)(e[-+]?\d+|k|(?-i:M))? ?(?:%|{_CURRENCY})?", re.I
)
_UNIT = re.compile(
    r"(?<=\d) ?(?:[kmµ]?g|lbs?|oz|[kcm]?m|ft|in|mi|m?l|m?s|sec|mins?|h|hrs?|hours?|days?|months?|yrs?|years?"
    r"|°[cf]?|℃|km/h|mph|[kmgt]b|k?cal|m²|sq ?ft)$",
    re.I,
)
_SIGN = re.compile(rf"%|{_CURRENCY}", re.I)
_SAME_UNIT = {
    **{"rs": "₹", "rs.": "₹", "inr": "₹", "usd": "$", "us$": "$", "eur": "€", "gbp": "£", "℃": "°c"},
    **{"sec": "s", "hr": "h", "hour": "h", "yr": "year"},
}
_DIGITS = {
    decimal: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ])(?:\d{{2,3}}\2)*\d{{3}})(?:[{decimal}](\d*))?")
    for decimal, group in ((".", ","), (",", "."))
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"[0-3]?\d(st|nd|rd|th)?"
_YEAR = r"(1[6-9]|2[01])\d\d"
_DATE = (
    r"([a-z]{3,9},? )?"  # the day of the week
    rf"({_YEAR}[-/.][01]?\d[-/.]{_DAY}|{_YEAR}[-/](0\d|1[0-2])|{_YEAR}年\d\d?月(\d\d?日)?"
    rf"|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_DAY}/{_DAY}/\d\d|[0-3]\d[-.][0-3]\d[-.]\d\d"
    rf"|{_DAY}\.?[- /]?{_MONTH},?[- /]?({_YEAR}|\d\d)|{_MONTH}[- ]({_DAY},? )?{_YEAR})"
    r"(,?[ T]\d\d?:\d\d.*)?"
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as Chinese and Japanese keyboards type
_LOOKALIKES = str.maketrans("−–’\u00a0\u202f\u2009", "--'   ") | _FULL_WIDTH


def number_with(cell: str, decimal: DecimalMark) -> float | None:
    """`45,000`, `₹4,50,000`, `12%`, `125K` or `(3.5)`, with this decimal mark; None if it is no such number."""
    text = cell.translate(_LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (wrapped := _WRAPPING.fullmatch(text)) or not (digits := _DIGITS[decimal].fullmatch(wrapped[3])):
        return None
    whole = digits[1].replace(digits[2], "") if digits[2] else digits[1]
    exponent = (wrapped[4] or "").lower().replace("k", "e3").replace("m", "e6")
    value = float(f"{wrapped[1] or wrapped[2] or ''}{whole}.{digits[3] or 0}{exponent}")
    return value if math.isfinite(value) else None


def number(cell: str, decimal: DecimalMark = ".") -> float | None:
    """The cell's number, NaN for a blank, or None. `decimal` settles the cells that can be read both ways."""
    if cell.lower() in NUMERIC_BLANKS:
        return math.nan
    value = number_with(cell, decimal)
    return number_with(cell, "," if decimal == "." else ".") if value is None else value


def measure(cell: str, decimal: DecimalMark = ".") -> tuple[float | None, str]:
    """The cell's number, as `number` gives it, and its unit: `g` for `60 g`, `$` for `$5`, empty if it has none."""
    value = number(cell, decimal)
    if cell[:1].isdigit() and cell[-1:].isdigit():
        return value, ""
    if value is not None:
        found = _SIGN.search(cell.translate(_LOOKALIKES))
    elif found := _UNIT.search(cell):
        value = number(cell[: found.start()], decimal)
    if value is None or not found:
        return value, ""
    unit = re.sub(r"(?<=\w\w)s$", "", found[0].strip().lower())
    return value, _SAME_UNIT.get(unit, unit)


class NotANumberError(InputError):
    """A cell in a column of numbers that is not one, or is in another unit. Rows count from 0."""

    def __init__(self, column: str, row: int, cell: str, unit: str) -> None:
        super().__init__(f"“{cell[:60]}” in column “{column}”, row {row + 1}, {fault(cell, unit)}.")
        self.column = column


def fault(cell: str, unit: str) -> str:
    """Why the cell is no number of a column with this unit."""
    if not (own := measure(cell)[1]):
        return "is not a number"
    return f"is in {own}, but the table's numbers " + (f"are in {unit}" if unit else "have no unit")


def fold(word: str) -> str:
    """Equal for spellings that count as one value: letter case, spacing and a final full stop make no difference."""
    if not word.isascii():
        word = unicodedata.normalize("NFC", word).translate(_FULL_WIDTH)
    word = " ".join(word.casefold().split())
    return word.removesuffix(".") or word


def in_order(values: Iterable[str | None]) -> list[str | None]:
    """Sorted as a person would: numbers by size, words without regard to case, the blank last."""
    different = set(values)
    ordered = sorted(sorted(value for value in different if value is not None), key=str.casefold)
    if all(map(str.isdecimal, ordered)):  # the usual classes of a DataFrame, and much the quicker to read
        ordered.sort(key=float)
    elif all_numbers(ordered):
        ordered.sort(key=lambda value: number_with(value, ".") or 0.0)
    return [*ordered, None] if None in different else [*ordered]


def all_numbers(values: Sequence[str]) -> bool:
    return all(number_with(value, ".") is not None for value in values)


def spelled(value: object) -> str:
    """A DataFrame's value as text: 1.0 is `1`."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def is_date(cell: str) -> bool:
    """A date with a year, and perhaps a time of day."""
    # The pattern is slow to compile, and most tables never need it.
    return bool(re.search(r"\d\d", cell) and len(cell) > 5 and re.fullmatch(_DATE, cell[:60], re.I))
