"""Differences that come from another method, or from a choice that the methods leave open."""

from collections.abc import Iterator

from dtree_core.common.phrases import amount, capital, indefinite
from dtree_core.explain import sentences, words
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
    has_same_contest,
    most_telling_of_many_values,
    outcome,
    would_differ,
)
from dtree_core.explain.words import figure
from dtree_core.model.questions import OneOf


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
    # Whoever shares blanks between the branches of a multiway question is following a book that does.
    id3 = here.but(criterion=here.id3.settings.criterion) if here.settings.is_multiway else here.id3
    if not id3.winner:
        return
    many, gain_name = most_telling_of_many_values(id3), id3.settings.scoring.gain_name
    if many and not here.settings.is_multiway:
        title = "One branch for each value"
        said = (
            "We ask yes-or-no questions, but books that teach ID3 give each value of a text feature its own branch. "
            f"{many.question.feature} then has {len(many.sizes):,} branches and {indefinite(gain_name)} of "
            f"{figure(many.gain, id3)}."
        )
    elif here.settings.criterion != id3.settings.criterion:
        title = capital(gain_name)
        said = f"Books that teach the method called ID3 compare questions by their {gain_name}, and nothing else."
    else:
        return
    label = "Switch to ID3" if id3.settings.method == "ID3" else f"Switch to {gain_name}"
    yield Reason(title, f"{said} Then {outcome(id3)}.", would_differ(id3, here.ours), Switch(label, id3.settings))


def by_gain_ratio(here: Comparison) -> Iterator[Reason]:
    c45 = here.c45
    if here.is_quantity or not c45.winner or (here.settings.by_ratio and has_same_contest(here.working, c45)):
        return
    said = (
        "Books that teach C4.5 give each value of a text feature its own branch, and then hold back questions "
        f"with many branches, by dividing each gain by the split information. Then {outcome(c45)}."
    )
    yield Reason("Gain ratio", said, would_differ(c45, here.ours), Switch("Switch to C4.5", c45.settings))


def by_error(here: Comparison) -> Iterator[Reason]:
    if here.is_quantity:
        return
    error = here.but(criterion="error")
    if error.winner and would_differ(error, here.ours):
        said = f"Some exercises count only the rows that each branch would get wrong. Then {outcome(error)}."
        yield Reason("Error rate", said, changes_the_tree=True, switch=Switch("Switch to error rate", error.settings))


def sets_of_values(here: Comparison) -> Iterator[Reason]:
    cart = here.cart
    if here.settings.tries_sets or not cart.winner:
        return
    if not (sets := [split for split in cart.candidates if isinstance(split.question, OneOf)]):
        return
    best = max(sets, key=lambda split: split.gain)
    said = (
        f"The method called CART can ask about several values at once. “{words.asks(best.question, here.table)}” "
        f"has {indefinite(cart.settings.scoring.gain_name)} of {figure(best.gain, cart)}. By CART, {outcome(cart)}."
    )
    yield Reason("Sets of values", said, would_differ(cart, here.ours), Switch("Switch to CART", cart.settings))


def blanks(here: Comparison) -> Iterator[Reason]:
    together, shared = here.but(blanks="together"), here.but(blanks="shared")
    with_blanks = [split for split in shared.candidates if split.blank_weight]
    if not (with_blanks and together.winner):
        return
    split = max(with_blanks, key=lambda split: split.gain)
    feature, weight = split.question.feature, shared.table.weights.sum()
    if here.settings.shares_blanks:
        said = (
            f"We score {feature} on the rows that have a value for it. Some books treat a blank as one more value, "
            f"and keep those rows together. Then {outcome(together)}."
        )
        switch = Switch("Keep blanks together", together.settings)
        yield Reason("Blanks as a value", said, changes_the_tree=would_differ(together, here.ours), switch=switch)
    else:
        said = (
            f"We keep together the rows where {feature} is blank. C4.5 scores only the other rows, and multiplies "
            f"their gain by their share: {amount(split.sizes.sum())}/{amount(weight)} × "
            f"{figure(split.gain / split.known_share, shared)} ≈ {figure(split.gain, shared)}. Then {outcome(shared)}."
        )
        switch = Switch("Share blanks between the branches", shared.settings)
        yield Reason("C4.5's discount for blanks", said, would_differ(shared, here.ours), switch)


def least_leaf(here: Comparison) -> Iterator[Reason]:
    free = here.but(min_leaf=1)
    if here.settings.min_leaf > 1 and would_differ(free, here.ours):
        said = f"You have asked for at least {here.settings.min_leaf:,} rows in every branch. Without that limit, "
        switch = Switch("Remove the limit", free.settings)
        yield Reason("The least leaf size", f"{said}{outcome(free)}.", changes_the_tree=True, switch=switch)
