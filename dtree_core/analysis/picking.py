"""Picking rows blind, which is what an impurity measures."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints


class Chance(NamedTuple):
    """Of picking one class."""

    of_class: int
    rows: int
    total: int

    @property
    def p(self) -> float:
        return self.rows / self.total

    @property
    def surprise(self) -> float:
        """In bits."""
        return math.log2(self.total / self.rows)

    @property
    def part_of_entropy(self) -> float:
        return self.p * self.surprise

    @property
    def twice(self) -> float:
        """The chance that two picks are both of this class."""
        return self.p**2


def chances(counts: Ints) -> dict[int, Chance]:
    """For each class that has a row."""
    return {at: Chance(at, int(counts[at]), int(counts.sum())) for at in np.flatnonzero(counts).tolist()}


def uneven_mix(counts: Ints) -> Ints | None:
    """A small mix to learn the sum from, where these counts are pure or even and so make it look too easy."""
    if len(counts) < 2 or len(np.unique(counts[counts > 0])) > 1:
        return None
    mix = np.zeros_like(counts)
    mix[np.argsort(-counts, kind="stable")[:2]] = 1, 3
    return mix


def blind_picks(rows: Ints, turns: int, each_turn: int) -> list[list[int]]:
    """A row is put back after each pick. The picks are the same in every run."""
    picks: list[list[int]] = np.random.default_rng(1).choice(rows, (turns, each_turn)).tolist()
    return picks
