"""The best `x is one of …`: every set of a few values is tried, and many values are put in order and cut once."""

import math

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop
from dtree_core.learn.lineup import MOST_TRIED, Lineup
from dtree_core.learn.offers import Offer, no_offer
from dtree_core.learn.scan import Scan, best_value, move_across, set_one_value_apart, start_on_the_no_side, try_text
from dtree_core.model.impurity import BY_VARIANCE
from dtree_core.model.records import Role

_AFTER_SINGLE_VALUES = 2.0**24  # above any category's code, so that a set loses a tie with a single value


@loop
def best_set(scan: Scan, lineup: Lineup) -> Offer:
    """An offer's `high` says which of the lined-up values are in its set: see `is_in_set`."""
    values = _line_up(scan, lineup)
    return _best_of_all(scan, lineup, values) if values <= MOST_TRIED else _best_in_order(scan, lineup, values)


@loop
def _line_up(scan: Scan, lineup: Lineup) -> int:
    """Note each value of the node's rows, and what its rows add up to. Returns how many values there are."""
    at, values = 0, 0
    while at < len(scan.rows):
        lineup.codes[lineup.firsts[scan.feature] + values] = scan.x[scan.rows[at]]
        lineup.places[values] = at
        at, weight = set_one_value_apart(scan, at)
        lineup.keys[values] = _key(scan, weight)
        if values < MOST_TRIED:
            lineup.weights[values] = weight
            for line in range(len(scan.yes)):
                lineup.sums[values, line] = scan.yes[line]
        values += 1
    lineup.ends[scan.feature] = lineup.firsts[scan.feature] + values
    return values


@loop
def _key(scan: Scan, weight: float) -> float:
    """For the value on the YES side: its share of the node's commonest class, or else its mean."""
    total = scan.total
    if scan.ledger.measure < BY_VARIANCE:
        return float(scan.yes[scan.ledger.bucket_of_class[int(total.prediction)]] / weight)
    # Rounded, so that equal means are equal in whatever order their rows were added.
    return float(np.rint(1e9 * scan.yes[0] / weight / (math.sqrt(total.sums[1] / total.weight) or 1.0)))


@loop
def _best_of_all(scan: Scan, lineup: Lineup, values: int) -> Offer:
    """Each set is a number, with one binary digit for each value. The first value has the highest digit."""
    best, every = best_value(scan), 1 << values
    for digits in range(every):
        size = 0
        for value in range(values):
            size += (digits >> value) & 1
        if size < 2 or not _is_the_yes_side(size, values, 2 * digits >= every):
            continue
        start_on_the_no_side(scan)
        weight = 0.0
        for value in range(values):
            if (digits >> (values - 1 - value)) & 1:
                weight += lineup.weights[value]
                for line in range(len(scan.yes)):
                    scan.yes[line] += lineup.sums[value, line]
                    scan.no[line] -= lineup.sums[value, line]
        rank = _AFTER_SINGLE_VALUES + size + (1 - digits / every)
        best = try_text(scan, best, Role.ONE_OF.value, rank, float(digits), weight)
    return best


@loop
def _best_in_order(scan: Scan, lineup: Lineup, values: int) -> Offer:
    """The smaller side of a cut is YES, so the order is walked to its middle from each end."""
    best, codes = no_offer(), lineup.codes[lineup.firsts[scan.feature] : lineup.ends[scan.feature]]
    first_code = codes[0]
    _sort(lineup.keys, codes, lineup.places)
    for direction in (1, -1):
        start_on_the_no_side(scan)
        weight, least_code = 0.0, math.inf
        for size in range(1, values // 2 + 1):
            value = size - 1 if direction == 1 else values - size
            at = lineup.places[value]
            while at < len(scan.rows) and scan.x[scan.rows[at]] == codes[value]:
                weight += move_across(scan, at)
                at += 1
            least_code = min(least_code, codes[value])
            if size == 1:
                best = try_text(scan, best, Role.EQUALS.value, least_code, least_code, weight)
            elif _is_the_yes_side(size, values, least_code == first_code):
                rank = _AFTER_SINGLE_VALUES + size + least_code / _AFTER_SINGLE_VALUES
                best = try_text(scan, best, Role.ONE_OF.value, rank, float(direction * size), weight)
    return best


@loop
def _is_the_yes_side(size: int, values: int, has_first_value: bool) -> bool:
    return 2 * size < values or (2 * size == values and has_first_value)


@loop
def _sort(keys: Floats, codes: Floats, places: Ints) -> None:
    """All three, by key and then by code. This is Shell's sort: NumPy's would make an array, which a loop may not."""
    stride = len(codes)
    while stride > 1:
        stride = stride // 3 + 1
        for first in range(stride, len(codes)):
            at, before = first, first - stride
            while before >= 0 and (keys[before], codes[before]) > (keys[at], codes[at]):
                keys[at], keys[before] = keys[before], keys[at]
                codes[at], codes[before] = codes[before], codes[at]
                places[at], places[before] = places[before], places[at]
                at, before = before, before - stride
