"""A text feature's values at a node, lined up, so that one number can say which of them are in a set."""

from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints, starts_of
from dtree_core.common.compiled import loop
from dtree_core.model.table import Features

MOST_TRIED = 12  # values, of which every set is tried: 2,047 ways to divide them


class Lineup(NamedTuple):
    codes: Floats  # each feature's values at the node last searched, one feature after another
    firsts: Ints  # where each feature's begin
    ends: Ints
    # The rest is room to work in, for one feature at a time.
    places: Ints  # where each value's rows begin in the scan
    keys: Floats  # what puts many values in order
    weights: Floats
    sums: Floats  # value × sum
    is_chosen: Bools  # by code

    @classmethod
    def of(cls, features: Features, width: int) -> "Lineup":
        sizes = np.array([len(column.codes) for column in features], dtype=int)
        most = sizes.max(initial=0)
        return cls(
            codes=np.empty(sizes.sum()),
            firsts=starts_of(sizes),
            ends=np.zeros(len(sizes), dtype=int),
            places=np.empty(most, dtype=int),
            keys=np.empty(most),
            weights=np.empty(MOST_TRIED),
            sums=np.empty((MOST_TRIED, width)),
            is_chosen=np.empty(most, dtype=bool),
        )

    def members(self, feature: int, choice: float) -> list[int]:
        """The codes of a set's values, in order."""
        codes = self.codes[self.firsts[feature] : self.ends[feature]]
        return sorted(codes[is_in_set(int(choice), np.arange(len(codes)), len(codes))].astype(int).tolist())


@loop
def is_in_set(choice: int, place: int | Ints, values: int) -> bool | Bools:
    """Of a few values, `choice` has a binary digit for each. Of many, it counts from the front, or from the back."""
    if values <= MOST_TRIED:
        return (choice >> (values - 1 - place)) & 1 == 1
    return place < choice if choice > 0 else place >= values + choice


@loop
def choose_set(lineup: Lineup, feature: int, choice: float) -> None:
    """Fill in `is_chosen`, for the values that the node's rows have."""
    codes = lineup.codes[lineup.firsts[feature] : lineup.ends[feature]]
    for place in range(len(codes)):
        lineup.is_chosen[int(codes[place])] = is_in_set(int(choice), place, len(codes))
