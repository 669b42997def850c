"""Names for NumPy arrays, by what they hold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]  # weights and their sums: integers where all are whole, and otherwise floats


def starts_of(lengths: Ints) -> Ints:
    """Where each run begins, when runs of these lengths are laid end to end."""
    return np.asarray(lengths.cumsum() - lengths)
