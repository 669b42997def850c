"""What a Python program may give as `weight`: the names of columns, or a number for each row."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count

Weight = Hashable | Sequence[str] | ArrayLike


def names_in(weight: Any) -> list[str]:
    """There are none if the weights themselves are given."""
    if weight is None or weight is False:
        return []
    if not pd.api.types.is_list_like(weight):
        return [str(weight)]
    is_names = isinstance(weight, list | tuple | pd.Index) and all(isinstance(name, str) for name in weight)
    return list(weight) if is_names else []


def one_for_each_row(frame: pd.DataFrame, weight: Any) -> pd.Series:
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
