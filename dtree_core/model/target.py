"""What a tree predicts: each row's class, or its amount of some quantity."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats, Ints, Numbers


@dataclass(frozen=True, eq=False)
class Classes:
    name: str
    y: Ints  # each row's position in `classes`
    classes: tuple[str, ...]  # as printed, sorted
    labels: NDArray[Any] | None = None  # the classes as the user's DataFrame held them, if not as text
    met_before: tuple[str, ...] = ()  # the classes of this table before it was edited, in the order that they came

    def sums(self, rows: Ints, weights: Numbers, branch: Ints, branches: int) -> Numbers:
        """Branch × class: the weight of each class among the rows that take each branch."""
        width = len(self.classes)
        sums = np.bincount(branch * width + self.y[rows], weights, minlength=branches * width)
        return sums.reshape(branches, width).astype(weights.dtype)

    def weight(self, sums: Numbers) -> Numbers:
        return np.asarray(sums.sum(axis=-1))

    def losses(self, y: Ints, predictions: Floats) -> Floats:
        """What each prediction costs: 1 if it is wrong."""
        return np.asarray(y != predictions, dtype=float)

    def answers(self, predictions: Floats) -> NDArray[Any]:
        """Nodes' predictions, as the user's table has them."""
        labels = np.array(self.classes, dtype=object) if self.labels is None else self.labels
        return labels.take(predictions.astype(int))


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    y: Floats
    unit: str = ""  # that the amounts were written with

    def sums(self, rows: Ints, weights: Numbers, branch: Ints, branches: int) -> Numbers:
        """For each branch, Σw, Σw·d and Σw·d², where d is the distance from all these rows' mean."""
        distance = self.y[rows] - np.average(self.y[rows], weights=weights)
        return np.column_stack([np.bincount(branch, weights * distance**power, branches) for power in (0, 1, 2)])

    def weight(self, sums: Numbers) -> Numbers:
        return sums[..., 0]

    def losses(self, y: Floats, predictions: Floats) -> Floats:
        """What each prediction costs: the square of its error."""
        return (y - predictions) ** 2

    def answers(self, predictions: Floats) -> NDArray[Any]:
        return predictions


Target = Classes | Quantity
