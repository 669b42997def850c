"""How well a tree, or many, does on rows that it did not learn from. Every count is a sum of weights."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.model.predictor import Model, predictions_of
from dtree_core.model.routing import Route, leaves_of, trace
from dtree_core.model.table import NEW_BLANK, Table, Value
from dtree_core.model.tree import Node, Tree
from dtree_core.model.weights import heaviest, weighted_mean


class Loss(NamedTuple):
    node: Node
    reached: float  # the weight of the rows that end there
    lost: float  # the weight of those that are wrong, or their squared error


@dataclass(frozen=True, eq=False)
class AnyResults(ABC):
    """What a model says of some rows, which are coded as its own table is."""

    model: Model
    rows: Table
    predictions: Floats

    @property
    def is_of_one_tree(self) -> bool:
        """Only then has each row a path, and a place where it ends."""
        return isinstance(self.model, Tree)

    @property
    def tree(self) -> Tree:
        assert isinstance(self.model, Tree)
        return self.model

    @cached_property
    def leaves(self) -> Ints:
        """The node where each row ends."""
        return leaves_of(self.tree, self.rows.columns, len(self.rows))

    @cached_property
    def size(self) -> float:
        size: float = self.rows.weights.sum().item()
        return size

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.rows.weights != 1).any())

    @property
    @abstractmethod
    def losses(self) -> Floats:
        """What each row costs the tree, before it is weighed."""

    def worst_leaves(self, most: int) -> list[Loss]:
        """Of the nodes where rows end, those that cost the most."""
        reached = np.bincount(self.leaves, self.rows.weights)
        lost = np.bincount(self.leaves, self.rows.weights * self.losses)
        worst = np.argsort(-lost, kind="stable")[:most]
        return [Loss(self.tree.node(at), float(reached[at]), float(lost[at])) for at in worst if lost[at]]

    def case(self, row: int) -> dict[str, Value]:
        return {
            column.name: None if not column.is_number and column.values[row] == NEW_BLANK else column.value(row)
            for column in self.rows.features
        }

    def route(self, row: int) -> Route:
        return trace(self.tree, self.case(row))


class ClassResults(AnyResults):
    @property
    def losses(self) -> Floats:
        return self.rows.target.losses(self.rows.y, self.predictions)

    @cached_property
    def wrong_rows(self) -> Ints:
        """In the order of the rows."""
        return np.flatnonzero(self.losses)

    @cached_property
    def confusion(self) -> Numbers:
        """True class × predicted class. One more row, the last, holds all the classes that the tree never saw."""
        classes = len(self.model.table.classes)
        cell = np.minimum(self.rows.y, classes) * classes + self.predictions.astype(int)
        matrix = np.bincount(cell, self.rows.weights, (classes + 1) * classes)
        return matrix.reshape(classes + 1, classes).astype(self.rows.weights.dtype)

    def confusion_of(self, most: int) -> tuple[list[int], Numbers]:
        """The classes that come up most, and their matrix.

        After theirs come a row and a column for the tree's other classes, and a row for new ones, if those hold any.
        """
        width = self.confusion.shape[1]
        involved = self.confusion[:-1].sum(axis=1) + self.confusion.sum(axis=0)
        classes = sorted(np.argsort(-involved, kind="stable")[:most].tolist())
        groups = [[at] for at in classes]
        if involved[others := [at for at in range(width) if at not in classes]].any():
            groups.append(others)
        truly = [*groups, [width]] if self.confusion[-1].any() else groups
        return classes, np.array([[self.confusion[np.ix_(one, said)].sum() for said in groups] for one in truly])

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
        return [self.rows.classes[at] for at in np.unique(self.rows.y) if at >= len(self.model.table.classes)]

    @property
    def guess(self) -> int:
        """The heaviest class of the model's own table: the answer with no question asked."""
        table = self.model.table
        return heaviest(table.sums(table.counted_rows))[0]

    @property
    def right_by_guessing(self) -> float:
        right: float = self.confusion[self.guess].sum().item()
        return right

    @property
    def score(self) -> float:
        """The accuracy."""
        return self.right / self.size


class QuantityResults(AnyResults):
    @cached_property
    def errors(self) -> Floats:
        """Each row's true amount, less the tree's."""
        errors: Floats = self.rows.y - self.predictions
        # A leaf's mean of 0.1 and 0.2 is not quite the float 0.15, and that is no error of the tree's.
        return np.where(abs(errors) <= 1e-14 * abs(self.rows.y), 0.0, errors)

    @property
    def losses(self) -> Floats:
        return self.errors**2

    @cached_property
    def wrong_rows(self) -> Ints:
        """The furthest out first."""
        return np.argsort(-abs(self.errors), kind="stable")[: np.count_nonzero(self.errors)]

    @cached_property
    def squared_error(self) -> float:
        return float(self.rows.weights @ self.losses)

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
        return weighted_mean(self.rows.y, self.rows.weights)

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


def results(model: Model, rows: Table, predictions: Floats | None = None) -> Results:
    """`predictions` may be given if they are not the whole model's, as a forest's are not when out of bag."""
    if predictions is None:
        predictions = predictions_of(model, rows.columns, len(rows))
    return (ClassResults if model.table.classes else QuantityResults)(model, rows, predictions)
