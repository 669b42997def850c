"""How well a tree does on rows that it did not learn from. Every count is a sum of weights."""

from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.model.routing import Route, leaves_of, trace
from dtree_core.model.table import NEW_BLANK, Table, Value
from dtree_core.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Answers:
    """What a tree says of some rows, which are coded as its own table is."""

    tree: Tree
    rows: Table

    @cached_property
    def leaves(self) -> Ints:
        """The node where each row ends."""
        return leaves_of(self.tree, self.rows.columns, len(self.rows))

    @cached_property
    def predictions(self) -> Floats:
        return self.tree.predictions[self.leaves]

    @cached_property
    def size(self) -> float:
        size: float = self.rows.weights.sum().item()
        return size

    def case(self, row: int) -> dict[str, Value]:
        return {
            column.name: None if not column.is_number and column.values[row] == NEW_BLANK else column.value(row)
            for column in self.rows.features
        }

    def route(self, row: int) -> Route:
        return trace(self.tree, self.case(row))


class ClassResults(Answers):
    @cached_property
    def wrong_rows(self) -> Ints:
        """In the order of the rows."""
        return np.flatnonzero(self.predictions != self.rows.y)

    @cached_property
    def confusion(self) -> Numbers:
        """True class × predicted class. One more row, the last, holds all the classes that the tree never saw."""
        classes = len(self.tree.table.classes)
        cell = np.minimum(self.rows.y, classes) * classes + self.predictions.astype(int)
        matrix = np.bincount(cell, self.rows.weights, (classes + 1) * classes)
        return matrix.reshape(classes + 1, classes).astype(self.rows.weights.dtype)

    @property
    def right(self) -> float:
        right: float = self.confusion.trace().item()
        return right

    @property
    def wrong(self) -> float:
        wrong: float = self.rows.weights[self.wrong_rows].sum().item()
        return wrong

    @property
    def new_classes(self) -> list[str]:
        """Those that some row has, and the tree never saw."""
        return [self.rows.classes[at] for at in np.unique(self.rows.y) if at >= len(self.tree.table.classes)]

    @property
    def right_by_guessing(self) -> float:
        """How many the root's own vote would get right, with no question asked."""
        right: float = self.confusion[self.tree.votes[0]].sum().item()
        return right

    @property
    def score(self) -> float:
        """The accuracy."""
        return self.right / self.size


class QuantityResults(Answers):
    @cached_property
    def errors(self) -> Floats:
        """Each row's true amount, less the tree's."""
        errors: Floats = self.rows.y - self.predictions
        # A leaf's mean of 0.1 and 0.2 is not quite the float 0.15, and that is no error of the tree's.
        return np.where(abs(errors) <= 1e-14 * abs(self.rows.y), 0.0, errors)

    @cached_property
    def wrong_rows(self) -> Ints:
        """The furthest out first."""
        return np.argsort(-abs(self.errors), kind="stable")[: np.count_nonzero(self.errors)]

    @cached_property
    def squared_error(self) -> float:
        return float(self.rows.weights @ self.errors**2)

    @cached_property
    def absolute_error(self) -> float:
        return float(self.rows.weights @ abs(self.errors))

    @property
    def mean_squared_error(self) -> float:
        return self.squared_error / self.size

    @property
    def root_mean_squared_error(self) -> float:
        return float(np.sqrt(self.mean_squared_error))

    @property
    def mean_absolute_error(self) -> float:
        return self.absolute_error / self.size

    @cached_property
    def mean(self) -> float:
        """Of the rows' true amounts."""
        first = self.rows.y[0]  # measured from one of them, equal amounts have just that mean
        return float(first + np.average(self.rows.y - first, weights=self.rows.weights))

    @cached_property
    def squared_error_of_mean(self) -> float:
        """Were every row given `mean`. R² cannot be worked out if this is 0."""
        return float(self.rows.weights @ (self.rows.y - self.mean) ** 2)

    @property
    def score(self) -> float:
        """R². If the rows all have one amount it is, as in scikit-learn, 1 with no error and otherwise 0."""
        if not self.squared_error_of_mean:
            return 0.0 if self.squared_error else 1.0
        return 1 - self.squared_error / self.squared_error_of_mean


Results = ClassResults | QuantityResults


def results(tree: Tree, rows: Table) -> Results:
    return ClassResults(tree, rows) if tree.table.classes else QuantityResults(tree, rows)
