"""The rows that a tree learns from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.lazy import cached_property

Value = float | str | None  # one cell; None is a blank
Case = Mapping[str, Value]  # one row to classify, by feature name


@dataclass(frozen=True, eq=False)
class Column:
    """One feature. Numbers are floats, NaN where blank. Text is a position in `categories`."""

    name: str
    values: NDArray[Any]
    categories: tuple[str | None, ...] | None = None  # sorted, with the blank (None) last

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
    def blank(self) -> Bools:
        return np.asarray(np.isnan(self.values) if self.is_number else self.values == self.codes.get(None, -1))

    def value(self, row: int) -> Value:
        if self.categories is not None:
            return self.categories[int(self.values[row])]
        return None if np.isnan(self.values[row]) else float(self.values[row])

    def take(self, rows: Ints) -> Column:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Table:
    """The rows to learn from: at least one, each with a class."""

    features: tuple[Column, ...]
    target: str
    classes: tuple[str, ...]  # as printed, sorted
    y: Ints  # each row's position in `classes`
    labels: NDArray[Any] | None = None  # the classes as the user's DataFrame held them, if not as text
    names: NDArray[Any] | None = None  # what each row is called, if not by its number
    lines: Ints | None = None  # each row's position in its sheet, if some rows were left out

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.features}

    @cached_property
    def half_ranges(self) -> Floats:
        """Half of each column's range; halved so that no two floats can overflow it."""
        ends = [(np.fmin.reduce(column.values), np.fmax.reduce(column.values)) for column in self.features]
        return np.array([max(float(high) / 2 - float(low) / 2, 5e-324) for low, high in ends])

    def line(self, row: int) -> int:
        return int(row if self.lines is None else self.lines[row])

    def row_name(self, row: int) -> str:
        return ("" if self.names is None else str(self.names[row])) or str(self.line(row) + 1)

    def case(self, row: int) -> dict[str, Value]:
        return {column.name: column.value(row) for column in self.features}

    def take(self, rows: Ints) -> Table:
        """Some of the rows. Classes and categories keep their positions, even if no row has them."""
        return replace(
            self,
            features=tuple(column.take(rows) for column in self.features),
            y=self.y[rows],
            names=None if self.names is None else self.names[rows],
            lines=rows if self.lines is None else self.lines[rows],
        )
