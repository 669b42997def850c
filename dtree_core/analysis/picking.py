"""Picking rows blind, which is what an impurity measures."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.model.weights import heaviest


class Chance(NamedTuple):
    """Of picking one class."""

    of_class: int
    rows: float
    total: float
    is_commonest: bool = False  # of classes that tie, only the first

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

    @property
    def guessed_wrong(self) -> float:
        """The chance of picking this class, if that makes a guess of the commonest class wrong."""
        return 0.0 if self.is_commonest else self.p


def chances(counts: Numbers) -> dict[int, Chance]:
    """For each class that has a row."""
    total, present = counts.sum().item(), np.flatnonzero(counts).tolist()
    return {at: Chance(at, counts[at].item(), total, at == commonest(counts)) for at in present}


def commonest(counts: Numbers) -> int:
    """As a node votes: the first of those that tie."""
    return heaviest(counts)[0]


def uneven_mix(counts: Numbers) -> Ints | None:
    """A small mix to learn the sum from, where these counts are pure or even and so make it look too easy."""
    if len(counts) < 2 or len(np.unique(counts[counts > 0])) > 1:
        return None
    mix = np.zeros(len(counts), dtype=int)
    mix[np.argsort(-counts, kind="stable")[:2]] = 1, 3
    return mix


def blind_picks(rows: Ints, weights: Numbers, turns: int, each_turn: int) -> list[list[int]]:
    """A row is as likely as it is heavy, and is put back after each pick. The picks are the same in every run."""
    picks: list[list[int]] = (
        np.random.default_rng(1).choice(rows, (turns, each_turn), p=weights / weights.sum()).tolist()
    )
    return picks
