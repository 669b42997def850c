"""One node under several methods, and what a reason for a difference is made of."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtree_core.explain import words
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import NO_BRANCH, Which
from dtree_core.model.settings import METHODS, Settings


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
        self.working = working
        self.ours = ours
        self.settings = working.settings
        self.table = working.whole
        self.is_quantity = self.settings.impurity.is_for_quantity
        self.id3 = self.by("ID3")
        self.c45 = self.by("C4.5")
        self.cart = self.by("CART")
        self.scikit_learn_default = working.under(replace(self.cart.settings, splits="binary"))
        # As near to our method as it can be set: of our criteria, it has only entropy besides its default.
        self.scikit_learn = self.scikit_learn_default
        if self.settings.impurity.is_in_bits:
            self.scikit_learn = self.but(criterion="entropy", splits="binary", blanks="together")

    def by(self, method: str) -> Working:
        return self.working.under(METHODS[method].settings(self.is_quantity, self.settings))

    def but(self, **changes: Any) -> Working:
        return self.working.under(replace(self.settings, **changes))


def most_telling_of_many_values(working: Working) -> Split | None:
    """Of the offers with more than two branches, the one of highest gain."""
    many = [
        split
        for split in working.candidates
        if isinstance(split.question, Which) and len(split.question.categories) > 2
    ]
    return max(many, key=lambda split: split.gain, default=None)


def has_same_contest(one: Working, other: Working) -> bool:
    """The splits differ only where a text feature has enough values, and the rules for blanks where there are some."""
    if one.settings.criterion != other.settings.criterion:
        return False
    if one.settings.blanks != other.settings.blanks and any(column.blank.any() for column in one.table.features):
        return False
    most = 2 if one.settings.is_multiway or other.settings.is_multiway else 3
    texts = (column for column in one.table.features if not column.is_number)
    return one.settings.splits == other.settings.splits or all(len(np.unique(text.values)) <= most for text in texts)


def would_differ(other: Working, ours: Split) -> bool:
    """Whether the other method has no winner that divides the rows as our question does."""
    alike = (theirs for theirs in other.tied if theirs.question.feature == ours.question.feature)
    return not any(_divide_alike(theirs, ours) for theirs in alike)


def _divide_alike(one: Split, other: Split) -> bool:
    mine, theirs = one.branch_of_row, other.branch_of_row
    swapped = np.where(theirs == NO_BRANCH, NO_BRANCH, 1 - theirs)
    return len(one.sizes) == len(other.sizes) and (np.array_equal(mine, theirs) or np.array_equal(mine, swapped))


def outcome(other: Working) -> str:
    winner = other.tied[0]
    name = other.settings.scoring.score_name
    result = "ties for first place" if len(other.tied) > 1 else "wins"
    score = words.figure(winner.score, other)
    return f"“{words.asks(winner.question, other.whole)}” {result} here: its {name} is {score}"
