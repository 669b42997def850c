"""How much each row of a DataFrame counts: by a column, by one column for each class, or by a list of numbers."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from dtree_core.common.arrays import Floats
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.tables.frames import floats_of, identifiers_of, names_of
from dtree_core.tables.names import column_names, find_name

Weight = Hashable | Sequence[str] | ArrayLike
LIGHTEST, HEAVIEST = 1e-100, 1e100  # so that a weight's square is still a float


class Weighted(NamedTuple):
    frame: pd.DataFrame  # without the columns of weights, or the rows that weigh nothing
    target: Hashable
    weights: Floats
    columns: list[str]  # those that held the weights
    identifiers: list[str]  # found first, since dropping or repeating rows would disguise them


def weigh(frame: pd.DataFrame, target: Hashable, weight: Weight) -> Weighted:
    identifiers = identifiers_of(frame)
    if counted := _columns_named(frame, weight):
        names = names_of(frame)
        weights = np.concatenate([_checked(frame.iloc[:, names.index(name)], f"“{name}”") for name in counted])
        frame = frame.iloc[:, [at for at, name in enumerate(names) if name not in counted]]
        if len(counted) > 1:
            frame, target = _one_row_for_each_class(frame, target, counted)
        elif target is not None and str(target) in counted:
            raise InputError(f"“{target}” cannot be both the target and the weight.")
    else:
        weights = _checked(_one_for_each_row(frame, weight), "the weights")
    if weights.all():
        return Weighted(frame, target, weights, counted, identifiers)
    if not weights.any():
        raise InputError("Every row has a weight of 0, so there is nothing to learn from.")
    return Weighted(frame[weights > 0], target, weights[weights > 0], counted, identifiers)


def _columns_named(frame: pd.DataFrame, weight: Any) -> list[str]:
    """There are none if the weights themselves are given."""
    if not pd.api.types.is_list_like(weight):
        weight = [str(weight)]
    if not isinstance(weight, list | tuple | pd.Index) or not all(isinstance(name, str) for name in weight):
        return []
    return list(dict.fromkeys(find_name(name, names_of(frame)) for name in weight))


def _one_for_each_row(frame: pd.DataFrame, weight: Any) -> pd.Series:
    """A Series goes by its index, as everywhere in pandas, and anything else by position."""
    if isinstance(weight, pd.Series):
        if weight.index.equals(frame.index):
            return weight
        if not (weight.index.is_unique and frame.index.isin(weight.index).all()):
            raise InputError(
                "A Series of weights is matched to the rows by its index, which must have each row's label once. "
                "To match them by position, pass its .to_numpy()."
            )
        return weight.reindex(frame.index)
    with suppress(ValueError):  # lists of unequal lengths
        if (given := np.asarray(weight)).shape == (len(frame),):
            return pd.Series(given, copy=False)
    raise InputError(f"The table has {count(len(frame), 'row')}, so it needs a list of as many weights.")


def _one_row_for_each_class(frame: pd.DataFrame, target: Hashable, classes: list[str]) -> tuple[pd.DataFrame, str]:
    names = names_of(frame)
    if target is not None and str(target) in names:
        raise InputError(f"With a count column for each class, those are the target, so it cannot be “{target}”.")
    name = column_names([*names, "Class" if target is None else str(target)])[-1]
    return pd.concat([frame.assign(**{name: one}) for one in classes]), name


def _checked(column: pd.Series, called: str) -> Floats:
    weights = column.to_numpy(float, na_value=np.nan) if column.dtype.kind == "b" else floats_of(column)
    if weights is None:
        raise InputError(f"Weights must be numbers, but there is text in {called}.")
    is_fine = (weights == 0) | ((weights >= LIGHTEST) & (weights <= HEAVIEST))
    if not is_fine.all():
        row = int(is_fine.argmin())
        found = "a blank" if np.isnan(weights[row]) else f"{weights[row]:g}"
        raise InputError(f"Row {row + 1} has {found} in {called}. A weight must be 0, or from 1e-100 to 1e100.")
    return weights
