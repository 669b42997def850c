"""Differences that come from the habits of scikit-learn and of Weka."""

from collections.abc import Iterator

import numpy as np

from dtree_core.explain import contest, sentences, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
    most_telling_of_many_values,
    outcome,
    would_differ,
)
from dtree_core.explain.words import fixed
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import AtMost, Equals

SCIKIT_LEARN_STEP = np.float32(1e-7)  # it makes no cut between numbers that are closer


def one_hot(here: Comparison) -> Iterator[Reason]:
    theirs = here.scikit_learn
    opening = "scikit-learn cannot read text, so each value must first become its own column of 0s and 1s."
    if many := most_telling_of_many_values(here.working):
        feature = many.question.feature
        said = f"{opening} So it cannot give each value of {feature} its own branch."
        if alone := next((split for split in theirs.candidates if split.question.feature == feature), None):
            said += (
                f" With one value against the rest, {feature} gains at most {fixed(alone.gain)} "
                f"(“{words.asks(alone.question, here.table)}”). With a branch for each, it gains {fixed(many.gain)}."
            )
        switch = Switch(f"Switch to yes-or-no questions, by {theirs.settings.impurity.name}", theirs.settings)
        yield Reason("One-hot columns", said, would_differ(theirs, here.ours), switch)
    elif isinstance(here.ours.question, Equals) and not here.table.columns[here.ours.question.feature].is_number:
        feature, value = here.ours.question.feature, here.ours.question.category
        if value is None:
            said = f"Usually get_dummies makes no column for blanks, so the tree cannot ask if {feature} is blank."
        else:
            said = f"There our question reads “{feature}_{value} <= 0.5”, and its True branch is our NO branch."
        yield Reason("One-hot columns", f"{opening} {said}", changes_the_tree=value is None)


def by_gini(here: Comparison) -> Iterator[Reason]:
    gini = here.gini
    if here.settings.impurity != gini.settings.impurity and gini.winner:
        said = "scikit-learn measures a mix by Gini impurity, unless you ask for entropy. "
        said += f"Of the yes-or-no questions, {outcome(gini)}."
        yield Reason("Gini by default", said, would_differ(gini, here.ours), Switch("Switch to Gini", gini.settings))


def least_gain(here: Comparison) -> Iterator[Reason]:
    least = here.settings.min_gain
    if not (least and (best := here.scikit_learn.winner)):
        return
    rows, total = len(here.working.table), len(here.table)
    weighted = best.gain * rows / total
    stops = weighted < least - TIE
    said = (
        f"We compare a question's gain with your least gain, {least:g}. For min_impurity_decrease, scikit-learn "
        f"first multiplies its best gain by the node's share of the rows: {rows}/{total} × {fixed(best.gain)} ≈ "
        f"{words.apart(weighted, least)[0]}. "
    )
    said += "So it stops here." if stops else "So it splits here too, but further down it may stop before we do."
    yield Reason("The least gain", said, changes_the_tree=stops)


def no_gain(here: Comparison) -> Iterator[Reason]:
    if here.ours.gain <= TIE:
        said = f"“{words.asks(here.ours.question, here.table)}” gains nothing. "
        said += "We ask it in case the next question helps, but Weka's J48 never asks such a question."
        yield Reason("No gain", said, changes_the_tree=True)


def close_numbers(here: Comparison) -> Iterator[Reason]:
    if not isinstance(here.ours.question, AtMost):
        return
    low, high = sentences.neighbours(here.ours.question, here.working)
    with np.errstate(over="ignore"):
        is_lost = np.float32(high) <= np.float32(low) + SCIKIT_LEARN_STEP
    if is_lost:
        said = (
            "scikit-learn keeps about 7 digits of a number, and at most 7 decimals. "
            f"It cannot cut between {words.cell(low)} and {words.cell(high)}."
        )
        yield Reason("Close numbers", said, changes_the_tree=True)


def threshold(here: Comparison) -> Iterator[Reason]:
    for split in here.ours, *contest.leading(here.working, here.ours.question):
        if isinstance(question := split.question, AtMost):
            values = here.table.columns[question.feature].distinct
            below = values[values <= question.threshold][-1]
            if below != question.threshold:
                said = (
                    f"We cut halfway between two values: “{words.asks(question, here.table)}”. "
                    "For the same cut, Weka's J48 "
                    f"prints the table's largest value that is not above it, {words.cell(below)}. "
                    "It looks different, but the rows split in the same way."
                )
                yield Reason("A threshold at a data value", said)
                return


def j48(here: Comparison) -> Iterator[Reason]:
    if not here.settings.by_ratio:
        return
    said = (
        "Weka's J48 is C4.5 with a few more rules. It wants at least 2 rows in each of two branches, "
        "and it prunes the tree afterwards, by cutting off weak branches."
    )
    if any(isinstance(split.question, AtMost) for split in here.working.candidates):
        said += " It also lowers a number's gain by log₂(the cuts that it tried) ÷ the rows."
    yield Reason("Weka's own rules", said)
