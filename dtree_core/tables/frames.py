"""A DataFrame as a `Table` to learn from, or as cases to classify."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing
from dtree_core.model.table import Column, Table
from dtree_core.tables import cells, guess, limits
from dtree_core.tables.cells import DecimalMark


def to_table(frame: pd.DataFrame, target: Hashable = None, ignore: Iterable[Hashable] = ()) -> Table:
    limits.check_shape(*frame.shape)
    columns = _by_name(frame)
    if not columns:
        raise InputError("The table has no columns.")
    target = list(columns)[-1] if target is None else find_column(str(target), columns)
    left_out = {
        target,
        *(find_column(str(name), columns) for name in ([ignore] if isinstance(ignore, str) else ignore)),
    }
    features = {name: column for name, column in columns.items() if name not in left_out}
    naming = guess.naming_columns(features)

    held: Any = columns[target].values
    codes, found = pd.factorize(held)
    labels = np.asarray(found)
    as_written = frame.attrs.get("spellings", {}).get(target, {})
    printed = [as_written.get(label) or cells.spelled(label) for label in found.tolist()]
    classes = text_column(target, codes, printed)
    kept = labelled_rows(classes)
    table = Table(
        tuple(_feature(name, column) for name, column in features.items() if name not in naming),
        target,
        class_names(classes),
        classes.values,
        labels=labels[[printed.index(name) for name in class_names(classes)]],
        names=features[naming[0]].to_numpy() if naming else None,
    )
    return table if len(kept) == len(table) else table.take(kept)


def text_column(name: str, codes: Ints, words: Sequence[str | None]) -> Column:
    """From each row's position in `words`, or −1 for a blank."""
    if len(codes) and codes.min() < 0:
        words = [*words, None]
    categories = tuple(cells.in_order(words))
    position = {category: at for at, category in enumerate(categories)}
    return Column(name, np.array([position[word] for word in words], dtype=np.int32)[codes], categories)


def class_names(target: Column) -> tuple[str, ...]:
    return tuple(name for name in target.codes if name is not None)


def labelled_rows(target: Column) -> Ints:
    """The rows that have a class."""
    classes = class_names(target)
    if not len(target.values):
        raise InputError("The table has no rows, so there is nothing to learn from.")
    if not classes:
        raise InputError(f"No row has a value for “{target.name}”, so there is nothing to learn from.")
    limits.check_classes(target.name, len(classes), len(classes) > limits.CLASSES and cells.all_numbers(classes[:999]))
    return np.flatnonzero(target.values < len(classes))


def find_column(wanted: str, names: Iterable[str]) -> str:
    """The column of this name, or else the only one that differs from it just in case or spacing."""
    names = list(names)
    alike = [wanted] if wanted in names else [name for name in names if cells.fold(name) == cells.fold(wanted)]
    if len(alike) != 1:
        raise InputError(f"There is no column “{wanted}”. The columns are {listing([f'“{n}”' for n in names], 20)}.")
    return alike[0]


def read_numbers(name: str, column: pd.Series, mark: DecimalMark) -> Floats:
    values, odd = cells.numbers(column, mark)
    if odd:
        raise NotANumberError(name, column.iloc[odd[0]], int(column.index[odd[0]]) + 1)
    return values


class NotANumberError(InputError):
    def __init__(self, column: str, cell: str, row: int) -> None:
        super().__init__(f"“{cell[:60]}” in column “{column}”, row {row}, is not a number.")
        self.column = column


def encode_cases(frame: pd.DataFrame, table: Table, mark: DecimalMark = ".") -> list[Column]:
    """The table's features, found by name in the frame and coded alike. A value it never had is −1."""
    columns = _by_name(frame)
    return [_like(feature, columns[find_column(feature.name, columns)], mark) for feature in table.features]


def _like(feature: Column, column: pd.Series, mark: DecimalMark) -> Column:
    if feature.is_number:
        if column.dtype.kind in "iuf":
            return Column(feature.name, _floats(column))
        text = column.astype("str").fillna("").str.strip().reset_index(drop=True)
        return Column(feature.name, read_numbers(feature.name, text, mark))
    codes, found = pd.factorize(column)
    meant = [*match([cells.spelled(value) for value in found.tolist()], feature), None]
    return Column(feature.name, np.array([feature.codes.get(word, -1) for word in meant])[codes], feature.categories)


def match(typed: list[str], column: Column) -> list[str | None]:
    """The category that each text means, whatever its case and spacing; or the text itself, if it is new."""
    if all(text in column.codes for text in typed):
        return [*typed]
    meant: dict[str, str | None] = dict.fromkeys(cells.BLANKS)
    meant |= {cells.fold(name): name for name in reversed(class_names(column))}
    trimmed = [text if text in column.codes else text.strip() for text in typed]
    return [text if text in column.codes else meant.get(cells.fold(text), text) for text in trimmed]


def _by_name(frame: pd.DataFrame) -> dict[str, pd.Series]:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not {type(frame).__name__}.")
    columns = {str(name): _plainly_typed(column) for name, column in frame.items()}
    if len(columns) < frame.shape[1]:
        raise InputError(f"Two columns are called “{Counter(map(str, frame.columns)).most_common(1)[0][0]}”.")
    return columns


def _plainly_typed(column: pd.Series) -> pd.Series:
    if column.dtype != object:
        return column
    holds = pd.api.types.infer_dtype(column)
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column)
    return column.map(cells.spelled, na_action="ignore") if holds.startswith("mixed") else column


def _floats(column: pd.Series) -> Floats:
    values = column.values  # a NumPy array, or one of pandas' own that may hold pd.NA
    return np.asarray(values, float) if isinstance(values, np.ndarray) else column.to_numpy(float, na_value=np.nan)


def _feature(name: str, column: pd.Series) -> Column:
    if column.dtype.kind not in "iuf":
        codes, found = pd.factorize(column)
        return text_column(name, codes, [cells.spelled(value) for value in found.tolist()])
    values = np.array(_floats(column))  # a copy, so that a later edit of the frame cannot change the tree
    if np.isinf(values).any():
        raise InputError(f"Column “{name}” holds an infinite number. Replace it with a number or a blank.")
    return Column(name, values)
