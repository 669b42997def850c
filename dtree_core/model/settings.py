"""How a tree is to be grown."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from dtree_core.common.errors import InputError

Criterion = Literal["entropy", "gini", "gain-ratio"]
Splits = Literal["binary", "multiway"]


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


def _whole(number: object, least: int) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool) and bool(least <= number < 2**31)


METHODS: dict[str, tuple[Criterion, Splits]] = {
    "ID3": ("entropy", "multiway"),
    "C4.5": ("gain-ratio", "multiway"),
    "CART": ("gini", "binary"),
}
