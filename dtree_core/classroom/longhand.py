"""Sums redone as a person does them, with the option of one slip and of rounding on the way.

That is why this does not use `impurity`'s own formulas: it has to get things wrong.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from dtree_core.classroom.figures import PLAIN, Figure, Scale
from dtree_core.classroom.slips import Slip
from dtree_core.common.arrays import Numbers
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, SD, VARIANCE, Impurity
from dtree_core.model.settings import Scoring

Rounds = Literal["impurities", "terms", "everything"]  # what is rounded on the way


class Heap(NamedTuple):
    """Some rows, and all that their impurity depends on."""

    size: float
    counts: tuple[float, ...] = ()  # of each class
    variance: float = 0.0  # of a quantity
    found: float | None = None  # its impurity as someone found it earlier, to be used whether it is right or not

    @classmethod
    def of_counts(cls, counts: Sequence[float]) -> "Heap":
        return cls(sum(counts), tuple(counts))

    @classmethod
    def each(cls, many_sums: Numbers, impurity: Impurity) -> list["Heap"]:
        if not impurity.is_for_quantity:
            return [cls.of_counts(counts) for counts in many_sums.tolist()]
        figures = zip(many_sums[:, 0].tolist(), VARIANCE.of_each(many_sums).tolist(), strict=True)
        return [cls(size, variance=variance) for size, variance in figures]


@dataclass(frozen=True)
class Hand:
    """One way of doing a sum. Equal terms are worked out once, since a split may have thousands of branches."""

    slip: Slip | None = None
    places: int | None = None  # kept on the way
    rounds: Rounds = "impurities"

    def keep(self, value: float, when: bool = True) -> float:
        return round(value * (1 + 1e-12), self.places) if when and self.places else value

    def factor(self, value: float) -> float:
        return self.keep(value, self.rounds == "everything")

    def term(self, value: float) -> float:
        return self.keep(value, self.rounds != "impurities")

    def impurity(self, heap: Heap, impurity: Impurity) -> float:
        if heap.found is not None:
            return heap.found
        recipe = RECIPES[impurity]
        formula = recipe.slips.get(self.slip, recipe.formula) if self.slip else recipe.formula
        return self.keep(formula(self, heap))

    def entropy(self, heap: Heap) -> float:
        return sum(times * self.term(-p * self.log(p)) for p, times in self.shares(heap))

    def squares(self, heap: Heap) -> float:
        return sum(times * self.term(p * p) for p, times in self.shares(heap))

    def gini(self, heap: Heap) -> float:
        return 1 - self.squares(heap)

    def accuracy(self, heap: Heap) -> float:
        return self.factor(max(heap.counts) / heap.size)

    def error_rate(self, heap: Heap) -> float:
        return 1 - self.accuracy(heap)

    def errors(self, heap: Heap) -> float:
        return heap.size - max(heap.counts)

    def variance(self, heap: Heap) -> float:
        squares = heap.variance * heap.size
        if self.slip is Slip.N_MINUS_ONE and heap.size > 1:
            return squares / (heap.size - 1)
        return squares if self.slip is Slip.NOT_AVERAGED else heap.variance

    def deviation(self, heap: Heap) -> float:
        return math.sqrt(self.variance(heap))

    def root_of_deviation(self, heap: Heap) -> float:
        return math.sqrt(self.deviation(heap))

    def shares(self, heap: Heap) -> list[tuple[float, int]]:
        """Each share above 0, and how many times it occurs."""
        shares = ((self.factor(count / heap.size), times) for count, times in Counter(heap.counts).items())
        return [(p, times) for p, times in shares if p]

    def log(self, share: float) -> float:
        if self.slip is Slip.LN:
            return self.factor(math.log(share))
        return self.factor(math.log10(share) if self.slip is Slip.LOG10 else math.log2(share))


Formula = Callable[[Hand, Heap], float]


@dataclass(frozen=True)
class Recipe:
    """How an impurity is worked out by hand, and how that goes wrong."""

    formula: Formula
    slips: Mapping[Slip, Formula]  # each with what is then worked out instead
    slips_in_a_gain: Sequence[Slip] = ()


RECIPES: dict[Impurity, Recipe] = {
    ENTROPY: Recipe(
        Hand.entropy, {Slip.LN: Hand.entropy, Slip.LOG10: Hand.entropy, Slip.GINI: Hand.gini}, [Slip.OF_FEATURE]
    ),
    GINI: Recipe(Hand.gini, {Slip.ENTROPY: Hand.entropy, Slip.SQUARES: Hand.squares}, [Slip.OF_FEATURE]),
    ERROR: Recipe(
        Hand.error_rate,
        {
            Slip.ACCURACY: Hand.accuracy,
            Slip.ERRORS_COUNTED: Hand.errors,
            Slip.GINI_FOR_ERROR: Hand.gini,
            Slip.ENTROPY_FOR_ERROR: Hand.entropy,
        },
        [Slip.OF_FEATURE],
    ),
    VARIANCE: Recipe(
        Hand.variance,
        {Slip.N_MINUS_ONE: Hand.variance, Slip.NOT_AVERAGED: Hand.variance, Slip.EXTRA_ROOT: Hand.deviation},
        [Slip.TOTALS],
    ),
    SD: Recipe(
        Hand.deviation,
        {
            Slip.N_MINUS_ONE: Hand.deviation,
            Slip.NOT_AVERAGED: Hand.deviation,
            Slip.NO_ROOT: Hand.variance,
            Slip.EXTRA_ROOT: Hand.root_of_deviation,
        },
    ),
}


@dataclass(frozen=True, kw_only=True)
class Sum(ABC):
    """Anything that has a figure for its answer. A new kind says how it is worked out, and how that can slip."""

    scale: Scale = PLAIN
    # A slip in what goes into the sum, and not in the sum itself, with each sum that it may lead to.
    mistaken: "Mapping[Slip, Sequence[Sum]]" = field(default_factory=dict)

    @abstractmethod
    def work_out(self, hand: Hand) -> float: ...

    @property
    @abstractmethod
    def own_slips(self) -> list[Slip]:
        """Those that `work_out` makes, if the hand has them."""

    @property
    def heaps(self) -> list[Heap]:
        return []

    @property
    def truth(self) -> float:
        return self.work_out(Hand())

    @property
    def slips(self) -> list[Slip]:
        """Those that change the answer. One that does not, such as not weighting equal branches, explains nothing."""
        truth, possible = self.truth, {*self.own_slips, *self.mistaken}
        least = 1e-10 * self.scale.unit
        return [
            slip
            for slip in Slip
            if slip in possible and any(abs(result - truth) > least for result in self.results(slip))
        ]

    def results(self, slip: Slip | None, places: int | None = None) -> list[float]:
        """What the sum comes to with this slip: exactly, or with each way of keeping so many places as one goes."""
        if slip and slip in self.mistaken:
            return [result for other in self.mistaken[slip] for result in other.results(None, places)]
        if places is None:
            return [self.work_out(Hand(slip))]
        return [self.work_out(Hand(slip, places, rounds)) for rounds in get_args(Rounds)]

    def gives(self, figure: Figure, slip: Slip | None, places: int | None = None) -> bool:
        if places and self.scale.has_units:
            # A spread has too many figures on the way to try each way of rounding them. They move the last place.
            return figure.is_among(self.results(slip), leeway=self.scale.unit * 10.0**-places)
        return figure.is_among(self.results(slip, places))


@dataclass(frozen=True)
class Mean(Sum):
    mean: float
    size: float

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.N_MINUS_ONE, Slip.NOT_AVERAGED]

    def work_out(self, hand: Hand) -> float:
        if hand.slip is Slip.N_MINUS_ONE and self.size > 1:
            return self.mean * self.size / (self.size - 1)
        return self.mean * self.size if hand.slip is Slip.NOT_AVERAGED else self.mean

    def gives(self, figure: Figure, slip: Slip | None, places: int | None = None) -> bool:
        return super().gives(figure, slip)  # there is nothing to round on the way


@dataclass(frozen=True)
class HeapImpurity(Sum):
    impurity: Impurity
    heap: Heap

    @property
    def heaps(self) -> list[Heap]:
        return [self.heap]

    @property
    def own_slips(self) -> list[Slip]:
        return [*RECIPES[self.impurity].slips, Slip.MINUS]

    def work_out(self, hand: Hand) -> float:
        found = hand.impurity(self.heap, self.impurity)
        return -found if hand.slip is Slip.MINUS else found


@dataclass(frozen=True)
class Score(Sum):
    """A question's gain, or its gain ratio. Rows whose blanks are shared are in neither the parent nor a branch."""

    scoring: Scoring
    parent: Heap
    branches: Sequence[Heap]
    blank_weight: float = 0.0

    @property
    def heaps(self) -> list[Heap]:
        return [self.parent, *self.branches]

    @property
    def own_slips(self) -> list[Slip]:
        recipe = RECIPES[self.scoring.impurity]
        slips = [*recipe.slips, *recipe.slips_in_a_gain]
        slips += [Slip.UNWEIGHTED, Slip.ADDED, Slip.NOT_SUBTRACTED, Slip.MINUS, Slip.NO_DISCOUNT]
        if self.scoring.by_ratio:
            slips += [Slip.NOT_DIVIDED, Slip.BLANKS_NO_BRANCH]
        return slips

    def work_out(self, hand: Hand) -> float:
        sizes = [branch.size for branch in self.branches]
        if hand.slip is Slip.OF_FEATURE:
            return hand.impurity(Heap.of_counts(sizes), self.scoring.impurity)
        gain = self._gain(hand, sum(sizes))
        if not self.scoring.by_ratio or hand.slip is Slip.NOT_DIVIDED:
            return gain
        if hand.slip is not Slip.BLANKS_NO_BRANCH:
            sizes.append(self.blank_weight)
        information = hand.keep(hand.entropy(Heap.of_counts(sizes)))
        return gain / information if information else math.inf

    def _gain(self, hand: Hand, size: float) -> float:
        after = self._remainder(hand, size)
        gain = after if hand.slip is Slip.NOT_SUBTRACTED else hand.impurity(self.parent, self.scoring.impurity) - after
        if self.blank_weight and hand.slip is not Slip.NO_DISCOUNT:
            gain = hand.keep(gain * hand.factor(size / (size + self.blank_weight)))
        if hand.slip is Slip.TOTALS:
            return gain * (size + self.blank_weight)
        return -gain if hand.slip is Slip.MINUS else gain

    def _remainder(self, hand: Hand, size: float) -> float:
        total = 0.0
        for branch, times in Counter(self.branches).items():
            weight = branch.size / size
            if hand.slip is Slip.UNWEIGHTED:
                weight = 1 / len(self.branches)
            elif hand.slip is Slip.ADDED:
                weight = 1
            total += times * hand.term(weight * hand.impurity(branch, self.scoring.impurity))
        return hand.keep(total)
