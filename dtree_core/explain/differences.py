"""The same node under other methods: the three criteria side by side, and why a book or a tool may disagree."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.analysis import sets
from dtree_core.common.phrases import indefinite, listing
from dtree_core.explain import contest, formulas, sentences, words
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Split, Working
from dtree_core.model.impurity import GINI, TIE
from dtree_core.model.questions import AtMost, Equals, Question, Which
from dtree_core.model.settings import SCORINGS, Criterion, Settings, Splits
from dtree_core.model.table import Features

TITLES: dict[Criterion, str] = {"entropy": "Information gain", "gini": "Gini gain", "gain-ratio": "Gain ratio"}
SCIKIT_LEARN_STEP = np.float32(1e-7)  # it makes no cut between numbers that are closer


def side_by_side(working: Working, question: Question | None = None) -> Grid:
    """Each feature's score under each criterion, and the question that each would ask."""
    features = [split.question.feature for split in contest.leading(working, question)]
    columns = [[*features, "Would ask"]]
    for criterion in TITLES:
        other = working.under(replace(working.settings, criterion=criterion))
        own = question if other is working else None
        scores = {
            split.question.feature: contest.score(split, other)
            for split in contest.leading(other, own, most=len(other.candidates))
        }
        asked = contest.taken(other, own)
        assert asked
        columns.append([*(scores[feature] for feature in features), words.asks(asked.question, working.whole)])
    return Grid(["Feature", *TITLES.values()], list(zip(*columns, strict=True)), marked=len(features))


@dataclass(frozen=True)
class Switch:
    """Settings under which we do as the other source does."""

    label: str
    settings: Settings


@dataclass(frozen=True)
class Reason:
    title: str
    text: str
    changes_the_tree: bool = False  # and not only a figure, or how a question is written
    switch: Switch | None = None


class Comparison:
    """Our question at a node, and the same rows under each other method. Each is searched once, when first used."""

    def __init__(self, working: Working, ours: Split) -> None:
        def under(criterion: Criterion, splits: Splits) -> Working:
            return working.under(replace(working.settings, criterion=criterion, splits=splits))

        self.working = working
        self.ours = ours
        self.settings = working.settings
        self.table = working.whole
        self.id3 = under("entropy", "multiway")
        self.c45 = under("gain-ratio", "multiway")
        self.gini = under("gini", "binary")
        # As near to our method as it can be set: it has no gain ratio, and no multiway split.
        self.scikit_learn = self.gini if self.settings.impurity is GINI else under("entropy", "binary")


def reasons(working: Working, question: Question | None = None) -> list[Reason]:
    """What could make another source differ at this node. Whatever would change the tree comes first."""
    ours = contest.taken(working, question)
    if not ours:
        return []
    here = Comparison(working, ours)
    found = [reason for cause in CAUSES for reason in cause(here)]
    return sorted(found, key=lambda reason: not reason.changes_the_tree)


def _tie(here: Comparison) -> Iterator[Reason]:
    if len(here.working.tied) < 2:
        return
    said = f"{sentences.tie(here.working)} A book may take any of them."
    if _has_same_contest(here.working, here.scikit_learn):
        # Each value of a text feature is a column of its own there.
        columns = {
            split.question.feature if here.table.columns[split.question.feature].is_number else split.question
            for split in [*here.working.tied, *filter(here.working.is_tied, here.working.candidates)]
        }
        if len(columns) > 1:
            said += " scikit-learn tries its columns in random order, so its choice can change with random_state."
        else:
            said += " Between the cuts of one feature, scikit-learn takes the same one every time; it may not be ours."
    yield Reason("Tied questions", said, changes_the_tree=True)


def _id3(here: Comparison) -> Iterator[Reason]:
    id3 = here.id3
    if not id3.winner:
        return
    many = _most_telling_of_many_values(id3)
    if many and here.settings.splits != "multiway":
        title = "One branch for each value"
        said = (
            "We ask yes-or-no questions, but books that teach ID3 give each value of a text feature its own branch. "
            f"{many.question.feature} then has {len(many.sizes):,} branches and an information gain of "
            f"{fixed(many.gain)}."
        )
    elif here.settings.criterion != id3.settings.criterion:
        title = "Information gain"
        said = "Books that teach ID3 compare questions by information gain alone."
    else:
        return
    said += f" By ID3, {_outcome(id3)}."
    yield Reason(title, said, _would_differ(id3, here.ours), Switch("Switch to ID3", id3.settings))


def _one_hot(here: Comparison) -> Iterator[Reason]:
    theirs = here.scikit_learn
    opening = "scikit-learn needs text turned into one column of 0s and 1s for each value."
    if many := _most_telling_of_many_values(here.working):
        feature = many.question.feature
        said = f"{opening} So it cannot give each value of {feature} its own branch."
        if alone := next((split for split in theirs.candidates if split.question.feature == feature), None):
            said += (
                f" With one value against the rest, {feature} gains at most {fixed(alone.gain)} "
                f"(“{words.asks(alone.question, here.table)}”); with a branch for each, it gains {fixed(many.gain)}."
            )
        switch = Switch(f"Switch to yes-or-no questions, by {theirs.settings.impurity.name}", theirs.settings)
        yield Reason("One-hot columns", said, _would_differ(theirs, here.ours), switch)
    elif isinstance(here.ours.question, Equals) and not here.table.columns[here.ours.question.feature].is_number:
        feature, value = here.ours.question.feature, here.ours.question.category
        if value is None:
            said = f"By default, get_dummies makes none for blanks, so it cannot ask if {feature} is blank."
        else:
            said = f"There our question reads “{feature}_{value} <= 0.5”, and its True branch is our NO branch."
        yield Reason("One-hot columns", f"{opening} {said}", changes_the_tree=value is None)


def _gini(here: Comparison) -> Iterator[Reason]:
    gini = here.gini
    if here.settings.impurity is not GINI and gini.winner:
        said = f"scikit-learn uses Gini unless told otherwise. Of the yes-or-no questions, {_outcome(gini)}."
        yield Reason("Gini by default", said, _would_differ(gini, here.ours), Switch("Switch to Gini", gini.settings))


def _gain_ratio(here: Comparison) -> Iterator[Reason]:
    c45 = here.c45
    if not c45.winner or (here.settings.by_ratio and _has_same_contest(here.working, c45)):
        return
    said = (
        "Books that teach C4.5 give each value of a text feature its own branch, and divide each gain by the "
        f"split information. Then {_outcome(c45)}."
    )
    yield Reason("Gain ratio", said, _would_differ(c45, here.ours), Switch("Switch to C4.5", c45.settings))


def _sets_of_values(here: Comparison) -> Iterator[Reason]:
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

    opening = "CART can ask whether a value is one of a set, which we do not try."
    better = {feature: best for feature, best in found.items() if best.gain > best.gain_of_one - TIE}
    if better:
        feature, best = max(better.items(), key=lambda item: item[1].gain)
        gain, gain_of_one = words.apart(best.gain, best.gain_of_one)
        said = (
            f"“{feature} is {listing([*map(words.cell, best.values)], last='or')}” has a Gini gain of {gain}. "
            f"One of its values against the rest gains at most {gain_of_one}."
        )
        wins = not gini.winner or best.gain > gini.winner.gain - TIE
        yield Reason("Sets of values", f"{opening} {said}", changes_the_tree=wins)
    elif untried:
        said = f"A set of the values of {listing(untried, 3, 'or')} may gain more than any one of them."
        yield Reason("Sets of values", f"{opening} {said}")


def _least_leaf(here: Comparison) -> Iterator[Reason]:
    free = here.working.under(replace(here.settings, min_leaf=1))
    if here.settings.min_leaf > 1 and _would_differ(free, here.ours):
        said = f"Your limits allow no branch with fewer than {here.settings.min_leaf:,} rows. Without that limit, "
        switch = Switch("Remove the limit", free.settings)
        yield Reason("The least leaf size", f"{said}{_outcome(free)}.", changes_the_tree=True, switch=switch)


def _least_gain(here: Comparison) -> Iterator[Reason]:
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


def _no_gain(here: Comparison) -> Iterator[Reason]:
    if here.ours.gain <= TIE:
        said = f"“{words.asks(here.ours.question, here.table)}” gains nothing. Weka's J48 never asks such a question."
        yield Reason("No gain", said, changes_the_tree=True)


def _close_numbers(here: Comparison) -> Iterator[Reason]:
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


def _logarithm(here: Comparison) -> Iterator[Reason]:
    if here.settings.impurity is GINI:
        return
    entropy, entropy_in_bits = words.apart(here.working.impurity * math.log(2), here.working.impurity)
    said = f"We use log₂. With the natural logarithm the entropy is {entropy}, not {entropy_in_bits}"
    if here.ours.gain > TIE:
        gain, gain_in_bits = words.apart(here.ours.gain * math.log(2), here.ours.gain)
        said += f", and the gain {gain}, not {gain_in_bits}"
    yield Reason("ln or log₂", f"{said}. The winner is the same.")


def _threshold(here: Comparison) -> Iterator[Reason]:
    for split in here.ours, *contest.leading(here.working, here.ours.question):
        if isinstance(question := split.question, AtMost):
            values = here.table.columns[question.feature].distinct
            below = values[values <= question.threshold][-1]
            if below != question.threshold:
                said = (
                    f"We cut at the midpoint: “{words.asks(question, here.table)}”. For the same cut, Weka's J48 "
                    f"prints the table's largest value that is not above it, {words.cell(below)}. "
                    "The rows split the same way."
                )
                yield Reason("A threshold at a data value", said)
                return


def _blanks(here: Comparison) -> Iterator[Reason]:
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


def _j48(here: Comparison) -> Iterator[Reason]:
    if not here.settings.by_ratio:
        return
    said = "Weka's J48 is C4.5 with more rules. It wants at least 2 rows in each of two branches, and it prunes."
    if any(isinstance(split.question, AtMost) for split in here.working.candidates):
        said += " It also lowers a number's gain by log₂(the cuts that it tried) ÷ the rows."
    yield Reason("Weka's own rules", said)


def _rounding(here: Comparison) -> Iterator[Reason]:
    criterion = here.settings.criterion
    children = formulas.remainder(here.ours.counts, here.settings.scoring)
    by_hand = fixed(formulas.rounded(here.working.impurity) - formulas.rounded(children.value))
    if by_hand != fixed(here.ours.gain):
        said = (
            f"We round only when printing. Rounding on the way gives “{words.asks(here.ours.question, here.table)}” "
            f"{indefinite(SCORINGS[criterion].gain_name)} of {fixed(here.working.impurity)} − {children.result} "
            f"= {by_hand}, "
            f"where the exact sum gives {fixed(here.ours.gain, 4)}."
        )
        yield Reason("Rounding", said)


CAUSES = (  # the likeliest first
    _tie,
    _least_leaf,
    _least_gain,
    _id3,
    _one_hot,
    _sets_of_values,
    _no_gain,
    _close_numbers,
    _rounding,
    _logarithm,
    _gini,
    _gain_ratio,
    _threshold,
    _blanks,
    _j48,
)


def _most_telling_of_many_values(working: Working) -> Split | None:
    """Of the offers with more than two branches, the one of highest gain."""
    many = [
        split
        for split in working.candidates
        if isinstance(split.question, Which) and len(split.question.categories) > 2
    ]
    return max(many, key=lambda split: split.gain, default=None)


def _has_same_contest(one: Working, other: Working) -> bool:
    """Multiway and yes-or-no splits differ only where a text feature has more than two values."""
    if one.settings.criterion != other.settings.criterion:
        return False
    texts = (column for column in one.table.features if not column.is_number)
    return one.settings.splits == other.settings.splits or all(len(np.unique(text.values)) <= 2 for text in texts)


def _would_differ(other: Working, ours: Split) -> bool:
    """Whether the other method has no winner that divides the rows as our question does."""
    column = other.table.columns[ours.question.feature]
    branch = ours.question.branches(column)
    for theirs in other.tied:
        if theirs.question.feature == column.name and len(theirs.sizes) == len(ours.sizes):
            their_branch = theirs.question.branches(column)
            if np.array_equal(their_branch, branch) or np.array_equal(their_branch, 1 - branch):
                return False
    return True


def _outcome(other: Working) -> str:
    winner = other.tied[0]
    criterion = other.settings.criterion
    name = TITLES[criterion] if SCORINGS[criterion].impurity is GINI else TITLES[criterion].lower()
    result = "ties for first place" if len(other.tied) > 1 else "wins"
    return f"“{words.asks(winner.question, other.whole)}” {result} here: its {name} is {fixed(winner.score)}"
