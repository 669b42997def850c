"""The one place where columns, of a sheet or of a DataFrame, become a `Table`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.model.table import Column, Table
from dtree_core.tables import cells, limits
from dtree_core.tables.cells import Values, Words


@dataclass(frozen=True, eq=False, kw_only=True)
class Measured(Column):
    """A feature whose numbers were written with a unit, which a new case may repeat."""

    unit: str


def assemble(
    features: Mapping[str, Values],
    target: str,
    answers: Words,
    row_names: NDArray[Any] | None = None,
    labels: NDArray[Any] | None = None,
) -> Table:
    """The rows that have a class. `labels` are what the answers' words stand for, if not for themselves."""
    _check_classes(target, answers)
    column = text_column(target, *answers)
    classes = tuple(name for name in column.codes if name is not None)
    y = column.values
    kept = np.flatnonzero(y < len(classes)) if y.max() == len(classes) else None
    return Table(
        features=tuple(_feature(name, values, kept) for name, values in features.items()),
        target=target,
        classes=classes,
        y=y if kept is None else y[kept],
        labels=None if labels is None else labels[[answers.words.index(name) for name in classes]],
        names=row_names if row_names is None or kept is None else row_names[kept],
        lines=kept,
    )


def text_column(name: str, codes: Ints, words: Sequence[str | None]) -> Column:
    """From each row's position in `words`."""
    categories = tuple(cells.in_order(words))
    position = {category: at for at, category in enumerate(categories)}
    return Column(name, np.array([position[word] for word in words], dtype=np.int32)[codes], categories)


def _check_classes(target: str, answers: Words) -> None:
    if not len(answers.codes):
        raise InputError("The table has no rows, so there is nothing to learn from.")
    if not (found := answers.different):
        raise InputError(f"No row has a value for “{target}”, so there is nothing to learn from.")
    limits.check_classes(target, len(found), len(found) > limits.CLASSES and cells.all_numbers(found[:999]))


def _feature(name: str, values: Values, kept: Ints | None) -> Column:
    if isinstance(values, Words):
        return text_column(name, *(values if kept is None else values.take(kept)))
    numbers = values.values if kept is None else values.values[kept]
    return Measured(name, numbers, unit=values.unit) if values.unit else Column(name, numbers)
