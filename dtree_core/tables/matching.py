"""What the values of new rows mean to a table: its own words, and numbers in its own units."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.common.phrases import count, listing
from dtree_core.model.predictor import Model
from dtree_core.model.table import NEW_BLANK, Column, Table
from dtree_core.model.target import Classes, Quantity, Target
from dtree_core.tables import cells, frames
from dtree_core.tables.assemble import LARGEST_QUANTITY
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.counts import check as check_counts
from dtree_core.tables.frame_attrs import FrameAttrs
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note


class NoAnswersError(InputError):
    """The rows have a place for their answers, but it is empty."""


class Matched(NamedTuple):
    """Rows that are coded as a tree's own table is. Values and classes that are new to it come after its own."""

    table: Table
    notes: list[Note]


class NewRows:
    """A DataFrame, or a grid of text, whose columns are to be read as those of some table were."""

    def __init__(self, frame: pd.DataFrame, decimal: DecimalMark) -> None:
        self.frame = frame
        self.decimal = decimal
        self.names = frames.names_of(frame)
        self.units = FrameAttrs.of(frame).units

    @cached_property
    def _folded(self) -> set[str]:
        return {cells.fold(name) for name in self.names}

    @cached_property
    def _plain(self) -> dict[str, Floats]:
        """The columns that need no reading, and have no unit to check."""
        plain = frames.plain_numbers(self.frame, self.names)
        return {name: values for name, values in plain.items() if name not in self.units}

    def has(self, name: str) -> bool:
        return cells.fold(name) in self._folded

    def cells_of(self, name: str) -> pd.Series:
        return self.frame.iloc[:, self.names.index(find_name(name, self.names))]

    def like(self, feature: Column) -> Column:
        if not feature.is_number:
            return _text_like(feature, self.cells_of(feature.name))
        if (values := self._plain.get(feature.name)) is None:
            values = self.numbers(feature.name, unit_of(feature))
        return Column(feature.name, values, unit=feature.unit)

    def numbers(self, name: str, unit: str | None = None) -> Floats:
        """In this unit; or in any one unit, if none is given."""
        column = self.cells_of(name)
        unit_read = self.units.get(find_name(name, self.names), "")
        if unit is not None and unit_read not in ("", unit):
            raise InputError(f"Column “{name}” {cells.fault(f'1 {unit_read}', unit)}.")
        values = frames.floats_of(column)
        return frames.numbers_in_text(name, column, self.decimal, unit).values if values is None else values


def asked_columns(
    model: Model, frame: pd.DataFrame, decimal: DecimalMark = "."
) -> tuple[dict[str, Column], list[Note]]:
    """Only the columns that some node asks about are needed, or looked at."""
    rows, asked = NewRows(frame, decimal), _asked(model)
    columns = {feature.name: rows.like(feature) for feature in asked}
    return columns, [note for feature in asked for note in _new_values(feature, columns[feature.name], "case")]


def has_answers(model: Model, frame: pd.DataFrame, counts: Sequence[str] = ()) -> bool:
    """Whether the rows have the target, or a count for some class."""
    rows = NewRows(frame, ".")
    return rows.has(model.table.target.name) or bool(_class_counts(rows, counts))


def labelled(
    model: Model,
    frame: pd.DataFrame,
    counts: Sequence[str] = (),
    decimal: DecimalMark = ".",
    row_names: str | None = None,
) -> Matched:
    """The rows that have an answer to compare with the tree's. `counts` are the count columns of its own table."""
    own = model.table
    rows = NewRows(frame, decimal)
    _check_columns(model, rows, counts)
    notes = []
    if _class_counts(rows, counts):
        lines, target, weights = _counted_classes(own, rows, _class_counts(rows, counts))
    else:
        target, has_answer = _answers(own.target, rows)
        lines = np.flatnonzero(has_answer)
        weights = np.ones(len(lines))
        if len(counts) == 1 and rows.has(counts[0]):
            weights = _weights(rows, counts[0])[lines]
            if uncounted := np.count_nonzero(weights == 0):
                notes.append(Note(f"Left out {count(int(uncounted), 'row')} whose “{counts[0]}” is 0 or blank."))
        elif len(counts) == 1:
            notes.append(Note(f"These rows have no column “{counts[0]}”, so each of them counts once."))
        if missing := len(frame) - len(lines):
            notes.append(Note(f"Left out {count(missing, 'row')} with no “{target.name}”."))
    if not len(lines):
        raise NoAnswersError(
            f"No row has a value for “{target.name}”, so there is no answer to compare with the tree's."
        )
    if not weights.any():
        raise NoAnswersError("Every row has a count of 0, or none, so there is nothing to test the tree on.")

    is_used = np.isin(np.arange(len(frame)), lines[weights > 0])
    names = rows.cells_of(row_names).to_numpy()[lines] if row_names and rows.has(row_names) else None
    columns = [column.take(lines) for column in _features(model, rows, is_used)]
    table = replace(Table.of(columns, target, names).weighted(weights), lines=lines)
    if not weights.all():
        table = table.take(table.counted_rows)
    for feature in _asked(model):
        notes += _new_values(feature, table.columns[feature.name], "row")
    return Matched(table, notes)


def match(typed: Sequence[str | None], feature: Column) -> list[str | None]:
    """The feature's value that each text means, however it is spelled; or the text itself, if it is new."""
    if all(text is None or text in feature.codes for text in typed):
        return [*typed]
    meant: dict[str, str | None] = dict.fromkeys(cells.BLANKS)
    meant |= {cells.fold(value): value for value in reversed(feature.codes) if value is not None}

    def meaning(text: str | None) -> str | None:
        if text is None or text in feature.codes:
            return text
        text = text.strip()
        return text if text in feature.codes else meant.setdefault(cells.fold(text), text)

    return [meaning(text) for text in typed]


def own_names(given: Sequence[str], own: Sequence[str]) -> dict[str, str]:
    """The table's spelling for each given name that differs from one of its own only in case or spacing."""
    times = Counter(map(cells.fold, [*given, *own]))
    spelling = {cells.fold(name): name for name in own}
    return {name: spelling.get(cells.fold(name), name) for name in given if times[cells.fold(name)] == 2}


def unit_of(feature: Column) -> str:
    """The unit that the feature's cells were written in, or else that its name ends with, as in `Weight (g)`."""
    if feature.unit:
        return feature.unit
    last_word = re.split(r"[\s_(\[]+", feature.name.rstrip(")] "))[-1]
    sign = re.sub(r"(?<=\W)'?0+s?$", "", last_word)  # ₹000 is thousands of ₹
    return "" if re.search(r"\d", sign) else cells.measure(f"1 {sign}")[1]


def _asked(model: Model) -> list[Column]:
    return [model.table.features[at] for at in model.features_asked]


def _check_columns(model: Model, rows: NewRows, counts: Sequence[str]) -> None:
    theirs = f"Their columns are {_quoted(rows.names, 12)}."
    if lacking := [feature.name for feature in _asked(model) if not rows.has(feature.name)]:
        raise InputError(f"The tree asks about {_quoted(lacking)}, which these rows do not have. {theirs}")
    if not has_answers(model, rows.frame, counts):
        wanted = f"a count for {_quoted(counts)}" if len(counts) > 1 else f"a column “{model.table.target.name}”"
        raise InputError(f"These rows need {wanted}, with the right answers to compare with the tree's. {theirs}")


def _features(model: Model, rows: NewRows, is_used: Bools) -> list[Column]:
    """A feature that the tree never asks about is all blank, if it is missing or cannot be read."""
    if not is_used.all():  # such a row may be a total or a note, so what it holds is no fault
        rows = NewRows(rows.frame.mask(pd.Series(~is_used, rows.frame.index), axis=0), rows.decimal)
    asked = {feature.name: rows.like(feature) for feature in _asked(model)}

    def unasked(feature: Column) -> Column:
        with suppress(InputError):
            if rows.has(feature.name):
                return rows.like(feature)
        return replace(feature, values=np.full(len(is_used), feature.blank_code))

    return [asked.get(feature.name) or unasked(feature) for feature in model.table.features]


def _answers(own: Target, rows: NewRows) -> tuple[Target, Bools]:
    """The classes or amounts of the rows that have one, and which rows those are."""
    if isinstance(own, Classes):
        column = _text_like(Column(own.name, own.y, own.classes), rows.cells_of(own.name))
        classes = tuple(name for name in column.codes if name is not None)
        filled = ~column.blank
        return Classes(own.name, column.values[filled], classes, met_before=own.met_before), filled
    amounts = rows.numbers(own.name, own.unit or None)
    if (abs(amounts) > LARGEST_QUANTITY).any():
        raise InputError(f"“{own.name}” has a value past {LARGEST_QUANTITY:g}, whose square is too large to work with.")
    filled = ~np.isnan(amounts)
    return Quantity(own.name, amounts[filled], own.unit), filled


def _class_counts(rows: NewRows, counts: Sequence[str]) -> list[str]:
    return [name for name in counts if rows.has(name)] if len(counts) > 1 else []


def _counted_classes(own: Table, rows: NewRows, counts: Sequence[str]) -> tuple[Ints, Target, Floats]:
    """Each row once for each class: its line, that class, and its count."""
    height = len(rows.frame)
    classes = tuple(dict.fromkeys([*own.classes, *counts]))
    y = np.tile([classes.index(name) for name in counts], height)
    weights = np.column_stack([_weights(rows, name) for name in counts])
    return np.arange(height).repeat(len(counts)), Classes(own.target.name, y, classes), weights.ravel()


def _weights(rows: NewRows, name: str) -> Floats:
    """A blank count is 0."""
    weights = rows.numbers(name)
    check_counts(weights, f"“{name}”", excused=np.isnan(weights))
    return np.nan_to_num(weights)


def _text_like(feature: Column, column: pd.Series) -> Column:
    """Values that the feature lacks are added after its own; but a blank that it lacks is NEW_BLANK."""
    rows, words = frames.text_of(column)
    meant = match(words, feature)
    if column.dtype.kind in "iuf":  # a code such as `01` has become the number 1
        written = {cells.spelled(cells.number(value)): value for value in reversed(feature.codes) if value}
        meant = [word if word is None or word in feature.codes else written.get(word, word) for word in meant]
    categories = tuple(dict.fromkeys([*feature.codes, *(word for word in meant if word is not None)]))
    code_of = {category: code for code, category in enumerate(categories)}
    codes = np.array([code_of.get(word, NEW_BLANK) for word in meant], dtype=int)
    return Column(feature.name, codes[rows], categories)


def _new_values(feature: Column, column: Column, noun: str) -> list[Note]:
    if feature.is_number or not (new := column.values[column.values >= len(feature.codes)]).size:
        return []
    categories = list(column.codes)
    values = [str(categories[int(code)]) for code in np.unique(new)]
    said = f"In {count(len(new), noun)}, “{feature.name}” has a value that no row of the table has"
    return [Note(f"{said}: {_quoted(values, 5)}.")]


def _quoted(names: Sequence[str], most: int = 8) -> str:
    return listing([f"“{name[:40]}”" for name in names], most)
