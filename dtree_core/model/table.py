"""The rows that a tree learns from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints, Numbers
from dtree_core.common.compiled import loop
from dtree_core.common.lazy import cached_property
from dtree_core.model.target import Classes, Target

Value = float | str | None  # one cell; None is a blank
Case = Mapping[str, Value]  # one row to classify, by feature name
NEW_VALUE, NEW_BLANK = -1, -2  # the codes, in a new case, of text that no row of the table has


@loop
def is_blank(cell: float, blank_code: float) -> bool:
    return bool(np.isnan(cell) or cell == blank_code)


@dataclass(frozen=True, eq=False)
class Column:
    """One feature. Numbers are floats, NaN where blank. Text is a position in `categories`."""

    name: str
    values: NDArray[Any]
    categories: tuple[str | None, ...] | None = None  # sorted, with the blank (None) last
    unit: str = ""  # that the numbers were written with, and that a new case may repeat

    @property
    def is_number(self) -> bool:
        return self.categories is None

    @cached_property
    def distinct(self) -> Floats:
        """The different numbers of a numeric column, in order."""
        return np.unique(self.values[~np.isnan(self.values)])

    @cached_property
    def codes(self) -> dict[str | None, int]:
        return {category: code for code, category in enumerate(self.categories or ())}

    @property
    def blank_code(self) -> float:
        return np.nan if self.is_number else self.codes.get(None, NEW_BLANK)

    @property
    def blank(self) -> Bools:
        return np.asarray(np.isnan(self.values) if self.is_number else self.values == self.blank_code)

    def value(self, row: int) -> Value:
        if self.categories is not None:
            return self.categories[int(self.values[row])]
        return None if np.isnan(self.values[row]) else float(self.values[row])

    def take(self, rows: Ints) -> Column:
        return Column(self.name, self.values[rows], self.categories, self.unit)


def _half_ranges(cells: Floats) -> Floats:
    """Half of each feature's range; halved so that no two floats can overflow it."""
    return np.asarray(np.fmax(np.fmax.reduce(cells, axis=1) / 2 - np.fmin.reduce(cells, axis=1) / 2, 5e-324))


class Features:
    """A table's columns, copied into one block of numbers for the search to read."""

    def __init__(self, columns: Sequence[Column], rows: int) -> None:
        self.cells: Floats = np.array([column.values for column in columns], dtype=float).reshape(len(columns), rows)
        self.is_text: Bools = np.array([not column.is_number for column in columns], dtype=bool)
        self.blank_codes: Floats = np.array([column.blank_code for column in columns], dtype=float)
        self.has_blanks: Bools = np.isnan(self.cells.max(axis=1, initial=0.0)) | (self.blank_codes >= 0)
        self._columns = [
            Column(column.name, cells, unit=column.unit) if column.is_number else column
            for column, cells in zip(columns, self.cells, strict=True)
        ]

    @cached_property
    def half_ranges(self) -> Floats:
        return _half_ranges(self.cells)

    def __len__(self) -> int:
        return len(self._columns)

    def __iter__(self) -> Iterator[Column]:
        return iter(self._columns)

    def __getitem__(self, position: SupportsIndex) -> Column:
        return self._columns[position]


@dataclass(frozen=True, eq=False)
class Table:
    """At least one row, each with a target and a weight.

    The features are the large part. Tables that differ only in their weights or their target share them.
    """

    features: Features
    target: Target
    weights: Numbers  # integers, if all are whole; a row of weight 0 is left out
    names: NDArray[Any] | None = None  # what each row is called, if not by its number
    lines: Ints | None = None  # each row's position in its sheet, if some rows were left out

    @classmethod
    def of(cls, columns: Sequence[Column], target: Target, names: NDArray[Any] | None = None) -> Table:
        """A table of plain rows, which weigh 1 each."""
        rows = len(target.y)
        return cls(Features(columns, rows), target, np.broadcast_to(np.int64(1), rows), names)

    def weighted(self, weights: Numbers) -> Table:
        is_whole = (weights % 1 == 0).all() and weights.sum(dtype=float) < 2**48
        return replace(self, weights=weights.astype(np.int64 if is_whole else float))

    def with_y(self, y: Any) -> Table:
        """The same rows with other classes, or other amounts."""
        target: Any = self.target
        return replace(self, target=replace(target, y=y))

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def y(self) -> NDArray[Any]:
        return self.target.y

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.classes if isinstance(self.target, Classes) else ()

    @property
    def counted_rows(self) -> Ints:
        return np.flatnonzero(self.weights)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.features}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {column.name: position for position, column in enumerate(self.features)}

    @cached_property
    def half_ranges(self) -> Floats:
        if self.weights.all():
            return self.features.half_ranges
        return _half_ranges(self.features.cells.take(self.counted_rows, axis=1))

    @cached_property
    def is_many_valued(self) -> Bools:
        """For each feature: is it text with, as C4.5 has it, at least 3 different values to every 10 rows?"""

        def different_values(column: Column) -> int:
            return 0 if column.is_number else len(np.unique(column.values[(self.weights > 0) & ~column.blank]))

        values = np.array([different_values(column) for column in self.features])
        return np.asarray(10 * values >= 3 * self.weights.sum())

    def sums(self, rows: Ints, weights: Numbers | None = None) -> Numbers:
        """What these rows add up to, by their own weights unless given others. `impurity` says what the sums are."""
        weights = self.weights[rows] if weights is None else weights
        return np.asarray(self.target.sums(rows, weights, np.zeros(len(rows), dtype=int), 1)[0])

    def line(self, row: int) -> int:
        return int(row if self.lines is None else self.lines[row])

    def row_name(self, row: int) -> str:
        return ("" if self.names is None else str(self.names[row])) or str(self.line(row) + 1)

    def case(self, row: int) -> dict[str, Value]:
        return {column.name: column.value(row) for column in self.features}

    def take(self, rows: Ints) -> Table:
        """Some of the rows. Classes and categories keep their positions, even if no row has them."""
        return Table(
            Features([column.take(rows) for column in self.features], len(rows)),
            self.with_y(self.y[rows]).target,
            self.weights[rows],
            names=None if self.names is None else self.names[rows],
            lines=rows if self.lines is None else self.lines[rows],
        )
