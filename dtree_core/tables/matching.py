"""What the values of new cases mean to a table: its own words, and numbers in its own units."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, listing
from dtree_core.model.routing import leaves_of
from dtree_core.model.table import NEW_BLANK, NEW_VALUE, Column
from dtree_core.model.tree import Tree
from dtree_core.tables import cells, frames
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.frame_attrs import FrameAttrs
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note


def leaves(tree: Tree, frame: pd.DataFrame, decimal: DecimalMark = ".") -> tuple[Ints, list[Note]]:
    """Each row's leaf. Only the columns that the tree asks about are needed, or looked at."""
    names = frames.names_of(frame)
    units = FrameAttrs.of(frame).units
    columns = {}
    notes = []
    for feature in map(tree.table.features.__getitem__, tree.features_asked):
        name = find_name(feature.name, names)
        column = frame.iloc[:, names.index(name)]
        if feature.is_number:
            columns[feature.name] = _numbers_like(feature, column, decimal, units.get(name, ""))
        else:
            columns[feature.name], unknown = _text_like(feature, column)
            notes += unknown
    return leaves_of(tree, columns, len(frame)), notes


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
        return text if text in feature.codes else meant.get(cells.fold(text), text)

    return [meaning(text) for text in typed]


def unit_of(feature: Column) -> str:
    """The unit that the feature's cells were written in, or else that its name ends with, as in `Weight (g)`."""
    if feature.unit:
        return feature.unit
    last_word = re.split(r"[\s_(\[]+", feature.name.rstrip(")] "))[-1]
    sign = re.sub(r"(?<=\W)'?0+s?$", "", last_word)  # ₹000 is thousands of ₹
    return "" if re.search(r"\d", sign) else cells.measure(f"1 {sign}")[1]


def _numbers_like(feature: Column, column: pd.Series, decimal: DecimalMark, unit_read: str) -> Column:
    unit = unit_of(feature)
    if unit_read not in ("", unit):
        raise InputError(f"Column “{feature.name}” {cells.fault(f'1 {unit_read}', unit)}.")
    if (values := frames.floats_of(column)) is not None:
        return Column(feature.name, values)
    return Column(feature.name, frames.numbers_in_text(feature.name, column, decimal, unit).values)


def _text_like(feature: Column, column: pd.Series) -> tuple[Column, list[Note]]:
    rows, words = frames.text_of(column)
    meant = match(words, feature)
    if column.dtype.kind in "iuf":  # a code such as `01` has become the number 1
        written = {cells.spelled(cells.number(value)): value for value in reversed(feature.codes) if value}
        meant = [word if word is None or word in feature.codes else written.get(word, word) for word in meant]
    codes = np.array([feature.codes.get(word, NEW_BLANK if word is None else NEW_VALUE) for word in meant], dtype=int)
    coded = replace(feature, values=codes[rows])
    is_new = codes == NEW_VALUE
    if not is_new.any():
        return coded, []
    new = [f"“{word[:40]}”" for word in dict.fromkeys(meant) if word is not None and word not in feature.codes]
    said = (
        f"In {count(int(is_new[rows].sum()), 'case')}, “{feature.name}” has a value that no row of the table has: "
        f"{listing(new, 5)}."
    )
    return coded, [Note(said)]
