"""Bagging and random forests: each tree is grown on its own sample of the rows, and then the trees vote."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.common.progress import Progress, untold
from dtree_core.common.threads import in_threads
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.search import Presorted
from dtree_core.model.ensemble import Ensemble, Member
from dtree_core.model.plan import Plan
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Draw, Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.model.weights import are_counts

LEAST_CELLS_FOR_THREADS = 5_000  # on a smaller table, they would spend their time waiting for each other


@dataclass(frozen=True, eq=False)
class Bag:
    """What samples are drawn from: a ticket for each row, or for each of the rows that a count stands for."""

    table: Table
    seed: int
    given: Sequence[Sequence[int]] = ()  # the first trees' tickets, where an exercise names them

    @cached_property
    def rows(self) -> Ints:
        """Each ticket's."""
        if not are_counts(self.table.weights):
            return self.table.counted_rows
        return np.arange(len(self.table)).repeat(self.table.weights)

    @cached_property
    def weights(self) -> Floats | Ints:
        """Each ticket's. A weight that is no count goes with its row."""
        weights = self.table.weights
        return np.ones(len(self.rows), dtype=int) if are_counts(weights) else weights[self.rows]

    def draw(self, tree: int) -> tuple[Ints, int]:
        """A tree's tickets, in the order that they came, and the seed for its nodes. No other tree affects them."""
        numbers = np.random.default_rng([self.seed, tree]).integers(2**31, size=len(self.rows) + 1)
        tickets = np.array(self.given[tree]) if tree < len(self.given) else numbers[1:] * len(self.rows) >> 31
        return tickets, int(numbers[0])

    def sample(self, tickets: Ints) -> Table:
        times = np.bincount(self.rows[tickets], minlength=len(self.table))
        return replace(self.table, weights=times if are_counts(self.table.weights) else times * self.table.weights)

    def left_out(self, tree: int) -> Ints:
        """The tickets that a tree did not draw."""
        return np.flatnonzero(np.bincount(self.draw(tree)[0], minlength=len(self.rows)) == 0)


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Ensemble):
    bag: Bag

    def predictions(self, totals: Floats, rounds: int | None = None) -> Floats:
        if self.table.classes:
            return super().predictions(totals)
        return np.asarray(totals[:, 0] / max(self.rounds if rounds is None else rounds, 1))

    def out_of_bag(self) -> Iterator[tuple[Floats, Ints]]:
        """After each tree: every ticket's totals from just the trees that did not draw it, and how many those are.

        The same two arrays are given each time, brought up to date.
        """
        totals, voters = np.zeros((len(self.bag.rows), len(self.start))), np.zeros(len(self.bag.rows), dtype=int)
        for index, member in enumerate(self.members):
            tickets = self.bag.left_out(index)
            ends = leaves_of(member.tree, self.table.columns, len(self.table))[self.bag.rows[tickets]]
            totals[tickets, member.totals[ends]] += member.amounts[ends]
            voters[tickets] += 1
            yield totals, voters

    def out_of_bag_answers(self, totals: Floats, voters: Ints) -> tuple[Ints, Floats]:
        """The tickets that some tree left out, and what those trees together predict for each."""
        tickets = np.flatnonzero(voters)
        return tickets, self.predictions(totals[tickets] / voters[tickets, None], rounds=1)


def features_drawn(table: Table, plan: Plan) -> int:
    """By each node."""
    features = len(table.features)
    if plan.kind == "bagging":
        return features
    if plan.features is None:
        return min(features, max(1, math.isqrt(features) if table.classes else features // 3))
    if plan.features > features:
        raise InputError(f"A node cannot draw {plan.features:,} features, since the table has only {features:,}.")
    return int(plan.features)


def grow_forest(
    table: Table,
    settings: Settings,
    plan: Plan,
    jobs: int | None = None,
    given: Sequence[Sequence[int]] = (),
    progress: Progress = untold,
) -> Forest:
    plan.check_size(table)
    settings = settings.suited_to(table.target)
    bag, drawn, size = Bag(table, plan.seed, given), features_drawn(table, plan), plan.job_size(table)
    with compiled.job(size):
        presorted = Presorted.of(table, table.counted_rows)

    def grow(index: int) -> Member:
        tickets, seed = bag.draw(index)
        own = replace(settings, draw=Draw(drawn, seed)) if drawn < len(table.features) else settings
        with compiled.job(size):
            return _member(grow_tree(bag.sample(tickets), own, presorted=presorted))

    members, jobs = [], jobs or os.cpu_count() or 1
    threads = jobs if table.features.cells.size >= LEAST_CELLS_FOR_THREADS else 1
    with closing(in_threads(grow, range(plan.trees), threads)) as grown:
        for member in grown:
            members.append(member)
            progress(len(members), plan.trees)
    return Forest(table, settings, plan, np.zeros(len(table.classes) or 1), members, bag, jobs=jobs)


def _member(tree: Tree) -> Member:
    """One vote for its class, or its mean."""
    if tree.table.classes:
        return Member(tree, tree.predictions.astype(np.uint8), np.broadcast_to(1.0, len(tree)))
    return Member(tree, np.broadcast_to(np.uint8(0), len(tree)), tree.predictions)
