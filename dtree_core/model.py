"""The vocabulary: a table, the questions one can ask of it, and the settings of a tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from dtree_core.lazy import cached_property

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

Criterion = Literal["entropy", "gini", "gain-ratio"]
Splits = Literal["binary", "multiway"]

Value = float | str | None  # one cell; None is a blank
Case = Mapping[str, Value]  # one row to classify, by feature name
Trail = tuple[int, ...]  # a node's address: the branch taken at each step from the root

YES, NO, NO_BRANCH = 0, 1, -1
TIE = 1e-12  # scores this close are equal


class InputError(ValueError):
    """Something the user can put right. The message names the cause."""


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = "entropy"
    splits: Splits = "binary"
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        for name, choices in ("criterion", get_args(Criterion)), ("splits", get_args(Splits)):
            if (chosen := getattr(self, name)) not in choices:
                raise InputError(f"The {name} must be one of {', '.join(choices)}, not {chosen!r}.")
        if self.max_depth is not None and not _whole(self.max_depth, least=0):
            raise InputError(f"The greatest depth must be a whole number from 0 up, not {self.max_depth!r}.")
        if not _whole(self.min_leaf, least=1):
            raise InputError(f"The least leaf size must be a whole number from 1 up, not {self.min_leaf!r}.")
        if not (isinstance(self.min_gain, int | float) and 0 <= self.min_gain < 2**31):
            raise InputError(f"The least gain must be a number from 0 up, not {self.min_gain!r}.")


def _whole(number: object, least: int) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool) and bool(least <= number < 2**31)


METHODS: dict[str, tuple[Criterion, Splits]] = {
    "ID3": ("entropy", "multiway"),
    "C4.5": ("gain-ratio", "multiway"),
    "CART": ("gini", "binary"),
}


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


@dataclass(frozen=True)
class AtMost:
    """Is the number at most the threshold?"""

    feature: str
    threshold: float
    blanks: int = NO_BRANCH  # where blanks go, if the node's rows had any

    def branches(self, column: Column) -> Ints:
        return np.where(np.isnan(column.values), self.blanks, column.values > self.threshold)


@dataclass(frozen=True)
class Equals:
    """Is the value this one? With None, which a number can be asked too: is it blank?"""

    feature: str
    category: str | None

    def branches(self, column: Column) -> Ints:
        if self.category is None:
            return np.where(column.blank, YES, NO)
        return np.where(column.values == column.codes.get(self.category, -1), YES, NO)


@dataclass(frozen=True)
class Which:
    """Which of these values is it? There is one branch for each."""

    feature: str
    categories: tuple[str | None, ...]

    def branches(self, column: Column) -> Ints:
        branch = {category: position for position, category in enumerate(self.categories)}
        lookup = np.array([branch.get(category, NO_BRANCH) for category in column.codes])
        return lookup.take(column.values)


Question = AtMost | Equals | Which


def fits(question: Question, table: Table) -> bool:
    """Whether the table (still) has this feature, of the kind that the question needs."""
    if not (column := table.columns.get(question.feature)):
        return False
    is_blank = isinstance(question, Equals) and question.category is None
    return is_blank or column.is_number == isinstance(question, AtMost)
