"""The figures along the curve of impurity against one class's share."""

import numpy as np

from dtree_core.common.arrays import Floats, Numbers, evenly_spaced
from dtree_core.model.impurity import Impurity

SMOOTH_STEPS = 120


def mixed(counts: Numbers, of_class: int, rows: float | Numbers) -> Floats:
    """The same total with this many rows of one class; the other classes keep their proportions.

    A pure node is given a second class. Several numbers of rows give a line of counts for each.
    """
    others = np.where(np.arange(len(counts)) == of_class, 0, counts)
    if not others.any():
        others = np.append(others, 0) if len(counts) == 1 else others
        others[int(of_class == 0)] = 1
    result = np.multiply.outer(np.maximum(counts.sum() - rows, 0.0), others) / others.sum()
    result[..., of_class] = rows
    return np.asarray(result)


def stops(counts: Numbers, of_class: int, most: int) -> Numbers:
    """Numbers of rows of one class, from none to all. The node's own is among them, and they are whole if it is."""
    own, total = counts[of_class], counts.sum()
    if own % 1 == 0 and total % 1 == 0:
        return evenly_spaced(int(total) + 1, most, int(own))
    return np.union1d(np.linspace(0, total, most // 2 + 1), [own])


def impurities(counts: Numbers, of_class: int, impurity: Impurity, rows: Numbers) -> Floats:
    """With each of these numbers of rows of one class."""
    return impurity.of_each(mixed(counts, of_class, rows))


def smooth(counts: Numbers, of_class: int, impurity: Impurity) -> Floats:
    """At even steps, from none of the rows to all."""
    return impurities(counts, of_class, impurity, np.linspace(0, counts.sum(), SMOOTH_STEPS + 1))
