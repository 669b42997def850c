"""The one place where columns, of a sheet or of a DataFrame, become a `Table`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity, Target
from dtree_core.tables import cells, counts, limits
from dtree_core.tables.values import NumberValues, TextValues, Values

LARGEST_QUANTITY = 1e100
NO_WEIGHT = "Every row has a weight of 0, or none, so there is nothing to learn from."


def assemble(
    features: Mapping[str, Values],
    target: str,
    answers: Values,
    row_names: NDArray[Any] | None = None,
    labels: NDArray[Any] | None = None,
    weights: Floats | None = None,
) -> Table:
    """The rows that have an answer, and weigh something: classes if the answers are words, and otherwise a quantity.

    `labels` are what the answers' words stand for, if not for themselves.
    """
    is_kept = answers.filled
    if not len(is_kept):
        raise InputError("The table has no rows, so there is nothing to learn from.")
    if not is_kept.any():
        raise InputError(f"No row has a value for “{target}”, so there is nothing to learn from.")
    if weights is not None and not (is_kept := is_kept & (weights > 0)).any():
        raise InputError(NO_WEIGHT)
    kept = None if is_kept.all() else np.flatnonzero(is_kept)
    predicted = (
        _classes(target, answers, kept, labels) if isinstance(answers, TextValues) else _quantity(target, answers, kept)
    )
    table = _table(features, predicted, row_names, kept)
    return table if weights is None else table.weighted(weights[is_kept])


def assemble_by_class(
    features: Mapping[str, Values], target: str, by_class: Mapping[str, Floats], row_names: NDArray[Any] | None = None
) -> Table:
    """From a count column for each class. Each count above 0 becomes a row, so a line may come several times."""
    for name, column in by_class.items():
        counts.check(column, f"“{name}”", excused=np.isnan(column))
    block = np.column_stack(list(by_class.values()))
    lines, of_class = np.nonzero(block > 0)
    if not len(lines):
        raise InputError(NO_WEIGHT)
    limits.check_shape(len(lines), len(features))
    classes = _classes(target, TextValues(of_class, list(by_class)), np.arange(len(lines)), None)
    return _table(features, classes, row_names, lines).weighted(block[lines, of_class])


def _table(features: Mapping[str, Values], target: Target, row_names: NDArray[Any] | None, kept: Ints | None) -> Table:
    columns = [_column(name, values, kept) for name, values in features.items()]
    table = Table.of(columns, target, row_names if row_names is None or kept is None else row_names[kept])
    return table if kept is None else replace(table, lines=kept)


def text_column(name: str, codes: Ints, words: Sequence[str | None]) -> Column:
    """From each row's position in `words`."""
    categories = tuple(cells.in_order(words))
    position = {category: at for at, category in enumerate(categories)}
    return Column(name, np.array([position[word] for word in words], dtype=np.int32)[codes], categories)


def _classes(name: str, answers: TextValues, kept: Ints | None, labels: NDArray[Any] | None) -> Classes:
    found = answers.different
    limits.check_classes(name, len(found), len(found) > limits.CLASSES and cells.all_numbers(found[:999]))
    column = _column(name, answers, kept)
    classes = tuple(word for word in column.codes if word is not None)
    own_labels = None if labels is None else labels[[answers.words.index(word) for word in classes]]
    return Classes(name, column.values, classes, own_labels)


def _quantity(name: str, answers: NumberValues, kept: Ints | None) -> Quantity:
    y = np.array(_column(name, answers, kept).values)
    if abs(y).max() > LARGEST_QUANTITY:
        raise InputError(f"“{name}” has a value past {LARGEST_QUANTITY:g}, whose square is too large to work with.")
    return Quantity(name, y, answers.unit)


def _column(name: str, values: Values, kept: Ints | None) -> Column:
    if isinstance(values, TextValues):
        return text_column(name, *(values if kept is None else values.take(kept)))
    return Column(name, values.values if kept is None else values.values[kept], unit=values.unit)
