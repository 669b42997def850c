"""How a tree is to be grown."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from dtree_core.common.errors import InputError
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, SD, VARIANCE, Impurity

TaughtCriterion = Literal["entropy", "gini", "gain-ratio"]  # those that the pages and the command work through
Criterion = Literal[TaughtCriterion, "error", "variance", "sd"]
Splits = Literal["binary", "multiway"]


@dataclass(frozen=True)
class Scoring:
    """What a criterion means."""

    impurity: Impurity
    gain_name: str
    by_ratio: bool = False  # whether a question's score is its gain ratio, and not simply its gain

    @property
    def score_name(self) -> str:
        return "gain ratio" if self.by_ratio else self.gain_name


SCORINGS: dict[Criterion, Scoring] = {
    "entropy": Scoring(ENTROPY, "information gain"),
    "gini": Scoring(GINI, "Gini gain"),
    "gain-ratio": Scoring(ENTROPY, "information gain", by_ratio=True),
    "error": Scoring(ERROR, "error reduction"),
    "variance": Scoring(VARIANCE, "variance reduction"),
    "sd": Scoring(SD, "standard deviation reduction"),
}


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = "entropy"
    splits: Splits = "binary"
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        for name, choices in ("criterion", get_args(Criterion)), ("splits", get_args(Splits)):
            if (chosen := getattr(self, name)) not in choices:
                raise InputError(f"The {name} must be one of {', '.join(choices)}, not {chosen!r}.")
        if self.max_depth is not None and not _whole(self.max_depth, least=0):
            raise InputError(f"The greatest depth must be a whole number from 0 up, not {self.max_depth!r}.")
        if not _whole(self.min_leaf, least=1):
            raise InputError(f"The least leaf size must be a whole number from 1 up, not {self.min_leaf!r}.")
        if not (isinstance(self.min_gain, int | float) and 0 <= self.min_gain < 2**31):
            raise InputError(f"The least gain must be a number from 0 up, not {self.min_gain!r}.")

    @property
    def scoring(self) -> Scoring:
        return SCORINGS[self.criterion]

    @property
    def impurity(self) -> Impurity:
        return self.scoring.impurity

    @property
    def by_ratio(self) -> bool:
        return self.scoring.by_ratio

    @property
    def least_leaf(self) -> float:
        """The least weight of a branch. A little is allowed for rounding, so that twenty rows of 0.1 do weigh 2."""
        return float(self.min_leaf * (1 - 1e-9)) if self.min_leaf > 1 else 0.0

    @property
    def is_multiway(self) -> bool:
        return self.splits == "multiway"


def _whole(number: object, least: int) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool) and bool(least <= number < 2**31)


METHODS: dict[str, tuple[Criterion, Splits]] = {
    "ID3": ("entropy", "multiway"),
    "C4.5": ("gain-ratio", "multiway"),
    "CART": ("gini", "binary"),
}
