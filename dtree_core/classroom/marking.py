"""Marking a typed figure: is it right, and if not, which slip gives it?

Each sum is redone as a person does it, with the option of one slip and of rounding on the way. That is
why this does not use `impurity`: it has to get things wrong.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal, get_args

from dtree_core.common.errors import InputError
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, TIE, Impurity
from dtree_core.model.settings import Scoring
from dtree_core.tables import cells

Counts = Sequence[int]
Rounds = Literal["impurities", "terms", "everything"]  # what is rounded on the way
PLACES = 4, 3, 2  # to which a careful person may round on the way
MOST_DRIFT = 0.05  # further than this from the truth, rounding has spoiled an answer


class Slip(Enum):
    LN = "used ln for log₂"
    LOG10 = "used log₁₀ for log₂"
    UNWEIGHTED = "averaged the branches without their weights"
    ADDED = "added the branches up instead of weighting them"
    NOT_SUBTRACTED = "did not subtract the branches' total from the parent"
    OF_FEATURE = "measured the mix of the feature's values, not of the classes"
    MINUS = "lost a minus sign"
    GINI = "used Gini for entropy"
    ENTROPY = "used entropy for Gini"
    WHOLE_TABLE = "used the whole table's counts for just one part of it"
    NOT_DIVIDED = "did not divide by the split information"
    SQUARES = "did not take the sum of squares from 1"


@dataclass(frozen=True)
class Sum:
    """An impurity (of `counts`), or the gain or gain ratio of `branches`."""

    kind: Literal["impurity", "gain", "ratio"]
    scoring: Scoring
    counts: Counts
    branches: Sequence[Counts] = ()
    whole_table: "Sequence[Sum]" = ()  # the same sum, with the whole table's counts in it by mistake


@dataclass(frozen=True)
class Hand:
    """One way of doing a sum. Equal terms are worked out once, since a split may have thousands of branches."""

    slip: Slip | None = None
    places: int | None = None  # kept on the way
    rounds: Rounds = "impurities"

    def keep(self, value: float, when: bool = True) -> float:
        return round(value * (1 + 1e-12), self.places) if when and self.places else value

    def impurity(self, counts: Counts, scoring: Scoring) -> float:
        recipe = RECIPES[scoring.impurity]
        formula = recipe.slips.get(self.slip, recipe.formula) if self.slip else recipe.formula
        return self.keep(formula(self, counts))

    def entropy(self, counts: Counts) -> float:
        return sum(times * self.term(-p * self.log(p)) for p, times in self.shares(counts))

    def squares(self, counts: Counts) -> float:
        return sum(times * self.term(p * p) for p, times in self.shares(counts))

    def gini(self, counts: Counts) -> float:
        return 1 - self.squares(counts)

    def error_rate(self, counts: Counts) -> float:
        return 1 - self.factor(max(counts) / sum(counts))

    def shares(self, counts: Counts) -> list[tuple[float, int]]:
        """Each share above 0, and how many times it occurs."""
        total = sum(counts)
        shares = ((self.factor(count / total), times) for count, times in Counter(counts).items())
        return [(p, times) for p, times in shares if p]

    def log(self, share: float) -> float:
        if self.slip is Slip.LN:
            return self.factor(math.log(share))
        return self.factor(math.log10(share) if self.slip is Slip.LOG10 else math.log2(share))

    def factor(self, value: float) -> float:
        return self.keep(value, self.rounds == "everything")

    def term(self, value: float) -> float:
        return self.keep(value, self.rounds != "impurities")

    def remainder(self, task: Sum) -> float:
        rows = sum(map(sum, task.branches))
        total = 0.0
        for branch, times in Counter(map(tuple, task.branches)).items():
            weight = sum(branch) / rows
            if self.slip is Slip.UNWEIGHTED:
                weight = 1 / len(task.branches)
            elif self.slip is Slip.ADDED:
                weight = 1
            total += times * self.term(weight * self.impurity(branch, task.scoring))
        return self.keep(total)

    def work_out(self, task: Sum) -> float:
        sign = -1 if self.slip is Slip.MINUS else 1
        before = self.impurity(task.counts, task.scoring)
        if task.kind == "impurity":
            return sign * before
        sizes = list(map(sum, task.branches))
        if self.slip is Slip.OF_FEATURE:
            return self.impurity(sizes, task.scoring)
        after = self.remainder(task)
        gain = sign * (after if self.slip is Slip.NOT_SUBTRACTED else before - after)
        if task.kind == "gain" or self.slip is Slip.NOT_DIVIDED:
            return gain
        information = self.keep(self.entropy(sizes))
        return gain / information if information else math.inf


Formula = Callable[[Hand, Counts], float]


@dataclass(frozen=True)
class Recipe:
    """How an impurity is worked out by hand."""

    formula: Formula
    slips: Mapping[Slip, Formula]  # its own, each with what is then worked out instead


RECIPES: dict[Impurity, Recipe] = {
    ENTROPY: Recipe(Hand.entropy, {Slip.LN: Hand.entropy, Slip.LOG10: Hand.entropy, Slip.GINI: Hand.gini}),
    GINI: Recipe(Hand.gini, {Slip.ENTROPY: Hand.entropy, Slip.SQUARES: Hand.squares}),
    ERROR: Recipe(Hand.error_rate, {}),
}


def possible_slips(impurity: Impurity) -> list[Slip]:
    """The impurity's own, and those that no recipe claims, which can be made with any."""
    claimed = {slip for recipe in RECIPES.values() for slip in recipe.slips}
    return [slip for slip in Slip if slip in RECIPES[impurity].slips or slip not in claimed]


def results(task: Sum, slip: Slip | None, places: int | None = None) -> list[float]:
    """What the sum comes to with this slip: exactly, or with each way of keeping so many places as one goes."""
    if slip is Slip.WHOLE_TABLE:
        return [result for mistaken in task.whole_table for result in results(mistaken, None, places)]
    if places is None:
        return [Hand(slip).work_out(task)]
    return [Hand(slip, places, rounds).work_out(task) for rounds in get_args(Rounds)]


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
            value /= 100
            decimals += 2
        return cls(value / divisor, 0.5 * 10.0 ** -max(decimals, 2) + 1e-12)

    def is_among(self, values: Sequence[float]) -> bool:
        return any(abs(value - self.value) <= self.tolerance for value in values)


@dataclass(frozen=True)
class Diagnosis:
    is_right: bool
    slips: Sequence[Slip] = ()  # each one that gives the figure
    rounding_fits: bool = False  # it is not the true value, but the right sum gives it when rounded on the way


def diagnose(task: Sum, figure: Figure) -> Diagnosis:
    """The explanation that needs the least rounding is believed; at equal rounding, the right sum before a slip."""
    (truth,) = results(task, None)
    if figure.is_among([truth]):
        return Diagnosis(is_right=True)
    # A slip that leaves this sum as it is, such as not weighting equal branches, explains nothing.
    possible = possible_slips(task.scoring.impurity)
    harmful = [slip for slip in possible if any(abs(result - truth) > TIE for result in results(task, slip))]
    honest = [places for places in PLACES if figure.is_among(results(task, None, places))]
    if abs(figure.value - truth) > MOST_DRIFT:
        honest = []
    for places in None, *PLACES:
        if places in honest:
            return Diagnosis(is_right=True, rounding_fits=True)
        if slips := [slip for slip in harmful if figure.is_among(results(task, slip, places))]:
            return Diagnosis(is_right=False, slips=slips, rounding_fits=bool(honest))
    return Diagnosis(is_right=False)
