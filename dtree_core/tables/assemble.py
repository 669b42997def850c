"""The one place where columns, of a sheet or of a DataFrame, become a `Table`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity
from dtree_core.tables import cells, limits
from dtree_core.tables.values import NumberValues, TextValues, Values

LARGEST_QUANTITY = 1e100


def assemble(
    features: Mapping[str, Values],
    target: str,
    answers: Values,
    row_names: NDArray[Any] | None = None,
    labels: NDArray[Any] | None = None,
) -> Table:
    """The rows that have an answer: a class if those are words, and a quantity if they are numbers.

    `labels` are what the answers' words stand for, if not for themselves.
    """
    has_answer = answers.filled if isinstance(answers, TextValues) else ~np.isnan(answers.values)
    if not len(has_answer):
        raise InputError("The table has no rows, so there is nothing to learn from.")
    if not has_answer.any():
        raise InputError(f"No row has a value for “{target}”, so there is nothing to learn from.")
    kept = None if has_answer.all() else np.flatnonzero(has_answer)
    table = Table.of(
        [_column(name, values, kept) for name, values in features.items()],
        _classes(target, answers, kept, labels)
        if isinstance(answers, TextValues)
        else _quantity(target, answers, kept),
        row_names if row_names is None or kept is None else row_names[kept],
    )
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
    return Quantity(name, y)


def _column(name: str, values: Values, kept: Ints | None) -> Column:
    if isinstance(values, TextValues):
        return text_column(name, *(values if kept is None else values.take(kept)))
    return Column(name, values.values if kept is None else values.values[kept], unit=values.unit)
