"""The sums of forests and boosting, redone by hand as in `longhand`. Each holds only plain figures.

A figure that the question gives is rounded by `keep`, and one that is found on the way by `term` or `factor`.
"""

import math
from dataclasses import dataclass

from dtree_core.classroom.longhand import Hand, Sum
from dtree_core.classroom.slips import Slip

OTHER_LOGS = {Slip.LOG2_FOR_LN: math.log2, Slip.LOG10_FOR_LN: math.log10}


def _ln(hand: Hand, value: float) -> float:
    log = OTHER_LOGS.get(hand.slip, math.log) if hand.slip else math.log
    return hand.term(log(value)) if value > 0 else math.inf


def _divided(top: float, bottom: float) -> float:
    """Rounding can leave nothing to divide by, and then no figure fits."""
    return top / bottom if bottom else math.inf


@dataclass(frozen=True)
class Total(Sum):
    """Some figures added up, and perhaps divided. Every slip is in what goes in, so it is among the `mistaken`."""

    terms: tuple[float, ...]
    over: float = 1

    @property
    def own_slips(self) -> list[Slip]:
        return []

    def work_out(self, hand: Hand) -> float:
        return math.fsum(map(hand.keep, self.terms)) / self.over


@dataclass(frozen=True)
class Say(Sum):
    error: float
    classes: int

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.NO_HALF, *OTHER_LOGS, Slip.NO_LOG, Slip.UPSIDE_DOWN, Slip.NO_CLASSES]

    def work_out(self, hand: Hand) -> float:
        error = hand.keep(self.error)
        odds = hand.factor(_divided(error, 1 - error) if hand.slip is Slip.UPSIDE_DOWN else _divided(1 - error, error))
        others = 1 if hand.slip is Slip.NO_CLASSES else self.classes - 1
        say = odds * others if hand.slip is Slip.NO_LOG else _ln(hand, odds) + _ln(hand, others)
        return say if hand.slip is Slip.NO_HALF else say / 2


@dataclass(frozen=True)
class NewWeight(Sum):
    weight: float
    is_wrong: bool
    error: float
    say: float

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.NOT_RESCALED, Slip.WRONG_WAY, Slip.ONE_SIDED, Slip.SAY_DOUBLED]

    def work_out(self, hand: Hand) -> float:
        say = hand.keep(self.say) * (2 if hand.slip is Slip.SAY_DOUBLED else 1)
        up, down = hand.factor(math.exp(say)), hand.factor(math.exp(-say))
        if hand.slip is Slip.WRONG_WAY:
            up, down = down, up
        elif hand.slip is Slip.ONE_SIDED:
            down = 1.0
        multiplied = hand.term(hand.keep(self.weight) * (up if self.is_wrong else down))
        if hand.slip is Slip.NOT_RESCALED:
            return multiplied
        error = hand.keep(self.error)
        return _divided(multiplied, hand.term(error * up) + hand.term((1 - error) * down))


@dataclass(frozen=True)
class LogOdds(Sum):
    yes: float
    no: float

    @property
    def own_slips(self) -> list[Slip]:
        return [*OTHER_LOGS, Slip.NO_LOG, Slip.UPSIDE_DOWN, Slip.SHARE_FOR_ODDS]

    def work_out(self, hand: Hand) -> float:
        if hand.slip is Slip.SHARE_FOR_ODDS:
            return self.yes / (self.yes + self.no)
        odds = hand.keep(self.no / self.yes if hand.slip is Slip.UPSIDE_DOWN else self.yes / self.no)
        return odds if hand.slip is Slip.NO_LOG else _ln(hand, odds)


@dataclass(frozen=True)
class NewtonStep(Sum):
    """Of a leaf in the first round, where every row has the same probability."""

    yes: int
    rows: int
    probability: float

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.MEAN_FOR_STEP, Slip.BACKWARDS]

    def work_out(self, hand: Hand) -> float:
        p = hand.keep(self.probability)
        residuals = self.yes - self.rows * p
        if hand.slip is Slip.MEAN_FOR_STEP:
            return residuals / self.rows
        step = _divided(residuals, hand.term(self.rows * hand.factor(p * (1 - p))))
        return -step if hand.slip is Slip.BACKWARDS else step


@dataclass(frozen=True)
class Update(Sum):
    before: float
    rate: float
    leaf: float

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.NO_RATE, Slip.RATE_ON_ALL, Slip.LEAF_ALONE, Slip.SUBTRACTED]

    def work_out(self, hand: Hand) -> float:
        before, leaf = hand.keep(self.before), hand.keep(self.leaf)
        if hand.slip is Slip.RATE_ON_ALL:
            return self.rate * (before + leaf)
        added = leaf if hand.slip is Slip.NO_RATE else hand.term(self.rate * leaf)
        if hand.slip is Slip.LEAF_ALONE:
            return added
        return before - added if hand.slip is Slip.SUBTRACTED else before + added


@dataclass(frozen=True)
class Probability(Sum):
    log_odds: float

    @property
    def own_slips(self) -> list[Slip]:
        return [Slip.MINUS, Slip.ODDS_FOR_SHARE]

    def work_out(self, hand: Hand) -> float:
        log_odds = hand.keep(self.log_odds)
        if hand.slip is Slip.ODDS_FOR_SHARE:
            return math.exp(log_odds)
        return 1 / (1 + hand.term(math.exp(log_odds if hand.slip is Slip.MINUS else -log_odds)))
