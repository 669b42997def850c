"""The figures along the curve of impurity against one class's share."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.model.settings import Scoring

SMOOTH_STEPS = 120


def spread(total: int, most: int, *keep: int) -> Ints:
    """Evenly spaced positions out of `total`, and those to keep."""
    return np.union1d(np.linspace(0, total - 1, min(total, most)).round().astype(int), np.array(keep, dtype=int))


def mixed(counts: Ints, of_class: int, rows: int) -> Ints:
    """The same total with this many rows of one class; the other classes keep their proportions.

    The counts are scaled up where they would not be whole. A pure node is given a second class.
    """
    others = np.where(np.arange(len(counts)) == of_class, 0, counts)
    if not others.any():
        others = np.append(others, 0) if len(counts) == 1 else others
        others[int(of_class == 0)] = 1
    result = others * (int(counts.sum()) - rows)
    result[of_class] = rows * others.sum()
    return np.asarray(result // math.gcd(int(others.sum()), *result.tolist()))


class Impurities(NamedTuple):
    rows: Ints  # of the one class; the node's own number is among them
    at_rows: Floats
    smooth: Floats  # at even steps, from none of the rows to all


def impurities(counts: Ints, of_class: int, scoring: Scoring, most: int) -> Impurities:
    total = int(counts.sum())
    rows = spread(total + 1, most, int(counts[of_class]))
    whole = [mixed(counts, of_class, own) for own in rows.tolist()]
    between = [mixed(counts * SMOOTH_STEPS, of_class, step * total) for step in range(SMOOTH_STEPS + 1)]
    return Impurities(rows, scoring.impurity.of_each(np.array(whole)), scoring.impurity.of_each(np.array(between)))
