"""Differences in a printed figure."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.common.phrases import indefinite
from dtree_core.explain import formulas, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
)
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.model.impurity import TIE
from dtree_core.model.table import Features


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
    children = formulas.remainder(here.ours.counts, here.settings.scoring)
    by_hand = fixed(formulas.rounded(here.working.impurity) - formulas.rounded(children.value))
    if by_hand != fixed(here.ours.gain):
        said = (
            "We keep every decimal until we print a result. If you round as you go, you give "
            f"“{words.asks(here.ours.question, here.table)}” "
            f"{indefinite(here.settings.scoring.gain_name)} of {fixed(here.working.impurity)} − {children.result} "
            f"= {by_hand}, "
            f"where the exact sum gives {fixed(here.ours.gain, 4)}."
        )
        yield Reason("Rounding", said)


def blanks(here: Comparison) -> Iterator[Reason]:
    """C4.5 measures entropy and splits multiway, so both figures do, whatever our own method is."""
    if not any(column.blank.any() for column in here.working.table.features):
        return
    id3 = here.id3
    for split in sorted(id3.candidates, key=lambda split: -split.gain):
        column = here.working.table.columns[split.question.feature]
        known, rows = np.flatnonzero(~column.blank), len(here.working.table)
        if len(known) < rows:
            without = Working(
                replace(here.working.table, features=Features([column], rows)), known, id3.settings
            ).winner
            gain = without.gain if without else 0.0
            said = (
                f"We keep the rows where {column.name} is blank. Split as C4.5 splits, it then has an information "
                f"gain of {fixed(split.gain)}. C4.5 scores only the other rows, and multiplies by their share: "
                f"{len(known)}/{rows} × {fixed(gain)} ≈ {fixed(gain * len(known) / rows)}."
            )
            yield Reason("C4.5's discount for blanks", said)
            return
