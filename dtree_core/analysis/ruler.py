"""A number line for a quantity, marked in round numbers."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike


def round_numbers(low: float, high: float, most_steps: int) -> list[float]:
    """Steps of 1, 2 or 5 × a power of ten, from at or below `low` to at or above `high`."""
    start, stop = Decimal(repr(low)), Decimal(repr(high))  # in floats, three steps of 0.1 are not 0.3
    least = (stop - start) / most_steps
    step = next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(least.adjusted())) >= least)
    return sorted({float(at * step) for at in range(math.floor(start / step), math.ceil(stop / step) + 1)})


@dataclass(frozen=True)
class Ruler:
    marks: list[float]

    @classmethod
    def around(cls, amounts: ArrayLike, most_steps: int = 6) -> "Ruler":
        low, high = float(np.min(amounts)), float(np.max(amounts))
        room = 0.0 if low < high else abs(low) / 2 or 1.0
        return cls(round_numbers(low - room, high + room, most_steps))

    def place(self, amount: float) -> float:
        """From 0 at the first mark to 1 at the last. An amount beyond them stands at the end."""
        low, high = self.marks[0], self.marks[-1]
        return (min(max(amount, low), high) - low) / (high - low)
