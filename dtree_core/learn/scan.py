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
from dtree_core.model.table import is_blank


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
    total: Total  # of the whole node
    sums: Floats  # these three are of `rows`, which are fewer than the node's when blanks are shared
    weight: float
    mass: float
    ledger: Ledger
    tally: Tally
    least_leaf: float
    least_side: float  # the least weight that two branches must each have among `rows`
    by_ratio: bool
    notebook: Notebook


@loop
def best_cut(scan: Scan, to_reach: float) -> Offer:
    """The best `x ≤ t`. A cut that gains less than `to_reach` may be passed over."""
    total, ranks, best = scan.total, scan.ranks, no_offer()
    bar = (to_reach - total.tie) * total.weight
    for attempt in range(2 if scan.has_blanks else 1):
        blanks = (NO, YES)[attempt] if scan.has_blanks else NO_BRANCH
        start_on_the_no_side(scan)
        moved, last = 0.0, len(ranks) - 1
        while blanks == YES and ranks[last] == ranks[-1]:
            moved += move_across(scan, last)
            last -= 1

        next_try = scan.least_side
        for at in range(last):
            moved += move_across(scan, at)
            if moved < next_try or ranks[at] == ranks[at + 1]:
                continue
            if scan.weight - moved < scan.least_side:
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
        at, weight = set_one_value_apart(scan, at)
        values += 1
        is_repeat = values == 2 and at == len(scan.rows)  # of two values, the second only swaps YES and NO
        if not is_repeat:
            best = try_text(scan, best, Role.EQUALS.value, code, code, weight)
    return best


@loop
def try_text(scan: Scan, best: Offer, role: int, low: float, high: float, yes_weight: float) -> Offer:
    """The better of the best so far, and the question whose YES side is what has been moved across."""
    if min(yes_weight, scan.weight - yes_weight) < scan.least_side:
        return best
    gain = _mass_removed(scan, yes_weight) / scan.total.weight
    return _better(scan, best, Offer(scan.feature, role, low, high, YES, 1.0, gain, _score(scan, gain, yes_weight)))


@loop
def branch_for_each_value(scan: Scan) -> Offer:
    at, removed, heavy_enough = 0, scan.mass, 0
    split_information = -x_log_x(1 - scan.weight / scan.total.weight)
    while at < len(scan.rows):
        at, weight = set_one_value_apart(scan, at)
        if weight * (scan.total.weight / scan.weight) < scan.least_leaf:  # with its part of any shared blanks
            return no_offer()
        heavy_enough += int(weight >= scan.least_side)
        removed -= mass(scan.ledger.measure, weight, scan.yes, scan.total.noise)
        split_information -= x_log_x(weight / scan.total.weight)
    if heavy_enough < 2:
        return no_offer()
    gain = removed / scan.total.weight
    score = gain / split_information if scan.by_ratio else gain
    return _better(scan, no_offer(), Offer(scan.feature, Role.WHICH.value, 0.0, 0.0, NO_BRANCH, 1.0, gain, score))


@loop
def leave_out_blanks(scan: Scan, blank_code: float, sums: Floats) -> tuple[int, float]:
    """Blanks come last. Returns how many rows come before them, and their weight, and adds those up in `sums`."""
    start_on_the_no_side(scan)
    known, weight = 0, 0.0
    while known < len(scan.rows) and not is_blank(scan.x[scan.rows[known]], blank_code):
        weight += move_across(scan, known)
        known += 1
    for at in range(len(sums)):
        sums[at] = scan.yes[at]
    return known, weight


@loop
def start_on_the_no_side(scan: Scan) -> None:
    for at in range(len(scan.yes)):
        scan.yes[at], scan.no[at] = 0.0, scan.sums[at]


@loop
def move_across(scan: Scan, at: int) -> float:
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
def set_one_value_apart(scan: Scan, first: int) -> tuple[int, float]:
    """Put just the rows with the value at `first` on the YES side. Returns the next value's place, and their weight."""
    start_on_the_no_side(scan)
    at, weight = first, 0.0
    while at < len(scan.rows) and scan.ranks[at] == scan.ranks[first]:
        weight += move_across(scan, at)
        at += 1
    return at, weight


@loop
def _mass_removed(scan: Scan, yes_weight: float) -> float:
    """The gain × the node's weight. With shared blanks, that is the gain on the other rows × their weight."""
    measure, total = scan.ledger.measure, scan.total
    on_yes = mass(measure, yes_weight, scan.yes, total.noise)
    on_no = mass(measure, scan.weight - yes_weight, scan.no, total.noise)
    return scan.mass - on_yes - on_no


@loop
def _score(scan: Scan, gain: float, yes_weight: float) -> float:
    if not scan.by_ratio:
        return gain
    yes, known = yes_weight / scan.total.weight, scan.weight / scan.total.weight
    return gain / (-x_log_x(yes) - x_log_x(known - yes) - x_log_x(1 - known))  # shared blanks are one more branch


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
