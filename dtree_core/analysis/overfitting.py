"""How a tree does at each depth, on the rows that it learned from and on rows that it has not seen."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dtree_core.common.arrays import Bools, Floats
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune.costs import errors_on
from dtree_core.learn.prune.decisions import CLOSE
from dtree_core.model.settings import SCORINGS, Criterion, Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity
from dtree_core.model.tree import Tree
from dtree_core.model.weights import are_counts

LEAST_ROWS, HELD_OUT = 20, 0.3
MOST_WRITTEN_OUT = 100_000


@cache
def ring_sample(rows: int = 400) -> Table:
    """Made-up points: one class inside a circle, the other around it."""
    x, y = np.random.default_rng(1).uniform(-10, 10, size=(2, rows)).round(1)
    return Table.of(
        [Column("x", x), Column("y", y)], Classes("Class", (np.hypot(x, y) > 7.5).astype(int), ("Inside", "Outside"))
    )


@cache
def wave_sample(rows: int = 400) -> Table:
    """Made-up points on one smooth wave."""
    x = np.random.default_rng(1).uniform(0, 10, size=rows).round(2)
    return Table.of([Column("x", x)], Quantity("y", (10 + 8 * np.sin(x * np.pi / 5)).round(1)))


def written_out(table: Table) -> Table:
    """A row that counts for 30 as 30 rows, so that each can be held out alone. Of too many, a sample."""
    weights = table.weights
    if not are_counts(weights):
        return table.take(table.counted_rows)
    if (weights == 1).all():
        return table
    most = max(MOST_WRITTEN_OUT, len(table))
    copies = weights if weights.sum() <= most else np.random.default_rng(0).multinomial(most, weights / weights.sum())
    return table.take(np.arange(len(table)).repeat(copies)).weighted(np.ones(copies.sum()))


def with_noise(table: Table, share: float, seed: int) -> Table:
    """Give a share of the rows any class, or any amount from the lowest to the highest. Some come out as they were."""
    random, rows = np.random.default_rng([seed, 0]), len(table)
    is_noisy = random.permutation(rows) < round(share * rows)
    if table.classes:
        return table.with_y(np.where(is_noisy, random.integers(len(table.classes), size=rows), table.y))
    return table.with_y(np.where(is_noisy, random.uniform(table.y.min(), table.y.max(), rows), table.y))


def grown_in_full(table: Table, settings: Settings) -> Tree:
    """By the same method, with no limit and no pruning."""
    return grow_tree(table, Settings(settings.criterion, settings.splits, blanks=settings.blanks))


def error_by_depth(tree: Tree, rows: Table) -> Floats:
    """The share of the rows that are wrong, or their mean squared error, were the tree to stop at depth 0, 1, 2 …"""
    costs = errors_on(tree, rows)
    at_each_depth = np.bincount(tree.depths, costs.as_leaf)
    ended = np.bincount(tree.depths, np.where(tree.fanout > 0, costs.of_stopping, costs.as_leaf))
    return np.asarray((at_each_depth + np.append(0, ended[:-1].cumsum())) / rows.weights.sum())


@dataclass(frozen=True, eq=False)
class Experiment:
    """A tree, and rows that it did not learn from."""

    tree: Tree
    test: Table

    @classmethod
    def on(cls, table: Table, settings: Settings, noise: float = 0.0, seed: int = 0) -> "Experiment":
        """Some of the table's rows are held out, and a tree is grown in full on the rest."""
        table = written_out(table)
        if len(table) < LEAST_ROWS:
            raise InputError(f"An experiment needs at least {LEAST_ROWS} rows.")
        noisy = with_noise(table, noise, seed)
        order = np.random.default_rng([seed, 1]).permutation(len(table))
        test, train = np.split(order, [round(HELD_OUT * len(table))])
        return cls(grown_in_full(noisy.take(train), settings), noisy.take(test))

    @property
    def train(self) -> Table:
        return self.tree.table

    @cached_property
    def errors(self) -> tuple[Floats, Floats]:
        """On the training rows and on the held-out rows, at each depth."""
        return error_by_depth(self.tree, self.train), error_by_depth(self.tree, self.test)

    @cached_property
    def by_depth(self) -> tuple[Floats, Floats]:
        """The same as people give it: accuracy, or root mean squared error."""
        training, held_out = self.errors
        return (1 - training, 1 - held_out) if self.train.classes else (np.sqrt(training), np.sqrt(held_out))

    @cached_property
    def is_best(self) -> Bools:
        """For each depth: does none do better on the held-out rows?"""
        _, held_out = self.errors
        return np.asarray(held_out <= held_out.min() * (1 + CLOSE))

    def cut_at(self, depth: int) -> Tree:
        return self.tree.keeping(self.tree.depths < depth)


@cache
def sample_experiment(criterion: Criterion, noise: float) -> Experiment:
    """The same for everyone, so it is worked out once."""
    sample = wave_sample() if SCORINGS[criterion].impurity.is_for_quantity else ring_sample()
    return Experiment.on(sample, Settings(criterion), noise)
