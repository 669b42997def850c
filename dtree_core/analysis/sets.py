"""The best set of a text feature's values to ask about, as CART finds it."""

from typing import NamedTuple

import numpy as np

from dtree_core.learn.working import Working
from dtree_core.model.questions import Which

FEWEST_VALUES = 4  # with fewer, one side of every set is a single value
MOST_VALUES = 12  # 2,047 ways to divide them


class ValueSet(NamedTuple):
    values: list[str | None]
    gain: float
    gain_of_one: float  # the most that a single value gains


def best_set(working: Working, feature: str) -> ValueSet | None:
    """The allowed set of highest gain that has two or more values on each side. Every set is tried."""
    split = working.ask(Which(feature, ()))
    assert isinstance(split.question, Which)
    values = split.question.categories
    # One row for each way to divide the values, with 1 for those in the set. The last value is never in it.
    ways = np.arange(1, 2 ** (len(values) - 1))[:, None] // 2 ** np.arange(len(values)) % 2
    sides = np.stack([ways @ split.counts, (1 - ways) @ split.counts], axis=1)
    gains = np.array([working.settings.impurity.gain(one) for one in sides])
    is_allowed = sides.sum(axis=2).min(axis=1) >= working.settings.min_leaf
    is_single = np.isin(ways.sum(axis=1), (1, len(values) - 1))
    sets = np.flatnonzero(is_allowed & ~is_single)
    if not len(sets):
        return None
    best = sets[gains[sets].argmax()]
    smaller_side = min(np.flatnonzero(ways[best]), np.flatnonzero(1 - ways[best]), key=lambda at: (len(at), at[0]))
    gain_of_one = gains[is_allowed & is_single].max(initial=0)
    return ValueSet([values[at] for at in smaller_side], float(gains[best]), float(gain_of_one))
