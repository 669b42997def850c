"""How a tree does on rows that it has not seen."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import Pruning
from dtree_core.learn.prune.costs import errors_on
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Criterion, Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes
from dtree_core.model.tree import Tree

LEAST_ROWS, HELD_OUT, FOLDS = 20, 0.3, 5


@cache
def ring_sample(rows: int = 400) -> Table:
    """Made-up points: one class inside a circle, the other around it."""
    x, y = np.random.default_rng(1).uniform(-10, 10, size=(2, rows)).round(1)
    return Table.of(
        [Column("x", x), Column("y", y)], Classes("Class", (np.hypot(x, y) > 7.5).astype(int), ("Inside", "Outside"))
    )


def with_noise(table: Table, share: float, seed: int) -> Table:
    """Redraw a share of the labels at random. Some come out as they were."""
    random = np.random.default_rng([seed, 0])
    order, redrawn = random.permutation(len(table)), random.integers(len(table.classes), size=len(table))
    return table.with_y(np.where(order < round(share * len(table)), redrawn, table.y))


def right_at_each_node(tree: Tree, rows: Table) -> Ints:
    """How many of these rows each node would get right, were it a leaf."""
    classes = len(rows.classes)
    cells = leaves_of(tree, rows.columns, len(rows)).astype(int) * classes + rows.y
    counts = tree.gathered(np.bincount(cells, minlength=len(tree) * classes).reshape(-1, classes))
    return np.asarray(counts[np.arange(len(tree)), tree.votes])


def accuracy_by_depth(tree: Tree, rows: Table) -> Floats:
    return tree.down_to_each_depth(right_at_each_node(tree, rows)) / len(rows)


def confusion(tree: Tree, rows: Table) -> Ints:
    """True class × predicted class."""
    classes = len(rows.classes)
    cells = rows.y * classes + tree.votes[leaves_of(tree, rows.columns, len(rows))]
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Experiment:
    """A tree grown without limits on some rows, and the rest held out to test it."""

    train: Table
    test: Table
    settings: Settings

    @classmethod
    def on(cls, table: Table, settings: Settings, noise: float = 0.0, seed: int = 0) -> "Experiment":
        if len(table) < LEAST_ROWS:
            raise InputError(f"An experiment needs at least {LEAST_ROWS} rows.")
        noisy = with_noise(table, noise, seed)
        order = np.random.default_rng([seed, 1]).permutation(len(table))
        test, train = np.split(order, [round(HELD_OUT * len(table))])
        return cls(noisy.take(train), noisy.take(test), Settings(settings.criterion, settings.splits))

    @cached_property
    def tree(self) -> Tree:
        return grow_tree(self.train, self.settings)

    @cached_property
    def by_depth(self) -> tuple[Floats, Floats]:
        """Training and held-out accuracy at each depth."""
        return accuracy_by_depth(self.tree, self.train), accuracy_by_depth(self.tree, self.test)

    def cut_at(self, depth: int) -> Tree:
        return self.tree.keeping(self.tree.depths < depth)

    @cached_property
    def pruning(self) -> Pruning:
        return Pruning(self.tree)

    @cached_property
    def leaf_counts(self) -> list[int]:
        """After each number of collapses."""
        return [round(leaves) for leaves in self.pruning.leaf_counts]

    @cached_property
    def by_collapse(self) -> Floats:
        """Held-out accuracy after each number of collapses."""
        return 1 - self.pruning.along_the_way(errors_on(self.tree, self.test)) / len(self.test)

    @cached_property
    def cross_validated(self) -> Floats:
        """An estimate of the same from the training rows alone: each fold tests a tree grown on the others."""
        edges = np.concatenate([[0.0], self.pruning.alphas, [np.inf]])
        alphas = np.append(np.sqrt(edges[:-2] * edges[1:-1]), np.inf)  # one typical α for each size
        fold = np.arange(len(self.train)) % FOLDS
        right = np.zeros(len(alphas))
        for held in range(FOLDS):
            pruning = Pruning(grow_tree(self.train.take(np.flatnonzero(fold != held)), self.settings))
            scores = np.count_nonzero(fold == held) - pruning.along_the_way(
                errors_on(pruning.tree, self.train.take(np.flatnonzero(fold == held)))
            )
            right += scores[pruning.alphas.searchsorted(alphas, side="right")]
        return right / len(self.train)

    @property
    def chosen(self) -> int:
        """The number of collapses that cross-validation prefers; on a tie, the smaller tree."""
        return int(np.flatnonzero(self.cross_validated == self.cross_validated.max())[-1])


@cache
def sample_experiment(criterion: Criterion, noise: float) -> Experiment:
    """The same for everyone, so it is worked out once."""
    return Experiment.on(ring_sample(), Settings(criterion), noise)
