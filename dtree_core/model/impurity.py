"""How mixed some rows are, and how much a question unmixes them.

An impurity is worked out from *sums* over the rows. For classes, these are the weight of each class. For a quantity
they are Σw·d and Σw·d², where w is a row's weight and d its distance from any fixed centre.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_core.common.arrays import Floats, Numbers
from dtree_core.common.compiled import loop

TIE = 1e-12  # scores this close are equal
EPSILON = float(np.finfo(float).eps)

BY_ENTROPY, BY_GINI, BY_ERROR, BY_VARIANCE, BY_SD = range(5)  # compiled loops know an impurity by its number

_X_LOG_X = np.arange(2**14) * np.log2(np.maximum(np.arange(2**14), 1))
_BITS = 1 / math.log(2)  # the natural logarithm is the quicker by half


@loop
def x_log_x(x: float) -> float:
    """x × log₂ x, which is 0 at 0."""
    if x < len(_X_LOG_X) and x == int(x):  # most weights are small and whole, and a logarithm is slow
        return float(_X_LOG_X[int(x)])
    return x * math.log(x) * _BITS


@loop
def mass(measure: int, weight: float, sums: Floats, noise: float) -> float:
    """The rows' weight × their impurity. In this form, the impurities of a question's branches simply add up."""
    total = 0.0
    if measure == BY_ENTROPY:  # −Σ p log₂ p, with p = count ÷ weight, multiplied out
        for count in sums:
            total += x_log_x(count)
        return x_log_x(weight) - total
    if measure == BY_GINI:  # 1 − Σ p²
        for count in sums:
            total += count * count
        return weight - total / weight
    if measure == BY_ERROR:  # 1 − the largest p
        for count in sums:
            total = max(total, count)
        return weight - total

    squares = float(sums[1] - sums[0] * sums[0] / weight)  # about the rows' own mean
    if squares <= noise:  # a square root would magnify the rounding error that is left of a true 0
        return 0.0
    return squares if measure == BY_VARIANCE else math.sqrt(weight * squares)


@loop
def tie(measure: int, impurity: float) -> float:
    """At a node of this impurity, gains this close are equal."""
    return 1e-10 * impurity if measure >= BY_VARIANCE else TIE


@loop
def steepness(measure: int, weight: float, lightest_row: float, spread: float) -> float:
    """The most that a node's rows can add to a branch's `mass`, for each unit of their weight."""
    if measure == BY_ENTROPY:
        return math.log2(math.e * weight / lightest_row)
    if measure == BY_GINI:
        return 2.0
    if measure == BY_VARIANCE:
        return spread * spread
    return 1.0 if measure == BY_ERROR else math.inf


@dataclass(frozen=True)
class Impurity:
    """Its methods take sums as a target gives them, which for a quantity start with the weight."""

    measure: int
    name: str
    letter: str
    formula: str
    opening: str = ""  # of the formula, when it is written out with one `term` for each class's share, p
    term: str = ""

    @property
    def is_for_quantity(self) -> bool:
        return self.measure >= BY_VARIANCE

    @property
    def is_in_bits(self) -> bool:
        """Whether its formula takes logarithms."""
        return self.measure == BY_ENTROPY

    def of(self, sums: Numbers) -> float:
        """The impurity of the rows with these sums; 0 if there are none."""
        return float(self.of_each(sums[None])[0])

    def of_each(self, many_sums: Numbers) -> Floats:
        listed = [tuple(sums) for sums in many_sums.tolist()]
        found = {sums: self._of(sums) for sums in set(listed)}  # of thousands of branches, most are alike
        return np.array([found[sums] for sums in listed])

    def left_by(self, branch_sums: Numbers) -> float:
        """The branches' impurities, each weighted by its share of the rows."""
        weights = branch_sums[:, 0] if self.is_for_quantity else branch_sums.sum(axis=1)
        return float(self.of_each(branch_sums) @ weights / weights.sum())

    def gain(self, branch_sums: Numbers) -> float:
        return self.tidy(self.of(branch_sums.sum(axis=0)) - self.left_by(branch_sums))

    def tie(self, impurity: float) -> float:
        return tie(self.measure, impurity)

    def _of(self, sums: Any) -> float:
        weight, sums = (sums[0], sums[1:]) if self.is_for_quantity else (sum(sums), sums)
        return self.tidy(mass(self.measure, weight, sums, 64 * EPSILON * sums[-1]) / weight) if weight else 0.0

    def tidy(self, figure: float) -> float:
        """Digits past the 14th are floating point's: a perfect split gains 1, not 0.9999999999999998."""
        return max(0.0, float(figure) if self.is_for_quantity else round(float(figure), 14))


ENTROPY = Impurity(BY_ENTROPY, "entropy", "H", "−Σ pᵢ × log₂(pᵢ)", "−", "{p} × log₂({p})")
GINI = Impurity(BY_GINI, "Gini impurity", "G", "1 − Σ pᵢ²", "1 − ", "({p})²")
ERROR = Impurity(BY_ERROR, "error rate", "E", "1 − max pᵢ")
VARIANCE = Impurity(BY_VARIANCE, "variance", "V", "Σ (yᵢ − mean)² ÷ n")
SD = Impurity(BY_SD, "standard deviation", "S", "√(Σ (yᵢ − mean)² ÷ n)")
