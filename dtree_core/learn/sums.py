"""A node as sums over its weighted rows, and what each row adds to them."""

from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop
from dtree_core.model.impurity import BY_VARIANCE, EPSILON, TIE, Impurity, mass, steepness, tie
from dtree_core.model.table import Table


class Ledger(NamedTuple):
    """The table's target and weights, and room for what each row adds at the node that is being searched."""

    measure: int
    y: Floats
    weights: Floats
    amount: Floats  # the row's weight, rounded by `total_of`
    distance: Floats  # for a quantity: from the node's mean
    bucket: Ints  # for classes: which of the node's sums the row adds to
    bucket_of_class: Ints
    sums: Floats  # three lines: the node's own sums, and those of a question's YES and NO sides

    @classmethod
    def of(cls, table: Table, impurity: Impurity) -> "Ledger":
        rows, width = len(table), max(len(table.classes), 3)
        return cls(
            impurity.measure,
            np.array(table.y, dtype=float),
            np.array(table.weights, dtype=float),
            np.empty(rows),
            np.empty(rows if impurity.is_for_quantity else 0),
            np.empty(rows, dtype=np.uint8),
            np.empty(width, dtype=np.uint8),
            np.empty((3, width)),
        )


class Total(NamedTuple):
    """A node's rows, added up."""

    sums: Floats
    weight: float
    mass: float  # weight × impurity
    prediction: float
    is_pure: bool
    tie: float  # gains this close are equal
    noise: float  # how far rounding may have put a sum of squares out
    steepness: float


@loop
def add(ledger: Ledger, row: int, sums: Floats, sign: float) -> float:
    """Add a row to some sums, or with a `sign` of −1 take it away. Returns the weight added."""
    weight: float = sign * ledger.amount[row]
    if ledger.measure >= BY_VARIANCE:
        distance = ledger.distance[row]
        sums[0] += weight
        sums[1] += weight * distance
        sums[2] += weight * distance * distance
    else:
        sums[ledger.bucket[row]] += weight
    return weight


@loop
def total_of(ledger: Ledger, rows: Ints) -> Total:
    """Add a node's rows up. Until the next call, `add` works for these rows."""
    is_quantity = ledger.measure >= BY_VARIANCE
    weight, prediction, width = _centre(ledger, rows) if is_quantity else _count(ledger, rows)
    sums, lightest, low, high = ledger.sums[0, :width], weight, np.inf, -np.inf
    sums[:] = 0.0
    for row in rows:
        # Adding a large number and taking it off again drops a weight's last digits. All sums of weights are then
        # exact, in whatever order they are taken, so ties hold at a million rows.
        ledger.amount[row] = max((ledger.weights[row] + 4 * weight) - 4 * weight, 8 * EPSILON * weight)
        lightest = min(lightest, add(ledger, row, sums, 1.0))
        low, high = min(low, ledger.y[row]), max(high, ledger.y[row])

    own_mass = 0.0 if low == high else mass(ledger.measure, sums, 0.0)
    return Total(
        sums=sums,
        weight=weight,
        mass=own_mass,
        prediction=prediction,
        is_pure=low == high,
        tie=tie(ledger.measure, own_mass / weight),
        noise=8 * EPSILON * len(rows) * sums[-1],
        steepness=steepness(ledger.measure, weight, lightest, high - low),
    )


@loop
def _count(ledger: Ledger, rows: Ints) -> tuple[float, float, int]:
    """The weight, the heaviest class, and how many classes there are. Only these get a bucket."""
    counts = ledger.sums[0]
    counts[:] = 0.0
    for row in rows:
        counts[int(ledger.y[row])] += ledger.weights[row]
    weight, heaviest, buckets = 0.0, 0, 0
    for of_class, count in enumerate(counts):
        if count > 0:
            weight += count
            ledger.bucket_of_class[of_class] = buckets
            buckets += 1
            if count > counts[heaviest] + TIE * weight:
                heaviest = of_class
    for row in rows:
        ledger.bucket[row] = ledger.bucket_of_class[int(ledger.y[row])]
    return weight, float(heaviest), buckets


@loop
def _centre(ledger: Ledger, rows: Ints) -> tuple[float, float, int]:
    """The weight, the mean, and how many sums there are. Distances from the mean stay small for prices near 10⁹."""
    first = ledger.y[rows[0]]
    weight = total = 0.0
    for row in rows:
        weight += ledger.weights[row]
        total += ledger.weights[row] * (ledger.y[row] - first)
    mean = first + total / weight
    for row in rows:
        ledger.distance[row] = ledger.y[row] - mean
    return weight, mean, 3
