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
    y: Floats  # each row's amount of a quantity
    of_class: Ints  # or else its class
    weights: Floats
    rounded: Floats  # the weights again, as `total_of` rounds them
    distance: Floats  # for a quantity: from the node's mean
    bucket: Ints  # for classes: which of the node's sums the row adds to
    bucket_of_class: Ints
    sums: Floats  # four lines: the node's own sums, a question's YES and NO sides, and the rows that have a value

    @classmethod
    def of(cls, table: Table, impurity: Impurity, in_pieces: bool) -> "Ledger":
        rows, width = len(table), max(len(table.classes), 2)
        y, of_class = (table.y, table.y[:0]) if impurity.is_for_quantity else (table.y[:0], table.y)
        weights, is_whole = np.array(table.weights, dtype=float), table.weights.dtype != float and not in_pieces
        return cls(
            measure=impurity.measure,
            y=np.array(y, dtype=float),
            of_class=np.array(of_class, dtype=np.uint8),
            weights=weights,
            rounded=weights if is_whole else np.empty(rows),  # whole ones are never changed
            distance=np.empty(len(y)),
            bucket=np.empty(len(of_class), dtype=np.uint8),
            bucket_of_class=np.empty(width, dtype=np.uint8),
            sums=np.empty((4, width)),
        )


class Total(NamedTuple):
    """A node's rows, added up."""

    sums: Floats
    exact_weight: float
    weight: float  # of the rounded rows
    mass: float  # weight × impurity
    prediction: float
    is_pure: bool
    tie: float  # gains this close are equal
    noise: float  # how far rounding may have put a sum of squares out
    steepness: float


@loop
def add(ledger: Ledger, row: int, sums: Floats, sign: float) -> float:
    """Add a row to some sums, or with a `sign` of −1 take it away. Returns the weight added."""
    weight: float = sign * ledger.rounded[row]
    if ledger.measure >= BY_VARIANCE:
        distance = ledger.distance[row]
        sums[0] += weight * distance
        sums[1] += weight * distance * distance
    else:
        sums[ledger.bucket[row]] += weight
    return weight


@loop
def total_of(ledger: Ledger, rows: Ints) -> Total:
    """Add a node's rows up. Until the next call, `add` works for these rows."""
    is_quantity = ledger.measure >= BY_VARIANCE
    weight, prediction, spread = _centre(ledger, rows) if is_quantity else _count(ledger, rows)
    width = 2 if is_quantity else int(spread) + 1  # with no spread, the rows all agree
    sums, rounded, lightest = ledger.sums[0, :width], 0.0, weight
    sums[:] = 0.0
    for row in rows:
        # Adding a large number and taking it off again drops a weight's last digits. All sums of weights are then
        # exact, in whatever order they are taken, so ties hold at a million rows.
        ledger.rounded[row] = max((ledger.weights[row] + 4 * weight) - 4 * weight, 8 * EPSILON * weight)
        rounded += add(ledger, row, sums, 1.0)
        lightest = min(lightest, ledger.rounded[row])

    own_mass = mass(ledger.measure, rounded, sums, 0.0) if spread else 0.0
    return Total(
        sums=sums,
        exact_weight=weight,
        weight=rounded,
        mass=own_mass,
        prediction=prediction,
        is_pure=not spread,
        tie=tie(ledger.measure, own_mass / weight),
        noise=8 * EPSILON * len(rows) * sums[-1],
        steepness=steepness(ledger.measure, weight, lightest, spread),
    )


@loop
def _count(ledger: Ledger, rows: Ints) -> tuple[float, float, float]:
    """The weight, the heaviest class, and how many others there are. Only classes that are there get a bucket."""
    counts = ledger.sums[0]
    counts[:] = 0.0
    for row in rows:
        counts[ledger.of_class[row]] += ledger.weights[row]
    weight, heaviest, buckets = 0.0, 0, 0
    for of_class, count in enumerate(counts):
        if count > 0:
            weight += count
            ledger.bucket_of_class[of_class] = buckets
            buckets += 1
            if count > counts[heaviest] + TIE * weight:
                heaviest = of_class
    for row in rows:
        ledger.bucket[row] = ledger.bucket_of_class[ledger.of_class[row]]
    return weight, float(heaviest), buckets - 1.0


@loop
def _centre(ledger: Ledger, rows: Ints) -> tuple[float, float, float]:
    """The weight, the mean, and the range. Distances from the mean stay small for prices near 10⁹."""
    first = low = high = ledger.y[rows[0]]
    weight = total = 0.0
    for row in rows:
        weight += ledger.weights[row]
        total += ledger.weights[row] * (ledger.y[row] - first)
    mean = first + total / weight
    for row in rows:
        ledger.distance[row] = ledger.y[row] - mean
        low, high = min(low, ledger.y[row]), max(high, ledger.y[row])
    return weight, mean, high - low
