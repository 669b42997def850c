"""AdaBoost: each small tree is grown with more weight on the rows that the last one got wrong."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.arrays import Bools, Floats
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.search import Presorted
from dtree_core.model.ensemble import Ensemble, Member
from dtree_core.model.impurity import TIE
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

LIGHTEST = 1e-100  # a row that is always right must not come to weigh 0, which would leave it out


class Round(NamedTuple):
    tree: Tree
    error: float
    say: float

    @property
    def weights(self) -> Floats:
        """Those that the tree was grown on. They sum to 1."""
        return np.asarray(self.tree.table.weights / self.tree.table.weights.sum())

    @property
    def is_wrong(self) -> Bools:
        return _is_wrong(self.tree)

    @property
    def multiplied(self) -> Floats:
        """The next round's weights, before they are scaled to sum to 1."""
        return _multiplied(self.weights, self.is_wrong, self.say)


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoost(Ensemble):
    played: list[Round]
    dropped: Round | None  # the tree that was no better than chance, if that is what ended it

    @cached_property
    def feature_gains(self) -> Floats:
        """Each tree's say, divided among its features as its gains are."""
        parts = (one.say * one.tree.feature_gains / (one.tree.feature_gains.sum() or 1.0) for one in self.played)
        return sum(parts, np.zeros(len(self.table.features)))


def adaboost(table: Table, settings: Settings, plan: Plan, progress: Progress = untold) -> AdaBoost:
    if not table.classes:
        raise InputError(f"AdaBoost is for classes, and “{table.target.name}” is a quantity. Use gradient boosting.")
    plan.check_size(table)
    settings = replace(
        settings.suited_to(table.target), max_depth=1 if settings.max_depth is None else settings.max_depth
    )
    classes = np.count_nonzero(table.sums(table.counted_rows))
    # These two rules count rows, so for them the weights must add up to the number of rows.
    scale = table.weights.sum() if settings.min_leaf > 1 or settings.by_ratio else 1.0
    weights, least = table.weights / table.weights.sum(), LIGHTEST * (table.weights > 0)
    played: list[Round] = []
    dropped = None
    with compiled.job(plan.job_size(table)):
        presorted = Presorted.of(table, table.counted_rows)
        while len(played) < plan.trees:
            tree = grow_tree(replace(table, weights=weights * scale), settings, presorted=presorted)
            is_wrong = _is_wrong(tree)
            error = float((weights * is_wrong).sum())
            if not error:  # its say would be infinite: it is given enough to outvote all the others
                played.append(Round(tree, error, 1.0 + sum(one.say for one in played)))
                break
            if error >= 1 - 1 / classes - TIE:
                dropped = Round(tree, error, 0.0)
                break
            say = (math.log((1 - error) / error) + math.log(classes - 1)) / 2
            played.append(Round(tree, error, say))
            weights = _multiplied(weights, is_wrong, say)
            weights = np.maximum(weights / weights.sum(), least)
            progress(len(played), plan.trees)
    members = [Member(one.tree, one.tree.votes, np.full(len(one.tree), one.say)) for one in played]
    return AdaBoost(table, settings, plan, np.zeros(len(table.classes)), members, played, dropped)


def _is_wrong(tree: Tree) -> Bools:
    return np.asarray(tree.votes[tree.own_leaves] != tree.table.y)


def _multiplied(weights: Floats, is_wrong: Bools, say: float) -> Floats:
    return np.asarray(weights * np.where(is_wrong, math.exp(say), math.exp(-say)))
