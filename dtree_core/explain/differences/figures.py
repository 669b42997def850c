"""Differences in a printed figure."""

import math
from collections.abc import Iterator

from dtree_core.common.phrases import amount, indefinite
from dtree_core.explain import formulas, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
)
from dtree_core.explain.figures import fixed, quantity_places
from dtree_core.model.impurity import TIE, VARIANCE


def logarithm(here: Comparison) -> Iterator[Reason]:
    if not here.settings.impurity.is_in_bits:
        return
    entropy, entropy_in_bits = words.apart(here.working.impurity * math.log(2), here.working.impurity)
    said = "We use log₂, but some books use the natural logarithm, ln. "
    said += f"Then the entropy is {entropy}, not {entropy_in_bits}"
    if here.ours.gain > TIE:
        gain, gain_in_bits = words.apart(here.ours.gain * math.log(2), here.ours.gain)
        said += f", and the information gain is {gain}, not {gain_in_bits}"
    yield Reason("ln or log₂", f"{said}. Every gain shrinks alike, so the same question wins.")


def rounding(here: Comparison) -> Iterator[Reason]:
    left = here.working.impurity - here.ours.gain
    by_hand = fixed(formulas.rounded(here.working.impurity) - formulas.rounded(left))
    if by_hand != fixed(here.ours.gain) and not here.ours.blank_weight:
        said = (
            "We keep every decimal until we print a result. If you round as you go, you give "
            f"“{words.asks(here.ours.question, here.table)}” "
            f"{indefinite(here.settings.scoring.gain_name)} of {fixed(here.working.impurity)} − {fixed(left)} "
            f"= {by_hand}, "
            f"where the exact sum gives {fixed(here.ours.gain, 4)}."
        )
        yield Reason("Rounding", said)


def _spread(value: float) -> str:
    return fixed(value, quantity_places(value))


def divisor(here: Comparison) -> Iterator[Reason]:
    rows = here.working.table.weights.sum()
    if not here.is_quantity or rows < 2:
        return
    variance = VARIANCE.of(here.working.counts)
    sample = variance * rows / (rows - 1)
    said = (
        f"We divide the squared distances by the number of rows, {amount(rows)}. A calculator or a spreadsheet may "
        f"divide by one less. Then the variance is {_spread(sample)}, not {_spread(variance)}, and the standard "
        f"deviation is {_spread(math.sqrt(sample))}, not {_spread(math.sqrt(variance))}."
    )
    yield Reason("n or n − 1", said)


def sums_of_squares(here: Comparison) -> Iterator[Reason]:
    if here.settings.impurity != VARIANCE or here.ours.blank_weight:
        return
    rows = here.working.table.weights.sum()
    said = (
        "Some books add up the squared distances, and do not divide. They call that the squared error. Here it is "
        f"{words.figure(here.working.impurity * rows, here.working)} before the question, and "
        f"{words.figure((here.working.impurity - here.ours.gain) * rows, here.working)} after it. "
        f"Each is {amount(rows)} times our figure, so the same question wins."
    )
    yield Reason("Sums, not means", said)
