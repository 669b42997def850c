"""A forest's samples, its votes, and how it does beside one tree on rows that neither learned from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.arrays import Floats, Ints
from dtree_core.learn.forest import Forest
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune.decisions import CLOSE
from dtree_core.learn.working import Working
from dtree_core.model.routing import leaves_of, trace
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree

MOST_NODES, MOST_OFFERED = 6, 200
MOST_ONE_BY_ONE = 20  # rows, each of which is then a fold of its own
FOLDS, FOLDS_IF_LARGE, LARGE = 10, 5, 10_000


class Sample(NamedTuple):
    rows: Ints  # in the order that they were drawn
    times: Ints  # that each of the table's rows came
    left_out: int  # tickets


def sample_of(forest: Forest, tree: int) -> Sample:
    rows = forest.bag.rows[forest.bag.draw(tree)[0]]
    return Sample(rows, np.bincount(rows, minlength=len(forest.table)), len(forest.bag.left_out(tree)))


def allowed(tree: Tree) -> list[tuple[Node, list[str]]]:
    """The first nodes that ask a question, each with the features that it might have asked about."""
    asking = [tree.node(index) for index in np.flatnonzero(tree.fanout)[:MOST_NODES]]
    return [(node, Working.of(node).allowed if tree.settings.draw else list(tree.table.columns)) for node in asking]


def answers_to(forest: Forest, case: Case) -> Floats:
    """Each tree's: an amount, or the position of a class."""
    return np.array([tree.predictions[trace(tree, case).leaf.index] for tree in forest.trees])


def tally(answers: Floats, table: Table) -> Ints:
    """The votes for each class."""
    return np.bincount(answers.astype(int), minlength=len(table.classes))


def together(answers: Floats, table: Table) -> float:
    """The first of the classes with most votes, or the mean."""
    return float(tally(answers, table).argmax() if table.classes else answers.mean())


def strangers_to(forest: Forest, ticket: int) -> Ints:
    """The trees that did not draw it."""
    return np.flatnonzero([ticket not in forest.bag.draw(tree)[0] for tree in range(forest.rounds)])


def roots(forest: Forest) -> Ints:
    """For each feature, how many trees ask about it first."""
    asked = np.array([tree.feature[0] for tree in forest.trees if tree.depth], dtype=int)
    return np.bincount(asked, minlength=len(forest.table.features))


@dataclass(frozen=True, eq=False)
class Marks:
    """Answers for some rows, each given by trees that did not learn from that row."""

    table: Table
    rows: Ints  # one that has a count may be here many times
    weights: Floats | Ints
    answers: Floats

    @property
    def losses(self) -> Floats:
        """1 for a wrong class, or the squared error."""
        return self.table.target.losses(self.table.y[self.rows], self.answers)

    @property
    def size(self) -> float:
        return float(self.weights.sum())

    @property
    def loss(self) -> float:
        return float(self.losses @ self.weights)

    @property
    def right(self) -> float:
        return float(self.weights[self.losses == 0].sum())

    @property
    def score(self) -> float:
        """Accuracy, or root mean squared error."""
        return self.right / self.size if self.table.classes else float(np.sqrt(self.loss / self.size))


@dataclass(frozen=True, eq=False)
class Match:
    """The forest and a single tree, marked on the same rows: those that some tree of the forest left out."""

    tickets: Ints
    forest: Marks
    tree: Marks
    folds: int
    by_trees: dict[int, float]  # the forest's score, from the first number of trees that leaves some row out

    @property
    def lead(self) -> float:
        """How much less the forest loses on an average row."""
        lead = self.tree.loss - self.forest.loss
        return 0.0 if abs(lead) <= CLOSE * self.tree.loss else lead / self.forest.size

    @property
    def is_clear(self) -> bool:
        """Is the lead more than twice its standard error? A few rows never settle it."""
        rows, gaps = len(self.tickets), self.tree.losses - self.forest.losses
        shares = self.forest.weights / self.forest.size
        spread = np.hypot.reduce((gaps - self.lead) * np.sqrt(shares))  # their squares could overflow
        return rows > MOST_ONE_BY_ONE and bool(abs(self.lead) > 2 * spread / np.sqrt(rows))

    @property
    def is_a_win(self) -> bool:
        return self.lead > 0 and self.is_clear

    @property
    def first_tickets(self) -> dict[int, int]:
        """For each of the first rows that are marked, one ticket of its."""
        rows, firsts = np.unique(self.forest.rows, return_index=True)
        return dict(zip(rows[:MOST_OFFERED].tolist(), self.tickets[firsts[:MOST_OFFERED]].tolist(), strict=True))


def match(forest: Forest) -> Match | None:
    """None if every tree drew every row."""
    bag, by_trees = forest.bag, {}
    with compiled.job(forest.plan.job_size(forest.table)):
        for trees, (totals, voters) in enumerate(forest.out_of_bag(), 1):
            tickets, answers = forest.out_of_bag_answers(totals, voters)
            marks = Marks(forest.table, bag.rows[tickets], bag.weights[tickets], answers)
            if len(tickets):
                by_trees[trees] = marks.score
        if not by_trees:
            return None
        folds = _folds(len(bag.rows))
        alone = _cross_validated(forest, folds)[tickets]
    return Match(tickets, marks, Marks(forest.table, marks.rows, marks.weights, alone), folds, by_trees)


def _folds(rows: int) -> int:
    if rows <= MOST_ONE_BY_ONE:
        return rows
    return FOLDS if rows < LARGE else FOLDS_IF_LARGE


def _cross_validated(forest: Forest, folds: int) -> Floats:
    """For each ticket, the answer of one ordinary tree that was grown on the other folds. No seed changes it."""
    bag, table = forest.bag, forest.table
    fold_of = np.random.RandomState(0).permutation(len(bag.rows)) % folds
    answers = np.zeros(len(bag.rows))
    for fold in range(folds):
        tree = grow_tree(bag.sample(np.flatnonzero(fold_of != fold)), forest.settings)
        ends = leaves_of(tree, table.columns, len(table))
        answers[fold_of == fold] = tree.predictions[ends[bag.rows[fold_of == fold]]]
    return answers
