"""Differences that come from another method, or from a choice that the methods leave open."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.analysis import sets
from dtree_core.common.phrases import listing
from dtree_core.explain import contest, sentences, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
    has_same_contest,
    most_telling_of_many_values,
    outcome,
    would_differ,
)
from dtree_core.explain.words import fixed
from dtree_core.model.impurity import TIE


def tie(here: Comparison) -> Iterator[Reason]:
    if len(here.working.tied) < 2:
        return
    said = f"{sentences.tie(here.working)} Your book may take another of them, and be just as right."
    if has_same_contest(here.working, here.scikit_learn):
        # Each value of a text feature is a column of its own there.
        columns = {
            split.question.feature if here.table.columns[split.question.feature].is_number else split.question
            for split in [*here.working.tied, *filter(here.working.is_tied, here.working.candidates)]
        }
        if len(columns) > 1:
            said += " scikit-learn tries its columns in random order, so its choice can change with its random_state."
        else:
            said += " Of one feature's tied cuts, scikit-learn takes the same one every time, but it may not be ours."
    yield Reason("Tied questions", said, changes_the_tree=True)


def by_id3(here: Comparison) -> Iterator[Reason]:
    id3 = here.id3
    if not id3.winner:
        return
    many = most_telling_of_many_values(id3)
    if many and here.settings.splits != "multiway":
        title = "One branch for each value"
        said = (
            "We ask yes-or-no questions, but books that teach ID3 give each value of a text feature its own branch. "
            f"{many.question.feature} then has {len(many.sizes):,} branches and an information gain of "
            f"{fixed(many.gain)}."
        )
    elif here.settings.criterion != id3.settings.criterion:
        title = "Information gain"
        said = "Books that teach the method called ID3 compare questions by their information gain, and nothing else."
    else:
        return
    said += f" By ID3, {outcome(id3)}."
    yield Reason(title, said, would_differ(id3, here.ours), Switch("Switch to ID3", id3.settings))


def by_gain_ratio(here: Comparison) -> Iterator[Reason]:
    c45 = here.c45
    if not c45.winner or (here.settings.by_ratio and has_same_contest(here.working, c45)):
        return
    said = (
        "Books that teach C4.5 give each value of a text feature its own branch, and then hold back questions "
        f"with many branches, by dividing each gain by the split information. Then {outcome(c45)}."
    )
    yield Reason("Gain ratio", said, would_differ(c45, here.ours), Switch("Switch to C4.5", c45.settings))


def sets_of_values(here: Comparison) -> Iterator[Reason]:
    gini = here.gini
    found: dict[str, sets.ValueSet] = {}
    untried = []
    for column in here.working.table.features:
        values = 0 if column.is_number else len(np.unique(column.values))
        if values < sets.FEWEST_VALUES:
            continue
        if values > sets.MOST_VALUES or len(found) == contest.MOST_FEATURES:
            untried.append(column.name)
        elif best := sets.best_set(gini, column.name):
            found[column.name] = best

    opening = "The method called CART can ask about several values at once, which we do not try here."
    better = {feature: best for feature, best in found.items() if best.gain > best.gain_of_one - TIE}
    if better:
        feature, best = max(better.items(), key=lambda item: item[1].gain)
        gain, gain_of_one = words.apart(best.gain, best.gain_of_one)
        said = (
            f"“{feature} is {listing([*map(words.cell, best.values)], last='or')}” has a Gini gain of {gain}. "
            f"A question about just one value gains at most {gain_of_one}."
        )
        wins = not gini.winner or best.gain > gini.winner.gain - TIE
        yield Reason("Sets of values", f"{opening} {said}", changes_the_tree=wins)
    elif untried:
        said = f"A set of the values of {listing(untried, 3, 'or')} may gain more than any one of them."
        yield Reason("Sets of values", f"{opening} {said}")


def least_leaf(here: Comparison) -> Iterator[Reason]:
    free = here.working.under(replace(here.settings, min_leaf=1))
    if here.settings.min_leaf > 1 and would_differ(free, here.ours):
        said = f"You have asked for at least {here.settings.min_leaf:,} rows in every branch. Without that limit, "
        switch = Switch("Remove the limit", free.settings)
        yield Reason("The least leaf size", f"{said}{outcome(free)}.", changes_the_tree=True, switch=switch)
