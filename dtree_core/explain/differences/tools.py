"""Differences that come from the habits of scikit-learn and of Weka."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.common.phrases import amount, capital
from dtree_core.explain import contest, sentences, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
    most_telling_of_many_values,
    outcome,
    would_differ,
)
from dtree_core.explain.words import figure
from dtree_core.learn.lineup import MOST_TRIED
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import AtMost, Equals, OneOf

SCIKIT_LEARN_STEP = np.float32(1e-7)  # it makes no cut between numbers that are closer
J48_LEAST_GAIN = 1e-6
RPART_LEAST_LEAF = 7


def one_hot(here: Comparison) -> Iterator[Reason]:
    theirs = here.scikit_learn
    opening = "scikit-learn cannot read text, so each value must first become its own column of 0s and 1s."
    is_set = isinstance(here.ours.question, OneOf)
    if many := here.ours if is_set else most_telling_of_many_values(here.working):
        feature = many.question.feature
        cannot = f"ask about a set of values of {feature}" if is_set else f"give each value of {feature} its own branch"
        said = f"{opening} So it cannot {cannot}."
        if alone := next((split for split in theirs.candidates if split.question.feature == feature), None):
            said += (
                f" By {theirs.settings.impurity.name}, with one value against the rest, "
                f"{feature} gains at most {figure(alone.gain, theirs)} "
                f"(“{words.asks(alone.question, here.table)}”)."
            )
            if here.settings.impurity == theirs.settings.impurity:
                said += f" Our way, it gains {figure(many.gain, here.working)}."
        switch = Switch(f"Switch to yes-or-no questions, by {theirs.settings.impurity.name}", theirs.settings)
        yield Reason("One-hot columns", said, would_differ(theirs, here.ours), switch)
    elif isinstance(here.ours.question, Equals) and not here.table.columns[here.ours.question.feature].is_number:
        feature, value = here.ours.question.feature, here.ours.question.category
        if value is None:
            said = f"Usually get_dummies makes no column for blanks, so the tree cannot ask if {feature} is blank."
        else:
            said = f"There our question reads “{feature}_{value} <= 0.5”, and its True branch is our NO branch."
        yield Reason("One-hot columns", f"{opening} {said}", changes_the_tree=value is None)


def by_default(here: Comparison) -> Iterator[Reason]:
    theirs = here.scikit_learn_default
    if here.settings.impurity == theirs.settings.impurity or not theirs.winner:
        return
    if here.is_quantity:
        name, said = "variance", "scikit-learn measures a spread by variance, which it calls squared error."
    else:
        name, said = "Gini", "scikit-learn measures a mix by Gini impurity, unless you ask for entropy."
    said += f" Of the yes-or-no questions, {outcome(theirs)}."
    switch = Switch(f"Switch to {name}", theirs.settings)
    yield Reason(f"{capital(name)} by default", said, would_differ(theirs, here.ours), switch)


def least_gain(here: Comparison) -> Iterator[Reason]:
    least = here.settings.min_gain
    if not (least and (best := here.scikit_learn.winner)):
        return
    rows, total = here.working.table.weights.sum(), here.table.weights.sum()
    weighted = best.gain * rows / total
    stops = weighted < least - TIE
    said = (
        f"We compare a question's gain with your least gain, {least:g}. For min_impurity_decrease, scikit-learn "
        f"first multiplies its best gain by the node's share of the rows: {amount(rows)}/{amount(total)} × "
        f"{figure(best.gain, here.scikit_learn)} ≈ {words.apart(weighted, least)[0]}. "
    )
    said += "So it stops here." if stops else "So it splits here too, but further down it may stop before we do."
    yield Reason("The least gain", said, changes_the_tree=stops)


def no_gain(here: Comparison) -> Iterator[Reason]:
    if here.ours.gain <= here.working.tie and not here.is_quantity:
        said = f"“{words.asks(here.ours.question, here.table)}” gains nothing. "
        said += "We ask it in case the next question helps, but Weka's J48 never asks such a question."
        switch = Switch("Stop where nothing is gained", replace(here.settings, min_gain=J48_LEAST_GAIN))
        yield Reason("No gain", said, changes_the_tree=True, switch=switch)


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
    if here.is_quantity:  # which J48 cannot predict
        return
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
    nearest = replace(here.c45.settings, min_leaf=2, min_gain=J48_LEAST_GAIN, prune="pessimistic")
    said += " The nearest that we come is pessimistic pruning, with at least 2 rows in every branch."
    switch = Switch("Come as near as we can", nearest) if nearest != here.settings else None
    yield Reason("Weka's own rules", said, switch=switch)


def rpart(here: Comparison) -> Iterator[Reason]:
    if not here.settings.tries_sets:
        return
    said = (
        "R's rpart is CART with limits of its own. It splits no node of fewer than 20 rows, wants "
        f"{RPART_LEAST_LEAF} rows in each branch, and drops any branch that saves less than 1% of the root's error. "
        "To lift them, pass minsplit = 2, minbucket = 1, cp = -1."
    )
    if any(column.blank.any() for column in here.working.table.features):
        said += " It scores a question without its blanks, and then sends those rows on by another feature."
    values = (len(here.working.values_of(column.name)) for column in here.table.features if not column.is_number)
    if len(here.table.classes) > 2 and max(values, default=0) > MOST_TRIED:
        said += f" It tries every set of more than {MOST_TRIED} values too, where we put them in order and cut once."
    stricter = replace(here.settings, min_leaf=RPART_LEAST_LEAF)
    can_switch = here.settings.min_leaf < RPART_LEAST_LEAF and here.working.under(stricter).winner
    switch = Switch(f"Ask for {RPART_LEAST_LEAF} rows in each branch", stricter) if can_switch else None
    yield Reason("rpart's own rules", said, switch=switch)
