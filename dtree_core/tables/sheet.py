"""A sheet: a table exactly as it was typed, and how to read it. Every edit makes a new sheet."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Bools
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.model.table import Table
from dtree_core.model.target import Classes
from dtree_core.tables import cells, guess, limits
from dtree_core.tables.assemble import assemble
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.frame_attrs import FrameAttrs, to_frame
from dtree_core.tables.grids import headed, text_grid
from dtree_core.tables.guess import FEATURE_KINDS, Kind
from dtree_core.tables.names import column_names, find_name, header_cells
from dtree_core.tables.notes import Note
from dtree_core.tables.values import NumberValues, Values, as_numbers, as_text, checked_numbers


@dataclass(frozen=True, eq=False)
class Sheet:
    grid: pd.DataFrame  # all text, trimmed, "" where empty
    target: str
    kinds: Mapping[str, Kind]  # the settled ones; any other column's follows its cells, as `kind_of` tells
    decimal: DecimalMark = "."
    had_header: bool = True
    told: tuple[Note, ...] = ()  # on how the file was read
    target_is_guess: bool = False
    encoding: str | None = None  # None for Unicode
    worksheets: tuple[str, ...] = ()  # all the visible sheets, if the file was a workbook
    worksheet: str | None = None  # the one that was read
    classes_met: tuple[str, ...] = ()  # before the last edit, so that each keeps its colour

    @classmethod
    def blank(cls, names: Sequence[str], rows: int = 5) -> Sheet:
        if len(names) < 2:
            raise InputError("Name at least two columns: a feature, and last the class to predict.")
        limits.check_shape(rows, len(names))
        names = column_names(names)
        return cls(text_grid([[""] * len(names)] * rows, names), names[-1], {})

    def __len__(self) -> int:
        return len(self.grid)

    @property
    def names(self) -> list[str]:
        return list(self.grid.columns)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note.text for note in (*self.told, *self._guesses[1]))

    def kind_of(self, name: str) -> Kind | None:
        """Settled or guessed. A column that is still empty has none."""
        return self.kinds.get(name) or self._guesses[0].get(name)

    def having(self, *kinds: Kind) -> list[str]:
        return [name for name in self.names if name != self.target and self.kind_of(name) in kinds]

    @cached_property
    def table(self) -> Table:
        """The rows that have a class, typed."""
        features = {
            name: self._checked_numbers(name) if self.kind_of(name) == "number" else as_text(self.grid[name])
            for name in self.having(*FEATURE_KINDS)
        }
        row_names = next((self.grid[name].to_numpy() for name in self.having("names")), None)
        table = assemble(features, self.target, as_text(self.grid[self.target]), row_names)
        if self.classes_met and isinstance(table.target, Classes):
            return replace(table, target=replace(table.target, met_before=self.classes_met))
        return table

    def typed(self, text: Collection[str] = ()) -> pd.DataFrame:
        """Every row and column, with numbers as numbers and blanks as missing. It grows the same tree.

        Should another target be chosen later, this one's kind is guessed then, unless it is among `text`.
        """
        columns = {name: self._typed(name) for name in self.names}
        features = self.having(*FEATURE_KINDS)
        others = {name: values for name, values in columns.items() if name not in (*features, self.target)}
        guessed, _ = guess.kinds(others, {name: guess.plain_kind(columns[name]) for name in features})
        attrs = FrameAttrs(
            target=None if self.target_is_guess else self.target,
            features=[*features, *text],
            unused=[name for name, kind in guessed.items() if kind in FEATURE_KINDS],
        )
        return to_frame(columns, self.grid, attrs)

    def settled(self, text: Collection[str] = ()) -> Sheet:
        """With the guesses made once and for all, so that no edit changes them. Columns in `text` hold no numbers."""
        kinds, notes = self._guess(text)
        return replace(self, kinds={**kinds, **self.kinds}, told=(*self.told, *notes))

    def with_grid(self, grid: pd.DataFrame) -> Sheet:
        limits.check_shape(*grid.shape)
        shown = vars(self).get("table")  # if it was never worked out, nobody has seen its colours
        met = dict.fromkeys([*self.classes_met, *(shown.classes if shown else ())])
        return replace(self, grid=grid, classes_met=tuple(met))

    def with_row(self, typed: Mapping[str, str]) -> Sheet:
        row = text_grid([[typed.get(name, "") for name in self.names]], self.names)
        return self.with_grid(pd.concat([self.grid, row], ignore_index=True))

    def with_kind(self, name: str, kind: Kind) -> Sheet:
        others: dict[str, Kind] = dict.fromkeys(self.having("names") if kind == "names" else (), "ignore")
        return replace(self, kinds={**self.kinds, **others, name: kind}, told=self._told_without_kind_of(name))

    def with_target(self, name: str) -> Sheet:
        """The old target is used as any column like it would be, and the other guesses stay."""
        name = find_name(name, self.names)
        old = self.target
        told = tuple(note for note in self._told_without_kind_of(name) if note.option != "target")
        sheet = replace(self, target=name, target_is_guess=False, told=told, classes_met=())
        if name == old or old not in self.kinds:
            return sheet
        if self.kinds[old] not in FEATURE_KINDS and sheet.having(*FEATURE_KINDS):
            return sheet  # it was set aside before it became the target
        kinds, notes = replace(sheet, kinds=self._kinds_but(old))._guess([old] if self.kinds[old] == "text" else [])
        return replace(
            sheet,
            kinds={**self.kinds, old: kinds.get(old, self.kinds[old])},
            told=(*told, *(note for note in notes if note.column == old)),
        )

    def with_column(self, name: str) -> Sheet:
        grid = self.grid.copy()
        grid.insert(self.names.index(self.target), self._new_name(name), pd.Series("", grid.index, dtype="str"))
        return self.with_grid(grid)

    def without_column(self, name: str) -> Sheet:
        if name == self.target:
            raise InputError(f"“{name}” is the target. Choose another target before removing it.")
        return replace(
            self,
            grid=self.grid.drop(columns=name),
            kinds=self._kinds_but(name),
            told=self._told_without_mention_of(name),
        )

    def renamed(self, old: str, new: str) -> Sheet:
        new = self._new_name(new)
        kinds = {new if name == old else name: kind for name, kind in self.kinds.items()}
        target = new if self.target == old else self.target
        grid = self.grid.rename(columns={old: new})
        return replace(self, grid=grid, kinds=kinds, target=target, told=self._told_without_mention_of(old))

    def with_header(self, has_header: bool) -> Sheet:
        """With the first row taken the other way. The target stays, and so does every kind that the user chose."""
        if has_header == self.had_header:
            return self
        if has_header and not len(self):
            raise InputError("The table has no first row to take the names from.")
        grid = self.grid if has_header else pd.concat([text_grid([header_cells(self.names)], self.names), self.grid])
        grid = headed(grid, has_header)
        new_name = dict(zip(self.names, grid.columns, strict=True))
        unchosen = replace(self, kinds={})
        chosen = {new_name[name]: kind for name, kind in self.kinds.items() if kind != unchosen.kind_of(name)}
        told = tuple(note for note in self.told if note.option not in ("header", "target") and not note.column)
        sheet = replace(self, grid=grid, target=new_name[self.target], kinds=chosen, had_header=has_header, told=told)
        return sheet.settled()

    @cached_property
    def _guesses(self) -> tuple[dict[str, Kind], list[Note]]:
        return self._guess()

    def _guess(self, text: Collection[str] = ()) -> tuple[dict[str, Kind], list[Note]]:
        """The kinds of the columns that are neither settled nor empty."""
        columns: dict[str, Values] = {}
        doubts = []
        for name in self.names:
            if name in self.kinds or np.all(self.grid[name] == ""):
                continue
            if name in text:
                columns[name] = as_text(self.grid[name])
            elif guess.holds_numbers(read := self._numbers(name)):
                columns[name] = read
            else:
                columns[name] = as_text(self.grid[name])
                doubts += guess.doubt_about_text(name, self.grid[name], read)
        answers = columns.pop(self.target, None)
        kinds, notes = guess.kinds(columns, self._kinds_but(self.target))
        notes += [note for note in doubts if note.column and kinds.get(note.column) == "text"]
        if answers is not None:
            kinds[self.target] = guess.plain_kind(answers)
        return kinds, notes

    @cached_property
    def _unlabelled(self) -> Bools:
        """Such rows may be a total or a note, so what they hold is no fault."""
        return self.grid[self.target].isin(cells.BLANKS).to_numpy()

    def _numbers(self, name: str) -> NumberValues:
        return as_numbers(self.grid[name], self.decimal, excused=self._unlabelled)

    def _checked_numbers(self, name: str) -> NumberValues:
        return checked_numbers(name, self.grid[name], self._numbers(name))

    def _typed(self, name: str) -> Values:
        kind = self.kind_of(name)
        if kind == "number" and name != self.target:
            return self._checked_numbers(name)
        if kind in ("text", None) or (read := self._numbers(name)).odd:
            return as_text(self.grid[name])
        return read

    def _kinds_but(self, name: str) -> dict[str, Kind]:
        return {other: kind for other, kind in self.kinds.items() if other != name}

    def _told_without_kind_of(self, name: str) -> tuple[Note, ...]:
        return tuple(note for note in self.told if note.column != name)

    def _told_without_mention_of(self, name: str) -> tuple[Note, ...]:
        return tuple(note for note in self.told if f"“{name}”" not in note.text)

    def _new_name(self, name: str) -> str:
        if not (name := name.strip()):
            raise InputError("A column needs a name.")
        if name in self.names:
            raise InputError(f"There is already a column “{name}”.")
        return name
