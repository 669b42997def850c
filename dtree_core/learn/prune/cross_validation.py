"""Choosing α from the training rows alone: each fold of them tests a tree that was grown on the others."""

from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune.costs import errors_on
from dtree_core.learn.prune.decisions import CLOSE
from dtree_core.learn.prune.links import WeakestLinks, collapses_at
from dtree_core.model.table import Table
from dtree_core.model.weights import copies_of

FOLDS = 5


@dataclass(frozen=True, eq=False)
class CrossValidation:
    alphas: Floats  # one for each size that the tree can be pruned to, from the whole tree to a single leaf
    leaves: Ints  # that the tree has at each α
    errors: Floats  # fold × α

    @property
    def totals(self) -> Floats:
        return np.asarray(self.errors.sum(axis=0))

    @property
    def best(self) -> int:
        """The α with the least error; on a tie, that of the smaller tree."""
        totals = self.totals
        return int(np.flatnonzero(totals <= totals.min() + CLOSE * totals.max())[-1])

    @property
    def alpha(self) -> float:
        return float(self.alphas[self.best])


def cross_validate(whole: WeakestLinks, progress: Progress = untold) -> CrossValidation:
    table, settings = whole.tree.table, whole.tree.settings
    if not whole.links:
        return CrossValidation(np.zeros(1), whole.leaf_counts, np.zeros((0, 1)))
    folds, paths = deal(table), []
    for done, held in enumerate(folds):
        progress(done, len(folds))
        links = WeakestLinks(grow_tree(table.weighted(table.weights - held), settings))
        tested = table.weighted(held).take(np.flatnonzero(held))
        paths.append((links.alphas, links.along_the_way(errors_on(links.tree, tested))))
    progress(len(folds), len(folds))
    strongest = max(alphas.max(initial=whole.alphas[-1]) for alphas, _ in paths)
    tried = _one_for_each_size(whole.alphas, strongest)
    errors = np.array([path[collapses_at(alphas, tried)] for alphas, path in paths])
    return CrossValidation(tried, whole.leaf_counts[collapses_at(whole.alphas, tried)], errors)


def _one_for_each_size(alphas: Floats, strongest: float) -> Floats:
    """0; the geometric middle between each link's α and the next; and an α that leaves every fold a single leaf."""
    edges = np.unique(alphas)
    middles = np.where(edges[:-1] > 0, np.sqrt(edges[:-1]) * np.sqrt(edges[1:]), edges[1:] / 2)
    return np.array([0.0, *middles, 2 * strongest or 1.0])


def deal(table: Table) -> list[Numbers]:
    """The weight of each row in each fold. Rows are shuffled, put in order of their target, and dealt like cards.

    The shuffle goes by what rows hold, and not by where they stand. A row that counts for 30 is 30 cards.
    """
    rows = table.counted_rows
    contents = np.column_stack([table.y[rows], *np.nan_to_num(table.features.cells[:, rows], nan=np.inf)])
    kinds = np.unique(contents, axis=0, return_inverse=True)[1].ravel()
    luck = np.random.RandomState(0).permutation(kinds.max() + 1)  # NumPy promises never to change this generator
    rows = rows[np.lexsort((table.weights[rows], luck[kinds], table.y[rows]))]

    weights = table.weights[rows]
    cards = copies_of(weights)
    dealt = np.append(0, cards.cumsum())
    hands = min(FOLDS, dealt[-1])
    folds = np.zeros((hands, len(table)))
    for hand in range(hands):
        folds[hand, rows] = np.diff((dealt + hands - 1 - hand) // hands) * (weights / cards)
    return list(folds)
