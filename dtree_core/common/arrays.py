"""Names for NumPy arrays, by what they hold, and a few sums on any array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]  # weights and their sums: integers where all are whole, and otherwise floats


def starts_of(lengths: Ints) -> Ints:
    """Where each run begins, when runs of these lengths are laid end to end."""
    return np.asarray(lengths.cumsum() - lengths)


def evenly_spaced(total: int, most: int, *keep: int) -> Ints:
    """At most so many positions out of `total`, from the first to the last; and those to keep."""
    return np.union1d(np.linspace(0, total - 1, min(total, most)).round().astype(int), np.array(keep, dtype=int))


def how_far(amounts: ArrayLike, low: float, high: float, if_level: float = 0.0) -> Floats:
    """Where amounts lie, from 0 at `low` to 1 at `high`. All are halved first, so that no distance overflows."""
    halves, reach = np.asarray(amounts, dtype=float) / 2, high / 2 - low / 2
    return np.asarray((halves - low / 2) / reach) if reach else np.full_like(halves, if_level)
