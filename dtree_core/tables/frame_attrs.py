"""A sheet as a DataFrame, with what a DataFrame cannot hold of it kept in its `attrs`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Floats
from dtree_core.common.errors import InputError
from dtree_core.tables import cells, limits
from dtree_core.tables.values import NumberValues, TextValues, Values


class Written(NamedTuple):
    """How a column's numbers were spelled. Should it be the target, `1.1`, `1.10` and `NA` are three classes."""

    spellings: list[str]
    numbers: list[float]
    rows: str  # each row's position in those lists, as one character

    @classmethod
    def of(cls, column: pd.Series, values: Floats) -> Written | None:
        """None if the numbers say it all, or are too many to be classes."""
        codes, found = pd.factorize(column)
        if len(found) > limits.CLASSES + len(cells.BLANKS):
            return None
        numbers = np.empty(len(found))
        numbers[codes] = values
        written = cls(found.tolist(), numbers.tolist(), codes.astype(np.uint8).tobytes().decode())
        is_plain = all(not np.isnan(number) and text == cells.spelled(number) for text, number in written.classes)
        return None if is_plain else written

    @property
    def classes(self) -> list[tuple[str, float]]:
        return [pair for pair in zip(self.spellings, self.numbers, strict=True) if pair[0] not in cells.BLANKS]

    def by_number(self, values: Floats) -> dict[float, str] | None:
        """Each number's spelling; None if these values do not tell their classes apart."""
        has_blanks = np.isnan(values).any()
        classes = [(text, number) for text, number in self.classes if has_blanks or not np.isnan(number)]
        spelling_of = {number: text for text, number in classes if not np.isnan(number)}
        return spelling_of if len(spelling_of) == len(classes) else None

    def by_row(self, column: pd.Series, values: Floats) -> TextValues:
        """Each row's spelling, found by its place in the file, which the frame's index must still give."""
        codes = np.frombuffer(self.rows.encode(), np.uint8)
        rows = column.index.to_numpy()
        has_places = rows.dtype.kind == "i" and ((rows >= 0) & (rows < len(codes))).all()
        if not (has_places and np.array_equal(np.array(self.numbers)[codes[rows]], values, equal_nan=True)):
            raise InputError(
                f"The classes of “{column.name}” cannot be told apart as numbers. Read it with text=[{column.name!r}]."
            )
        return TextValues(codes, [None if text in cells.BLANKS else text for text in self.spellings]).take(rows)


@dataclass(frozen=True)
class FrameAttrs:
    target: str | None = None  # unless it was only guessed
    features: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # only those that no guess would set aside
    counts: list[str] = field(default_factory=list)  # unless they were only guessed
    units: dict[str, str] = field(default_factory=dict)
    written: dict[str, Written] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: pd.DataFrame) -> FrameAttrs:
        if "dtree" not in frame.attrs:
            return cls()
        fields = json.loads(frame.attrs["dtree"])
        return cls(**fields | {"written": {name: Written(*parts) for name, parts in fields["written"].items()}})


def to_frame(columns: Mapping[str, Values], grid: pd.DataFrame, attrs: FrameAttrs) -> pd.DataFrame:
    frame = pd.DataFrame({name: _array(values) for name, values in columns.items()})
    numeric = {name: values for name, values in columns.items() if isinstance(values, NumberValues)}
    attrs = replace(
        attrs,
        units={name: read.unit for name, read in numeric.items() if read.unit},
        written={name: kept for name, read in numeric.items() if (kept := Written.of(grid[name], read.values))},
    )
    frame.attrs["dtree"] = json.dumps(vars(attrs))  # as text, since pandas copies `attrs` deeply at every step
    return frame


def _array(column: Values) -> Any:
    if isinstance(column, TextValues):
        return pd.array(list(column.words), dtype="str").take(column.codes)
    is_whole = (column.values % 1 == 0).all() and (abs(column.values) < 2**53).all()
    return column.values.astype(int) if is_whole else column.values
