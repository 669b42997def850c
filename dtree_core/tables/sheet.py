"""A sheet: a table exactly as it was typed, and how to read it. Every edit makes a new sheet."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.model.table import Column, Table
from dtree_core.tables import cells, frames, guess, limits
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.guess import Kind

FORMULA_START = r"'*[=+\-@]"


@dataclass(frozen=True, eq=False)
class Sheet:
    grid: pd.DataFrame  # all text, trimmed, "" where empty
    target: str
    kinds: Mapping[str, Kind]  # a column that is still empty has none yet
    decimal: DecimalMark = "."
    had_header: bool = True
    notes: tuple[str, ...] = ()  # on how the file was read

    @classmethod
    def guessed(
        cls,
        grid: pd.DataFrame,
        decimal: DecimalMark = ".",
        target: str | None = None,
        text: Iterable[str] = (),
        ignore: Iterable[str] = (),
    ) -> Sheet:
        names = list(grid.columns)
        target = names[-1] if target is None else frames.find_column(target, names)
        unused = grid[target].isin(cells.BLANKS)  # such rows may be a total, or a note
        kinds = _kinds(grid, decimal) | (_kinds(grid[~unused], decimal) if unused.any() else {})
        kinds.update((name, "text") for name in text)
        kinds.update((frames.find_column(name, names), "ignore") for name in ignore)
        features = {
            name: pd.Series(cells.numbers(grid[name], decimal)[0]) if kinds[name] == "number" else grid[name]
            for name in names
            if kinds.get(name) in ("number", "text") and name != target
        }
        for at, name in enumerate(guess.naming_columns(features)):
            kinds[name] = "ignore" if at else "names"
        return cls(grid, target, kinds, decimal)

    @classmethod
    def blank(cls, names: Sequence[str], rows: int = 5) -> Sheet:
        if len(names) < 2:
            raise InputError("Name at least two columns: a feature, and last the class to predict.")
        limits.check_shape(rows, len(names))
        return cls.guessed(text_grid([[""] * len(names)] * rows, column_names(names)))

    def __len__(self) -> int:
        return len(self.grid)

    @property
    def names(self) -> list[str]:
        return list(self.grid.columns)

    def having(self, *kinds: Kind) -> list[str]:
        return [name for name in self.names if name != self.target and self.kinds.get(name) in kinds]

    @cached_property
    def table(self) -> Table:
        """The rows that have a class, typed."""
        target = _text(self.target, self.grid[self.target])
        kept = frames.labelled_rows(target)
        complete = len(kept) == len(self)
        grid = self.grid if complete else self.grid.iloc[kept]
        features = tuple(
            Column(name, frames.read_numbers(name, grid[name], self.decimal))
            if self.kinds[name] == "number"
            else _text(name, grid[name])
            for name in self.having("number", "text")
        )
        names = next((grid[name].to_numpy() for name in self.having("names")), None)
        classes = frames.class_names(target)
        return Table(features, self.target, classes, target.values[kept], None, names, None if complete else kept)

    def typed(self) -> pd.DataFrame:
        """Every row and column, with numbers as numbers and blanks as missing."""
        frame: dict[str, Any] = {}
        spellings = {}
        for name in self.names:
            column = self.grid[name]
            values, odd = cells.numbers(column, self.decimal)
            is_id = self.kinds.get(name) in ("names", "ignore") and not odd
            if not is_id and (self.kinds.get(name) != "number" or (odd and name == self.target)):
                codes, words = cells.words(column)
                frame[name] = pd.array(words, dtype="str").take(codes)
                continue
            values = frames.read_numbers(name, column, self.decimal) if odd else values
            frame[name] = values.astype(int) if (values % 1 == 0).all() and abs(values).max() < 2**53 else values
            if len(firsts := column.drop_duplicates()) <= limits.CLASSES:
                written = zip(values[firsts.index].tolist(), firsts, strict=True)
                spellings[name] = {x: text for x, text in written if x == x and text != cells.spelled(x)}
        typed = pd.DataFrame(frame)
        if any(spellings.values()):  # so that a class written `01` or `1.50` still prints so
            typed.attrs["spellings"] = spellings
        return typed

    def with_grid(self, grid: pd.DataFrame) -> Sheet:
        """Edited cells. An empty column takes its kind from the first thing typed in it; the rest keep theirs."""
        limits.check_shape(*grid.shape)
        undecided = grid[[name for name in grid.columns if name not in self.kinds]]
        return replace(self, grid=grid, kinds={**self.kinds, **_kinds(undecided, self.decimal)})

    def with_row(self, typed: Mapping[str, str]) -> Sheet:
        row = text_grid([[typed.get(name, "") for name in self.names]], self.names)
        return self.with_grid(pd.concat([self.grid, row], ignore_index=True))

    def with_kind(self, name: str, kind: Kind) -> Sheet:
        others: dict[str, Kind] = dict.fromkeys(self.having("names") if kind == "names" else (), "ignore")
        return replace(self, kinds={**self.kinds, **others, name: kind})

    def with_column(self, name: str) -> Sheet:
        grid = self.grid.copy()
        grid.insert(self.names.index(self.target), self._unused(name), pd.Series("", grid.index, dtype="str"))
        return self.with_grid(grid)

    def without_column(self, name: str) -> Sheet:
        if name == self.target:
            raise InputError(f"“{name}” is the target. Choose another target before removing it.")
        kinds = {other: kind for other, kind in self.kinds.items() if other != name}
        return replace(self, grid=self.grid.drop(columns=name), kinds=kinds)

    def renamed(self, old: str, new: str) -> Sheet:
        new = self._unused(new)
        kinds = {new if name == old else name: kind for name, kind in self.kinds.items()}
        target = new if self.target == old else self.target
        return replace(self, grid=self.grid.rename(columns={old: new}), kinds=kinds, target=target)

    def with_header(self, has_header: bool) -> Sheet:
        """Read again, with the first row taken the other way."""
        if has_header == self.had_header:
            return self
        if has_header and not len(self):
            raise InputError("The table has no first row to take the names from.")
        grid = self.grid if has_header else pd.concat([text_grid([self.names], self.names), self.grid])
        return replace(Sheet.guessed(headed(grid, has_header), self.decimal), had_header=has_header)

    def _unused(self, name: str) -> str:
        if not (name := name.strip()):
            raise InputError("A column needs a name.")
        if name in self.names:
            raise InputError(f"There is already a column “{name}”.")
        return name


def text_grid(rows: Iterable[Sequence[str]], names: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame([*rows], columns=[*names], dtype="str")


def headed(grid: pd.DataFrame, has_header: bool) -> pd.DataFrame:
    names = column_names(grid.iloc[0].tolist() if has_header else [""] * grid.shape[1])
    return grid.iloc[int(has_header) :].set_axis(names, axis=1).reset_index(drop=True)


def column_names(header: Sequence[str]) -> list[str]:
    """A different name for each column, on one line."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = stem = " ".join(cell.split()) or f"Column {position}"
        copy = 1
        while name in names:
            name = f"{stem} ({(copy := copy + 1)})"
        names[name] = None
    return list(names)


def to_csv(grid: pd.DataFrame, decimal: DecimalMark = ".") -> str:
    """An apostrophe goes before any text that a spreadsheet would run. Reading the file takes it off again."""

    def inert(column: pd.Series) -> pd.Series:
        risky = column.str.match(FORMULA_START) & ~column.str.fullmatch(r"[-+]([\d.,]*\d([eE][-+]?\d+)?%?)?")
        return column.mask(risky, "'" + column) if risky.any() else column

    header = inert(pd.Series(grid.columns, dtype="str")).tolist()
    safe = pd.DataFrame({at: inert(grid.iloc[:, at]) for at in range(grid.shape[1])})
    # Quotes stop a separator inside a cell from starting a new one, whichever the spreadsheet expects.
    ambiguous = any(column.str.contains(r"[;\t|]").any() for column in (pd.Series(header), *(safe[at] for at in safe)))
    return safe.to_csv(
        header=header,
        index=False,
        sep=";" if decimal == "," else ",",
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if ambiguous else csv.QUOTE_MINIMAL,
    )


def _text(name: str, column: pd.Series) -> Column:
    return frames.text_column(name, *cells.words(column))


def _kinds(grid: pd.DataFrame, decimal: DecimalMark) -> dict[str, Kind]:
    filled = (name for name in grid.columns if not np.all(grid[name] == ""))
    return {name: "number" if guess.holds_numbers(grid[name], decimal) else "text" for name in filled}
