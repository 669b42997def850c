"""Marking a typed figure: is it right, and if not, which slip gives it?

Each sum is redone as a person does it, with the option of one slip and of rounding on the way. That is
why this does not use `criteria`: it has to get things wrong.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from dtree_core.common.errors import InputError
from dtree_core.model.settings import Criterion
from dtree_core.tables import cells

Counts = Sequence[int]


class Slip(Enum):
    LN = "used ln for log₂"
    LOG10 = "used log₁₀ for log₂"
    UNWEIGHTED = "averaged the children without their weights"
    ADDED = "added the children up instead of weighting them"
    NOT_SUBTRACTED = "did not subtract the children from the parent"
    OF_FEATURE = "measured the mix of the feature's values, not of the classes"
    MINUS = "lost a minus sign"
    GINI = "used Gini for entropy"
    ENTROPY = "used entropy for Gini"
    WHOLE_TABLE = "used the whole table's counts in a child node"
    NOT_DIVIDED = "did not divide by the split information"
    SQUARES = "did not take the sum of squares from 1"


@dataclass(frozen=True)
class Sum:
    """An impurity (of `counts`), or the gain or gain ratio of `branches`."""

    kind: Literal["impurity", "gain", "ratio"]
    criterion: Criterion
    counts: Counts
    branches: Sequence[Counts] = ()
    whole_table: "Sequence[Sum]" = ()  # the same sum, with the whole table's counts in it by mistake


@dataclass(frozen=True)
class Hand:
    """One way of doing a sum."""

    slip: Slip | None = None
    places: int | None = None  # kept on the way
    rounds: Literal["impurities", "terms", "everything"] = "impurities"

    def keep(self, value: float, when: bool = True) -> float:
        return round(value * (1 + 1e-12), self.places) if when and self.places else value

    def impurity(self, counts: Counts, criterion: Criterion) -> float:
        everything, terms = self.rounds == "everything", self.rounds != "impurities"
        shares = [p for count in counts if (p := self.keep(count / sum(counts), everything))]
        if self.slip is Slip.GINI or (criterion == "gini" and self.slip is not Slip.ENTROPY):
            squares = sum(self.keep(p * p, terms) for p in shares)
            return self.keep(squares if self.slip is Slip.SQUARES else 1 - squares)
        base = {Slip.LN: math.e, Slip.LOG10: 10.0}.get(self.slip, 2.0) if self.slip else 2.0
        return self.keep(sum(self.keep(-p * self.keep(math.log(p, base), everything), terms) for p in shares))

    def work_out(self, task: Sum) -> float:
        sign, before = -1 if self.slip is Slip.MINUS else 1, self.impurity(task.counts, task.criterion)
        if task.kind == "impurity":
            return sign * before
        sizes = [sum(branch) for branch in task.branches]
        if self.slip is Slip.OF_FEATURE:
            return self.impurity(sizes, task.criterion)
        weights = [
            1.0 if self.slip is Slip.ADDED else 1 / len(sizes) if self.slip is Slip.UNWEIGHTED else size / sum(sizes)
            for size in sizes
        ]
        after = self.keep(
            sum(
                self.keep(weight * self.impurity(branch, task.criterion), self.rounds != "impurities")
                for weight, branch in zip(weights, task.branches, strict=True)
            )
        )
        gain = sign * (after if self.slip is Slip.NOT_SUBTRACTED else before - after)
        if task.kind == "gain" or self.slip is Slip.NOT_DIVIDED:
            return gain
        information = Hand(None if self.slip is Slip.GINI else self.slip, self.places, self.rounds).impurity(
            sizes, "entropy"
        )
        return gain / information if information else math.inf


def results(task: Sum, slip: Slip | None) -> list[float]:
    """What the sum comes to with this slip: exactly, and then with each honest way of rounding early."""
    if slip is Slip.WHOLE_TABLE:
        return [result for mistaken in task.whole_table for result in results(mistaken, None)]
    early = [Hand(slip, places, rounds) for places in (2, 3, 4) for rounds in ("impurities", "terms", "everything")]
    return [hand.work_out(task) for hand in (Hand(slip), *early)]


@dataclass(frozen=True)
class Figure:
    """A typed number, and how far from the truth its last digit lets it be."""

    value: float
    tolerance: float

    @classmethod
    def read(cls, typed: str) -> "Figure":
        text = re.sub(r"(?i)^[=≈~]|bits?$|\s", "", typed.strip())[:40]
        top, slash, bottom = text.partition("/")
        value, divisor = (cells.number_with(part.replace(",", "."), ".") for part in (top, bottom if slash else "1"))
        if value is None or not divisor:
            raise InputError("That is not a number. Type one such as 0.247, 0,247, .25 or 3/8.")
        decimals = 3 if slash else len(re.sub(r"^[^.,]*[.,]?|\D.*", "", text))
        if text.endswith("%"):
            value, decimals = value / 100, decimals + 2
        return cls(value / divisor, 0.5 * 10.0 ** -max(decimals, 2) + 1e-12)

    def is_among(self, values: Sequence[float]) -> bool:
        return any(abs(value - self.value) <= self.tolerance for value in values)


def diagnose(task: Sum, figure: Figure) -> list[Slip] | None:
    """None if the figure is right; otherwise every slip that gives it, which may be none."""
    if figure.is_among(results(task, None)):
        return None
    return [slip for slip in Slip if figure.is_among(results(task, slip))]
