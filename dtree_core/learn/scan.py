"""Every question that one feature can ask of one node: move a row across, score the cut, keep the best."""

import math
from typing import NamedTuple

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop
from dtree_core.learn.offers import Notebook, Offer, no_offer, note, outranks
from dtree_core.learn.sums import Ledger, Total, add
from dtree_core.learn.tally import Tally
from dtree_core.model.impurity import mass, x_log_x
from dtree_core.model.questions import NO, NO_BRANCH, YES
from dtree_core.model.records import Role


class Scan(NamedTuple):
    """A node's rows, in the order of one feature. If that is tallied, each "row" is a slot, which stands for many."""

    feature: int
    rows: Ints
    ranks: Ints  # equal for equal values
    x: Floats  # the value of each row
    is_tallied: bool
    has_blanks: bool
    half_range: float
    yes: Floats  # the sums on each side of the question
    no: Floats
    total: Total
    ledger: Ledger
    tally: Tally
    least_leaf: float
    by_ratio: bool
    notebook: Notebook


@loop
def best_cut(scan: Scan, to_reach: float) -> Offer:
    """The best `x ≤ t`. A cut that gains less than `to_reach` may be passed over."""
    total, ranks, best = scan.total, scan.ranks, no_offer()
    bar = (to_reach - total.tie) * total.weight
    for attempt in range(2 if scan.has_blanks else 1):
        blanks = (NO, YES)[attempt] if scan.has_blanks else NO_BRANCH
        _start_on_the_no_side(scan)
        moved, last = 0.0, len(ranks) - 1
        while blanks == YES and ranks[last] == ranks[-1]:
            moved += _move_across(scan, last)
            last -= 1

        next_try = scan.least_leaf
        for at in range(last):
            moved += _move_across(scan, at)
            if moved < next_try or ranks[at] == ranks[at + 1]:
                continue
            if total.weight - moved < scan.least_leaf:
                break
            removed = _mass_removed(scan, moved)
            if removed < bar:
                # Each row can help only so much, so the next few cuts cannot catch up, and need no scoring.
                next_try = moved + (bar - removed) / total.steepness
                continue
            best = _better(scan, best, _cut_after(scan, at, blanks, removed / total.weight, moved))
            if not len(scan.notebook.offers):
                bar = max(bar, removed - total.tie * total.weight)
    return best


@loop
def best_value(scan: Scan) -> Offer:
    """The best `x = c`, of one value against all the rest."""
    best, at, values = no_offer(), 0, 0
    while at < len(scan.rows):
        code = scan.x[scan.rows[at]]
        at, weight = _set_one_value_apart(scan, at)
        values += 1
        is_repeat = values == 2 and at == len(scan.rows)  # of two values, the second only swaps YES and NO
        if not is_repeat and min(weight, scan.total.weight - weight) >= scan.least_leaf:
            gain = _mass_removed(scan, weight) / scan.total.weight
            score = _score(scan, gain, weight)
            best = _better(scan, best, Offer(scan.feature, Role.EQUALS.value, code, code, YES, 1.0, gain, score))
    return best


@loop
def branch_for_each_value(scan: Scan) -> Offer:
    at, removed, split_information = 0, scan.total.mass, 0.0
    while at < len(scan.rows):
        at, weight = _set_one_value_apart(scan, at)
        if weight < scan.least_leaf:
            return no_offer()
        removed -= mass(scan.ledger.measure, weight, scan.yes, scan.total.noise)
        split_information -= x_log_x(weight / scan.total.weight)
    gain = removed / scan.total.weight
    score = gain / split_information if scan.by_ratio else gain
    return _better(scan, no_offer(), Offer(scan.feature, Role.WHICH.value, 0.0, 0.0, NO_BRANCH, 1.0, gain, score))


@loop
def _start_on_the_no_side(scan: Scan) -> None:
    for at in range(len(scan.yes)):
        scan.yes[at], scan.no[at] = 0.0, scan.total.sums[at]


@loop
def _move_across(scan: Scan, at: int) -> float:
    """Move a row from the NO side to the YES side, and return its weight."""
    row = scan.rows[at]
    if not scan.is_tallied:
        add(scan.ledger, row, scan.no, -1.0)
        return add(scan.ledger, row, scan.yes, 1.0)
    for line in range(len(scan.yes)):
        amount = scan.tally.sums[line, row]
        scan.no[line] -= amount
        scan.yes[line] += amount
    return float(scan.tally.weights[row])


@loop
def _set_one_value_apart(scan: Scan, first: int) -> tuple[int, float]:
    """Put just the rows with the value at `first` on the YES side. Returns the next value's place, and their weight."""
    _start_on_the_no_side(scan)
    at, weight = first, 0.0
    while at < len(scan.rows) and scan.ranks[at] == scan.ranks[first]:
        weight += _move_across(scan, at)
        at += 1
    return at, weight


@loop
def _mass_removed(scan: Scan, yes_weight: float) -> float:
    """The gain × the node's weight."""
    measure, total = scan.ledger.measure, scan.total
    on_yes = mass(measure, yes_weight, scan.yes, total.noise)
    on_no = mass(measure, total.weight - yes_weight, scan.no, total.noise)
    return total.mass - on_yes - on_no


@loop
def _score(scan: Scan, gain: float, yes_weight: float) -> float:
    if not scan.by_ratio:
        return gain
    share = yes_weight / scan.total.weight
    return gain / (-x_log_x(share) - x_log_x(1 - share))


@loop
def _cut_after(scan: Scan, at: int, blanks: int, gain: float, yes_weight: float) -> Offer:
    low, high, score = scan.x[scan.rows[at]], scan.x[scan.rows[at + 1]], _score(scan, gain, yes_weight)
    if math.isnan(high):  # between the last number and the blanks, the question is "is it blank?"
        return Offer(scan.feature, Role.EQUALS.value, low, high, YES, 0.0, gain, score)
    gap = (high / 2 - low / 2) / scan.half_range
    return Offer(scan.feature, Role.AT_MOST.value, low, high, blanks, gap, gain, score)


@loop
def _better(scan: Scan, best: Offer, offer: Offer) -> Offer:
    note(scan.notebook, offer)
    return offer if outranks(offer, best, offer.gain - best.gain, scan.total.tie) else best
