"""A sheet: a table exactly as it was typed, and how to read it. Every edit makes a new sheet."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Bools, Floats
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.common.phrases import count, listing
from dtree_core.model.table import Table
from dtree_core.model.target import Classes
from dtree_core.tables import cells, counts, guess, limits
from dtree_core.tables.assemble import assemble, assemble_by_class
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.counts import Counts
from dtree_core.tables.frame_attrs import FrameAttrs, to_frame
from dtree_core.tables.grids import headed, text_grid
from dtree_core.tables.guess import FEATURE_KINDS, Kind
from dtree_core.tables.names import class_name, column_names, find_name, header_cells, sense_of
from dtree_core.tables.notes import Note, Option
from dtree_core.tables.values import NumberValues, Values, as_numbers, as_text, checked_amounts, checked_numbers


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
    is_quantity: bool = False  # whether the target is one, and not classes
    counts: Counts = ()  # one column weighs the rows; several are a class each, and `target` is then the last of them
    counts_are_guess: bool = False

    @classmethod
    def blank(cls, names: Sequence[str], rows: int = 5) -> Sheet:
        if len(names) < 2:
            raise InputError("Name at least two columns: a feature, and last the one to predict.")
        limits.check_shape(rows, len(names))
        names = column_names(names)
        target = names[-2] if len(names) > 2 and sense_of(names[-1]) == "count" else names[-1]
        return cls(text_grid([[""] * len(names)] * rows, names), target, {})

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
        """Neither the target nor a count is among them."""
        return [name for name in self.names if name not in (self.target, *self.counts) and self.kind_of(name) in kinds]

    @property
    def counts_classes(self) -> bool:
        return len(self.counts) > 1

    @cached_property
    def could_be_quantity(self) -> bool:
        """Whether the choice is worth offering: the target holds numbers, or nothing yet."""
        if self.is_quantity or self.counts_classes:
            return self.is_quantity
        read = self._numbers(self.target)
        return guess.holds_numbers(read) or not read.odd

    @cached_property
    def table(self) -> Table:
        """The rows that have an answer and weigh something, typed."""
        features = {
            name: self._checked_numbers(name) if self.kind_of(name) == "number" else as_text(self.grid[name])
            for name in self.having(*FEATURE_KINDS)
        }
        row_names = next((self.grid[name].to_numpy() for name in self.having("names")), None)
        if self.counts_classes:
            by_class = {name: self._checked_numbers(name).values for name in self.counts}
            table = assemble_by_class(features, class_name(features), by_class, row_names)
        else:
            table = assemble(features, self.target, self._answers(), row_names, weights=self._weights())
        if self.classes_met and isinstance(table.target, Classes):
            return replace(table, target=replace(table.target, met_before=self.classes_met))
        return table

    @property
    def left_out(self) -> list[str]:
        """A sentence for each reason that some rows are not in the table."""
        if self.table.lines is None:
            return []
        is_out = np.ones(len(self), dtype=bool)
        is_out[self.table.lines] = False
        if self.counts_classes:
            reasons = {"no count above 0": is_out}
        else:
            reasons = {f"no “{self.target}”": self._unlabelled}
            for name in self.counts:
                is_counted = self._numbers(name).filled
                reasons[f"no “{name}”"] = ~self._unlabelled & ~is_counted
                reasons[f"a “{name}” of 0"] = ~self._unlabelled & is_counted & is_out
        return [_left_out(rows, reason) for reason, rows in reasons.items() if rows.any()]

    def check_counted(self) -> None:
        """Refuses a row that has an answer but no count. One that is still being typed is only left out."""
        if len(self.counts) == 1:
            counts.check(self._checked_numbers(self.counts[0]).values, f"“{self.counts[0]}”", self._unlabelled)

    def typed(self, text: Collection[str] = ()) -> pd.DataFrame:
        """Every row and column, with numbers as numbers and blanks as missing. It grows the same tree.

        Should another target be chosen later, this one's kind is guessed then, unless it is among `text`.
        """
        columns = {name: self._typed(name) for name in self.names}
        features = self.having(*FEATURE_KINDS)
        used = (*features, self.target, *self.counts)
        others = {name: values for name, values in columns.items() if name not in used}
        guessed, _ = guess.kinds(others, {name: guess.plain_kind(columns[name]) for name in features}, self._totals())
        attrs = FrameAttrs(
            target=None if self.target_is_guess or self.counts_classes else self.target,
            features=[*features, *text],
            unused=[name for name, kind in guessed.items() if kind in FEATURE_KINDS],
            counts=[] if self.counts_are_guess else list(self.counts),
        )
        return to_frame(columns, self.grid, attrs)

    def settled(self, text: Collection[str] = ()) -> Sheet:
        """With the kinds guessed once and for all, so that no edit changes them. Columns in `text` hold no numbers."""
        kinds, notes = self._guess(text)
        return replace(self, kinds={**kinds, **self.kinds}, told=(*self.told, *notes))

    def with_grid(self, grid: pd.DataFrame) -> Sheet:
        """What is not settled, as in a blank grid, follows the new cells."""
        limits.check_shape(*grid.shape)
        shown = vars(self).get("table")  # if it was never worked out, nobody has seen its colours
        met = dict.fromkeys([*self.classes_met, *(shown.classes if shown else ())])
        sheet = replace(self, grid=grid, classes_met=tuple(met))
        if any(sense_of(name) == "count" and name not in self.kinds for name in sheet.names):
            sheet = sheet._with_count_guessed(taken=self.kinds)
        return sheet if self.target in self.kinds else sheet.with_quantity_guessed()

    def with_quantity(self, is_quantity: bool) -> Sheet:
        """With the target read as a quantity, or as classes, whatever is typed in it later."""
        if is_quantity and self.counts_classes:
            raise InputError(counts.NOT_A_QUANTITY)
        kinds = {self.target: self.kind_of(self.target) or "number", **self.kinds}
        return replace(self, is_quantity=is_quantity, kinds=kinds, told=self._told_without("criterion"))

    def with_quantity_guessed(self) -> Sheet:
        is_quantity = False
        notes: list[Note] = []
        if not self.counts_classes and self.kinds.get(self.target) != "text":
            read = as_numbers(self.grid[self.target], self.decimal)
            if guess.holds_numbers(read):
                is_quantity, notes = guess.quantity(self.target, read, self._totals())
        return replace(self, is_quantity=is_quantity, told=(*self._told_without("criterion"), *notes))

    def with_counts(self, names: Sequence[str]) -> Sheet:
        """With these columns counting the rows, or none. What the user chose stays; what was guessed may follow."""
        chosen = counts.named(names, self.names, None, None)
        told = tuple(note for note in self._told_without("weight") if note.value not in chosen)
        sheet = replace(self, counts=chosen, counts_are_guess=False, told=told)
        if len(chosen) > 1:
            sheet = replace(sheet, target=chosen[-1], told=sheet._told_without("target"))
        elif self.target in chosen:
            target, notes = guess.target([name for name in self.names if name not in chosen], self._different)
            sheet = replace(sheet, target=target, told=(*sheet._told_without("target"), *notes))
        sheet = sheet._with_kinds_following(self)
        if sheet.target == self.target and not (sheet.counts_classes or self.counts_classes):
            return sheet
        return replace(sheet, classes_met=()).with_quantity_guessed()

    def with_row(self, typed: Mapping[str, str]) -> Sheet:
        """It counts once, unless it says otherwise. Where each class has a count, it names its class as the target."""
        if not self.counts_classes:
            typed = {**dict.fromkeys(self.counts, "1"), **typed}
        elif (of_class := typed.get(self.target)) in self.counts:
            typed = {**typed, **{name: "1" if name == of_class else "0" for name in self.counts}}
        row = text_grid([[typed.get(name, "") for name in self.names]], self.names)
        return self.with_grid(pd.concat([self.grid, row], ignore_index=True))

    def with_kind(self, name: str, kind: Kind) -> Sheet:
        """A column that is not to hold numbers can be neither a count nor a quantity."""
        if kind != "number" and name in self.counts:
            rest = self._counts_but(name)
            return self.with_counts(rest if len(rest) > 1 else ()).with_kind(name, kind)
        if kind == "text" and name == self.target and self.is_quantity:
            return self.with_quantity(False).with_kind(name, kind)
        others: dict[str, Kind] = dict.fromkeys(self.having("names") if kind == "names" else (), "ignore")
        return replace(self, kinds={**self.kinds, **others, name: kind}, told=self._told_without_kind_of(name))

    def with_target(self, name: str) -> Sheet:
        """The old target is used as any column like it would be, and the other guesses stay."""
        name = find_name(name, self.names)
        if self.counts_classes or name in self.counts:
            return self.with_counts(()).with_target(name)
        old = self.target
        told = tuple(note for note in self._told_without_kind_of(name) if note.option != "target")
        sheet = replace(self, target=name, target_is_guess=False, told=told, classes_met=())
        if name != old:
            sheet = sheet.with_quantity_guessed()
        if name == old or old not in self.kinds:
            return sheet
        if self.kinds[old] not in FEATURE_KINDS and sheet.having(*FEATURE_KINDS):
            return sheet  # it was set aside before it became the target
        kinds, notes = replace(sheet, kinds=self._kinds_but(old))._guess([old] if self.kinds[old] == "text" else [])
        return replace(
            sheet,
            kinds={**self.kinds, old: kinds.get(old, self.kinds[old])},
            told=(*sheet.told, *(note for note in notes if note.column == old)),
        )

    def with_column(self, name: str) -> Sheet:
        grid = self.grid.copy()
        before = self.counts[0] if self.counts_classes else self.target
        grid.insert(self.names.index(before), self._new_name(name), pd.Series("", grid.index, dtype="str"))
        return self.with_grid(grid)

    def without_column(self, name: str) -> Sheet:
        if name in self.counts:
            rest = self._counts_but(name)
            if len(rest) == 1:
                raise InputError(f"“{name}” counts one of only two classes. Choose another target before removing it.")
            return self.with_counts(rest).without_column(name)
        if name == self.target:
            raise InputError(f"“{name}” is the target. Choose another target before removing it.")
        return replace(
            self,
            grid=self.grid.drop(columns=name),
            kinds=self._kinds_but(name),
            told=self._told_without_mention_of(name),
        )

    def renamed(self, old: str, new: str) -> Sheet:
        new_name = {name: name for name in self.names} | {old: self._new_name(new)}
        return replace(
            self,
            grid=self.grid.rename(columns=new_name),
            kinds={new_name[name]: kind for name, kind in self.kinds.items()},
            target=new_name[self.target],
            counts=tuple(new_name[name] for name in self.counts),
            classes_met=tuple(new_name.get(name, name) for name in self.classes_met)
            if self.counts_classes
            else self.classes_met,
            told=self._told_without_mention_of(old),
        )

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
        sheet = replace(
            self,
            grid=grid,
            target=new_name[self.target],
            kinds=chosen,
            counts=tuple(new_name[name] for name in self.counts),
            had_header=has_header,
            told=tuple(note for note in self._told_without("header", "target", "weight") if not note.column),
        )
        if self.counts_are_guess and not self.counts_classes:
            sheet = replace(sheet, counts=())._with_count_guessed(taken=chosen)
        if self.is_quantity == self.with_quantity_guessed().is_quantity:
            sheet = sheet.with_quantity_guessed()
        return sheet.settled()

    def _with_count_guessed(self, taken: Collection[str]) -> Sheet:
        if any(name in taken for name in self.counts):
            return self
        guessed, notes = counts.guess(self.names, self._values, set(self.names) - {self.target, *taken})
        return replace(self, counts=guessed, counts_are_guess=True, told=(*self._told_without("weight"), *notes))

    def _with_kinds_following(self, old: Sheet) -> Sheet:
        """Counts change some guesses: three words in three rows are row names, but not if each row counts ten times."""
        before, _ = replace(old, kinds={})._guess()
        after, notes = replace(self, kinds={})._guess()
        changed = {name: kind for name, kind in after.items() if old.kinds.get(name, kind) == before[name] != kind}
        counting: dict[str, Kind] = dict.fromkeys([*old.counts, *self.counts], "number")
        told = [note for note in self.told if note.column not in (*changed, *counting)]
        told += [note for note in notes if note.column in changed]
        return replace(self, kinds={**counting, **self.kinds, **changed}, told=tuple(told))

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
        aside = {name: columns.pop(name) for name in (self.target, *self.counts) if name in columns}
        kinds, notes = guess.kinds(columns, self._kinds_but(self.target, *self.counts), self._totals())
        notes += [note for note in doubts if note.column and kinds.get(note.column) == "text"]
        return kinds | {name: guess.plain_kind(values) for name, values in aside.items()}, notes

    @cached_property
    def _unlabelled(self) -> Bools:
        """Such rows may be a total or a note, so what they hold is no fault."""
        if self.counts_classes:
            return self.grid[list(self.counts)].isin(cells.BLANKS).all(axis=1).to_numpy()
        if self.is_quantity:
            return self.grid[self.target].str.lower().isin(cells.NUMERIC_BLANKS).to_numpy()
        return self.grid[self.target].isin(cells.BLANKS).to_numpy()

    def _values(self, name: str) -> Values:
        """As numbers if that is what the column holds, unless it is settled as text."""
        column = self.grid[name]
        return as_text(column) if self.kinds.get(name) == "text" else guess.values_of(column, self.decimal)

    def _answers(self) -> Values:
        column = self.grid[self.target]
        return checked_amounts(self.target, column, self._numbers(self.target)) if self.is_quantity else as_text(column)

    def _weights(self) -> Floats | None:
        if not self.counts:
            return None
        weights = self._checked_numbers(self.counts[0]).values
        counts.check(weights, f"“{self.counts[0]}”", excused=self._unlabelled | np.isnan(weights))
        return weights

    def _totals(self) -> Floats | None:
        return counts.totals({name: self._numbers(name).values for name in self.counts})

    def _different(self, name: str) -> int:
        return len(as_text(self.grid[name]).different)

    def _numbers(self, name: str) -> NumberValues:
        return as_numbers(self.grid[name], self.decimal, excused=self._unlabelled)

    def _checked_numbers(self, name: str) -> NumberValues:
        return checked_numbers(name, self.grid[name], self._numbers(name))

    def _typed(self, name: str) -> Values:
        kind = self.kind_of(name)
        if name in self.counts or (kind == "number" and name != self.target):
            return self._checked_numbers(name)
        if kind in ("text", None) or (read := self._numbers(name)).odd:
            return as_text(self.grid[name])
        return read

    def _kinds_but(self, *names: str) -> dict[str, Kind]:
        return {other: kind for other, kind in self.kinds.items() if other not in names}

    def _counts_but(self, name: str) -> Counts:
        return tuple(other for other in self.counts if other != name)

    def _told_without(self, *options: Option) -> tuple[Note, ...]:
        return tuple(note for note in self.told if note.option not in options)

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


def _left_out(rows: Bools, reason: str) -> str:
    numbers = [str(row + 1) for row in np.flatnonzero(rows).tolist()]
    verb = "has" if len(numbers) == 1 else "have"
    return f"{count(len(numbers), 'row')} left out: row {listing(numbers, 5)} {verb} {reason}."
