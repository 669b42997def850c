"""The figures of gradient boosting: each round row by row, a case's sum, and the error as the rounds go by."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.learn.gradient import GradientBoost, boosted_totals, probabilities
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree

_own_errors: WeakKeyDictionary[GradientBoost, Floats] = WeakKeyDictionary()  # each round's sentence asks


@dataclass(frozen=True, eq=False)
class Round:
    """One tree's part in a round. With three or more classes, a round has one of these for each."""

    model: GradientBoost
    number: int  # from 1
    total: int  # the class whose total the tree adds to; 0 for a quantity
    totals_before: Floats  # row × total
    totals_after: Floats

    @property
    def index(self) -> int:
        return member_index(self.model, self.number, self.total)

    @property
    def tree(self) -> Tree:
        return self.model.members[self.index].tree

    @cached_property
    def node_steps(self) -> Floats:
        """What each node would add at a rate of 1: its mean residual, or for classes its Newton step."""
        return self.model.members[self.index].amounts / self.model.plan.rate

    # The rest have one figure for each of the table's rows.

    @property
    def before(self) -> Floats:
        return self.totals_before[:, self.total]

    @cached_property
    def predicted(self) -> Floats:
        return predicted_by(self.model, self.totals_before, self.total)

    @property
    def residuals(self) -> Floats:
        return self.tree.table.y

    @property
    def leaves(self) -> Ints:
        return self.tree.own_leaves

    @cached_property
    def steps(self) -> Floats:
        return self.node_steps[self.leaves]

    @cached_property
    def added(self) -> Floats:
        return self.model.members[self.index].amounts[self.leaves]

    @property
    def after(self) -> Floats:
        return self.totals_after[:, self.total]

    @cached_property
    def predicted_after(self) -> Floats:
        return predicted_by(self.model, self.totals_after, self.total)


def member_index(model: GradientBoost, number: int, total: int) -> int:
    return (number - 1) * model.trees_per_round + boosted_totals(model.table).index(total)


def totals_after(model: GradientBoost, rounds: int) -> Floats:
    """Of the table's own rows."""
    so_far = replace(model, members=model.members[: rounds * model.trees_per_round])
    return so_far.totals(model.table.columns, len(model.table))


def round_of(model: GradientBoost, number: int, total: int | None = None) -> Round:
    """For the first total that gets a tree, unless told."""
    total = boosted_totals(model.table)[0] if total is None else total
    return Round(model, number, total, totals_after(model, number - 1), totals_after(model, number))


def predicted_by(model: GradientBoost, totals: Floats, total: int) -> Floats:
    """Each row's amount, or its probability of being in that class."""
    return (probabilities(totals) if model.table.classes else totals)[:, total]


def aims(table: Table, total: int) -> Floats:
    """What a perfect prediction would be: the row's amount, or 1 if it is in that class and 0 if not."""
    return np.asarray(table.y == total if table.classes else table.y, dtype=float)


def losses(rows: Table, totals: Floats) -> Floats:
    """Each row's squared residual, or −ln of the probability of its own class."""
    if not rows.classes:
        return np.asarray((rows.y - totals[:, 0]) ** 2)
    by_class = np.ascontiguousarray(totals.T)
    below_top = by_class - by_class.max(axis=0)
    return np.asarray(np.log(np.exp(below_top).sum(axis=0)) - below_top[rows.y, np.arange(len(rows))])


def errors(model: GradientBoost, rows: Table) -> Floats:
    """The rows' losses, weighed and added up, after 0, 1, 2 … rounds."""
    return np.array([rows.weights @ losses(rows, totals) for totals in model.stages(rows.columns, len(rows))])


def own_errors(model: GradientBoost) -> Floats:
    """Those of the rows that it learned from."""
    if model not in _own_errors:
        _own_errors[model] = errors(model, model.table)
    return _own_errors[model]


def weight_right(model: GradientBoost, totals: Floats) -> float:
    """Of the table's own rows, those whose class is the likeliest."""
    return float(model.table.weights[model.predictions(totals) == model.table.y].sum())


class Addition(NamedTuple):
    """What one tree does for a case."""

    leaf: Node
    step: float
    added: float
    so_far: float


def additions(model: GradientBoost, case: Case, total: int) -> list[Addition]:
    found, so_far = [], float(model.start[total])
    for member in model.members[member_index(model, 1, total) :: model.trees_per_round]:
        leaf = trace(member.tree, case).leaf
        added = float(member.amounts[leaf.index])
        so_far += added
        found.append(Addition(leaf, added / model.plan.rate, added, so_far))
    return found


def head_start(model: GradientBoost, number: int) -> float:
    """How much higher each leaf of this round's tree would be, had the prediction started at 0."""
    return float(model.start[0] * (1 - model.plan.rate) ** (number - 1))


def losses_nearby(one: Round, row: int, nudge: float) -> Floats:
    """A row's loss with its total a little higher, and a little lower. A squared residual is halved."""
    totals = np.tile(one.totals_before[row], (2, 1))
    totals[:, one.total] += nudge, -nudge
    rows = one.model.table.take(np.array([row, row]))
    return losses(rows, totals) if rows.classes else losses(rows, totals) / 2
