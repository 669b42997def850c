"""The same node under other methods: the three criteria side by side, and why a book may disagree."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Split, Working
from dtree_core.model.questions import AtMost, Which
from dtree_core.model.settings import Criterion, Settings

TITLES: dict[Criterion, str] = {"entropy": "Information gain", "gini": "Gini gain", "gain-ratio": "Gain ratio"}


def side_by_side(working: Working) -> Grid:
    """Each feature's best score under each criterion, and the question that each would ask."""
    others = [working.under(replace(working.settings, criterion=criterion)) for criterion in TITLES]
    scores = [{split.question.feature: split.score for split in other.candidates} for other in others]
    features = [split.question.feature for split in sentences.leading(working)]
    rows = [[feature, *(fixed(score[feature]) for score in scores)] for feature in features]
    rows.append(["Would ask", *(words.asks(other.winner.question, working.whole) for other in others if other.winner)])
    return Grid(["Feature", *TITLES.values()], rows, marked=len(features))


def reasons(working: Working) -> Iterator[tuple[str, str]]:
    """What could make another source differ at this node, each with a title."""
    if not (winner := working.winner):
        return
    table, criterion = working.whole, working.settings.criterion
    asked = words.asks(winner.question, table)
    if len(working.tied) > 1:
        yield (
            "A tie",
            f"{sentences.tie(working)} Books tend to take the first they tried; scikit-learn picks at random.",
        )
    if criterion != "gini":
        before = working.impurity
        yield (
            "ln or log₂",
            (
                f"We use log₂. With the natural logarithm the entropy is {fixed(before * math.log(2))}, "
                f"not {fixed(before)}, "
                f"and the gain {fixed(winner.gain * math.log(2))}, not {fixed(winner.gain)}. The winner is the same."
            ),
        )
        if by_gini := working.under(Settings("gini", min_leaf=working.settings.min_leaf)).winner:
            yield (
                "Gini by default",
                (
                    f"scikit-learn uses Gini unless told otherwise. By Gini the best yes-or-no question here is "
                    f"“{words.asks(by_gini.question, table)}”, and it gains {fixed(by_gini.gain)}."
                ),
            )
    yield from _one_hot(working)
    for split in sorted(
        sentences.leading(working), key=lambda split: split.question.feature != winner.question.feature
    ):
        if isinstance(split.question, AtMost):
            column = table.columns[split.question.feature]
            at_a_value = column.distinct[column.distinct <= split.question.threshold][-1]
            if at_a_value != split.question.threshold:
                yield (
                    "A threshold at a data value",
                    (
                        f"We cut at the midpoint: “{words.asks(split.question, table)}”. "
                        "C4.5 and Weka print the table's "
                        f"largest value that is not above it, {words.cell(at_a_value)}. The rows split the same way."
                    ),
                )
                break
    yield from _discount_for_blanks(working)
    parent, children = formulas.rounded(working.impurity), formulas.remainder(winner.counts, criterion)
    if fixed(by_hand := parent - formulas.rounded(children.value)) != fixed(winner.gain):
        yield (
            "Rounding",
            (
                f"We round only when printing. Rounding on the way gives “{asked}” a gain of {fixed(parent)} − "
                f"{children.result} = {fixed(by_hand)}, where the exact sum gives {fixed(winner.gain, 4)}."
            ),
        )


def _by_gain(splits: list[Split]) -> list[Split]:
    return sorted(splits, key=lambda split: -split.gain)


def _one_hot(working: Working) -> Iterator[tuple[str, str]]:
    many = [split for split in working.candidates if isinstance(split.question, Which) and len(split.sizes) > 2]
    for split in _by_gain(many)[:1]:
        binary = working.under(replace(working.settings, splits="binary")).candidates
        for alone in (other for other in binary if other.question.feature == split.question.feature):
            yield (
                "One-hot columns",
                (
                    "scikit-learn needs text turned into one yes-or-no column for each value. "
                    f"{split.question.feature} then gains at most {fixed(alone.gain)} "
                    f"(“{words.asks(alone.question, working.whole)}”), not {fixed(split.gain)}."
                ),
            )


def _discount_for_blanks(working: Working) -> Iterator[tuple[str, str]]:
    for split in _by_gain(working.candidates):
        column = working.table.columns[split.question.feature]
        known = np.flatnonzero(~column.blank)
        if 0 < len(known) < len(column.values):
            without = Working(replace(working.table, features=(column,)), known, working.settings)
            gain, share = without.winner.gain if without.winner else 0.0, f"{len(known)}/{len(column.values)}"
            yield (
                "C4.5's discount for blanks",
                (
                    f"We keep the rows where {column.name} is blank, and it gains {fixed(split.gain)}. "
                    "C4.5 scores only "
                    "the other rows and scales by their share: "
                    f"{share} × {fixed(gain)} ≈ {fixed(gain * len(known) / len(column.values))}."
                ),
            )
            return
