"""How a tree is to be grown."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

import numpy as np

from dtree_core.common.errors import InputError
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, SD, VARIANCE, Impurity
from dtree_core.model.target import Quantity, Target

Criterion = Literal["entropy", "gini", "gain-ratio", "error", "variance", "sd"]
Splits = Literal["binary", "multiway", "subsets"]
Blanks = Literal["together", "shared"]
Prune = Literal["reduced-error", "pessimistic", "leaf-penalty", "chi-square", "cost-complexity"]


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


class Draw(NamedTuple):
    """In a forest, each node may ask only about a few features, which it draws."""

    features: int
    seed: int


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = "entropy"
    splits: Splits = "binary"
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0
    blanks: Blanks = "together"
    prune: Prune | None = None  # how the tree is cut back once it is grown; the grower itself does not look
    alpha: float | None = None  # for cost-complexity; chosen by cross-validation unless given
    draw: Draw | None = None

    def __post_init__(self) -> None:
        check_choice("criterion", self.criterion, get_args(Criterion))
        check_choice("splits", self.splits, get_args(Splits))
        check_choice("blanks", self.blanks, get_args(Blanks))
        if self.prune is not None:
            check_choice("way to prune", self.prune, get_args(Prune))
        if self.alpha is not None and not (isinstance(self.alpha, int | float) and 0 <= self.alpha < np.inf):
            raise InputError(f"Alpha must be a number from 0 up, not {self.alpha!r}.")
        if self.max_depth is not None and not is_whole(self.max_depth, least=0):
            raise InputError(f"The greatest depth must be a whole number from 0 up, not {self.max_depth!r}.")
        if not is_whole(self.min_leaf, least=1):
            raise InputError(f"The least leaf size must be a whole number from 1 up, not {self.min_leaf!r}.")
        if not (isinstance(self.min_gain, int | float) and 0 <= self.min_gain < np.inf):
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

    @property
    def tries_sets(self) -> bool:
        return self.splits == "subsets"

    @property
    def shares_blanks(self) -> bool:
        return self.blanks == "shared"

    @property
    def method(self) -> str | None:
        """ID3, C4.5 or CART, if these are that method's settings."""
        for_quantity = self.impurity.is_for_quantity
        return next((name for name, method in METHODS.items() if method.settings(for_quantity, self) == self), None)

    def suited_to(self, target: Target) -> "Settings":
        """If the criterion is for the other kind of target, the same method's criterion for this kind."""
        for_quantity = isinstance(target, Quantity)
        if self.impurity.is_for_quantity == for_quantity:
            return self
        method = METHODS[self.method] if self.method else DEFAULT_METHOD
        return replace(self, criterion=method.criterion(for_quantity))


class Method(NamedTuple):
    for_classes: Criterion
    for_quantity: Criterion
    splits: Splits
    blanks: Blanks

    def criterion(self, for_quantity: bool) -> Criterion:
        return self.for_quantity if for_quantity else self.for_classes

    def settings(self, for_quantity: bool = False, limits: Settings | None = None) -> Settings:
        """With the limits, and the pruning, of some other settings."""
        criterion = self.criterion(for_quantity)
        return replace(limits or Settings(), criterion=criterion, splits=self.splits, blanks=self.blanks)


def check_choice(name: str, chosen: object, choices: tuple[str, ...]) -> None:
    if chosen not in choices:
        raise InputError(f"The {name} must be one of {', '.join(choices)}, not {chosen!r}.")


def is_whole(number: object, least: int) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool) and bool(least <= number < 2**31)


DEFAULT_METHOD = Method("entropy", "variance", "binary", "together")
METHODS = {
    "ID3": Method("entropy", "sd", "multiway", "together"),
    "C4.5": Method("gain-ratio", "sd", "multiway", "shared"),
    "CART": Method("gini", "variance", "subsets", "together"),
}
