"""Rules about the weights of rows. They are integers if all are counts, and otherwise floats."""

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.model.impurity import TIE


def are_counts(weights: Numbers) -> bool:
    """Then a row of weight 30 stands for 30 rows, which can be drawn or dealt out one by one."""
    return bool(weights.dtype != float)


def copies_of(weights: Numbers) -> Ints:
    """How many rows each row stands for. A weight that is no count cannot be dealt out, so that row is one."""
    return weights if are_counts(weights) else (weights > 0).astype(int)


def tidied(weights: Floats) -> Floats:
    """Those that are whole but for rounding are made whole: three pieces of a third make 1 row."""
    return np.where(np.isclose(weights, weights.round(), rtol=1e-12, atol=0), weights.round(), weights)


def heaviest(weights: Numbers) -> list[int]:
    """Which of some classes, or branches, weigh the most. Several may tie, and then a vote goes to the first."""
    return [*np.flatnonzero(weights >= weights.max() - TIE * weights.sum()).tolist()]


def weighted_mean(amounts: Floats, weights: Numbers) -> float:
    """Measured from one of the amounts, so that rows which agree have exactly that amount as their mean."""
    first = amounts[np.argmax(weights > 0)]
    return float(first + np.average(amounts - first, weights=weights))
