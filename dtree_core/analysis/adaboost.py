"""Numbers about AdaBoost: the weights after a round, the vote so far, and what another criterion would change."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.learn.adaboost import AdaBoost, Round, adaboost
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Tree

MOST_CELLS_BY_HAND = 5_000  # nobody checks a larger table against a book


class Vote(NamedTuple):
    """On one row or case."""

    choices: list[int]  # the class that each tree chose
    totals: Floats  # for each class, the says of the trees that chose it
    winner: int


class Change(NamedTuple):
    """The first round whose tree would be another, if trees were chosen by their weighted error."""

    number: int
    own: Round
    other: Round


def tried(model: AdaBoost) -> list[Round]:
    """Every round, with the last one even if its tree was dropped. Round 1 is the first."""
    return [*model.played, model.dropped] if model.dropped else model.played


def class_count(table: Table) -> int:
    """K, which leaves out a class that no row has."""
    return int(np.count_nonzero(table.sums(table.counted_rows)))


def chance(table: Table) -> float:
    """The error of a blind guess."""
    return 1 - 1 / class_count(table)


def changes_weights(one: Round) -> bool:
    """A perfect tree does not, and nor does one that is dropped."""
    return one.error > 0 and one.say > 0


def weights_after(model: AdaBoost, number: int) -> Floats:
    if not number:
        return tried(model)[0].weights
    one = tried(model)[number - 1]
    return np.asarray(one.multiplied / one.multiplied.sum()) if changes_weights(one) else one.weights


def wrong_rows(one: Round) -> Ints:
    return np.flatnonzero(one.is_wrong & (one.tree.table.weights > 0))


def still_wrong(model: AdaBoost, held_out: Table | None = None) -> list[float]:
    """How many of its own rows, or of those held out, the vote gets wrong after 0, 1, 2 … rounds."""
    table = held_out or model.table
    stages = model.stages(table.columns, len(table))
    return [table.weights[model.predictions(totals) != table.y].sum().item() for totals in stages]


def votes_on_rows(model: AdaBoost, rows: Ints, rounds: int) -> list[Vote]:
    choices = np.array([one.tree.votes[one.tree.own_leaves[rows]] for one in model.played[:rounds]])
    return [_vote(model, own.tolist()) for own in choices.reshape(-1, len(rows)).T]


def vote_on_case(model: AdaBoost, case: Case) -> Vote:
    return _vote(model, [int(tree.votes[trace(tree, case).leaf.index]) for tree in model.trees])


def _vote(model: AdaBoost, choices: list[int]) -> Vote:
    totals = model.start.copy()
    for one, choice in zip(model.played, choices, strict=False):
        totals[choice] += one.say
    return Vote(choices, totals, int(model.predictions(totals[None])[0]))


def change_by_error(model: AdaBoost) -> Change | None:
    table = model.table
    if model.settings.criterion == "error" or len(table) * len(table.features) > MOST_CELLS_BY_HAND:
        return None
    by_error = adaboost(table, replace(model.settings, criterion="error"), model.plan)
    for number, (own, other) in enumerate(zip(tried(model), tried(by_error), strict=False), 1):
        if _questions(own.tree) != _questions(other.tree):
            return Change(number, own, other)
    return None


def _questions(tree: Tree) -> list[object]:
    return [node.question for node in tree]
