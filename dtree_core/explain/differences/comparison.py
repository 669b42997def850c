"""One node under several methods, and what a reason for a difference is made of."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.explain import words
from dtree_core.explain.words import fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import Which
from dtree_core.model.settings import Criterion, Settings, Splits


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
        self.scikit_learn = under("entropy", "binary") if self.settings.impurity.is_in_bits else self.gini


def most_telling_of_many_values(working: Working) -> Split | None:
    """Of the offers with more than two branches, the one of highest gain."""
    many = [
        split
        for split in working.candidates
        if isinstance(split.question, Which) and len(split.question.categories) > 2
    ]
    return max(many, key=lambda split: split.gain, default=None)


def has_same_contest(one: Working, other: Working) -> bool:
    """Multiway and yes-or-no splits differ only where a text feature has more than two values."""
    if one.settings.criterion != other.settings.criterion:
        return False
    texts = (column for column in one.table.features if not column.is_number)
    return one.settings.splits == other.settings.splits or all(len(np.unique(text.values)) <= 2 for text in texts)


def would_differ(other: Working, ours: Split) -> bool:
    """Whether the other method has no winner that divides the rows as our question does."""
    column = other.table.columns[ours.question.feature]
    branch = ours.question.branches(column)
    for theirs in other.tied:
        if theirs.question.feature == column.name and len(theirs.sizes) == len(ours.sizes):
            their_branch = theirs.question.branches(column)
            if np.array_equal(their_branch, branch) or np.array_equal(their_branch, 1 - branch):
                return False
    return True


def outcome(other: Working) -> str:
    winner = other.tied[0]
    name = other.settings.scoring.score_name
    result = "ties for first place" if len(other.tied) > 1 else "wins"
    return f"“{words.asks(winner.question, other.whole)}” {result} here: its {name} is {fixed(winner.score)}"
