"""Guessing one number for all the rows, which is what the spread of a quantity measures."""

from typing import NamedTuple

import numpy as np

from dtree_core.analysis.ruler import Ruler, round_numbers
from dtree_core.common.arrays import Floats
from dtree_core.learn.working import Working
from dtree_core.model.table import Table
from dtree_core.model.weights import weighted_mean

MOST_GUESSES = 40
STRETCHES = np.arange(21) / 10


def mean_of(table: Table) -> float:
    return weighted_mean(table.y, table.weights)


class Guess(NamedTuple):
    amount: float
    above_mean: float
    mean_square: float  # of the rows' misses


def guess(table: Table, amount: float) -> Guess:
    return Guess(amount, amount - mean_of(table), float(np.average((table.y - amount) ** 2, weights=table.weights)))


def guesses(table: Table, ruler: Ruler) -> list[Guess]:
    """Round numbers along the ruler, and the mean, which has some room around it so that a drag finds it."""
    mean, amounts = mean_of(table), round_numbers(ruler.marks[0], ruler.marks[-1], MOST_GUESSES)
    room = (amounts[1] - amounts[0]) * 0.6
    others = [at for at in amounts if abs(at - mean) > room and ruler.marks[0] <= at <= ruler.marks[-1]]
    return [guess(table, amount) for amount in sorted([mean, *others])]


def misses(amounts: Floats, guessed: float) -> list[tuple[float, float]]:
    """Each amount's distance from the guess, and the square of that."""
    return [(miss, miss * miss) for miss in np.abs(amounts - guessed).tolist()]


def spread_when_stretched(working: Working, times: float) -> float:
    """Were each row that many times as far from the mean."""
    return working.settings.impurity.of(working.counts * [1, times, times * times])
