"""What is asked for, when many trees are: which kind, how many, and by what luck."""

from dataclasses import dataclass
from typing import Literal, get_args

from dtree_core.common.errors import InputError
from dtree_core.model.settings import check_choice, is_whole
from dtree_core.model.table import Table
from dtree_core.model.weights import are_counts

Kind = Literal["bagging", "forest", "adaboost", "gradient"]
TITLES: dict[Kind, str] = {
    "bagging": "Bagging",
    "forest": "Random forest",
    "adaboost": "AdaBoost",
    "gradient": "Gradient boosting",
}
USUAL_TREES: dict[Kind, int] = {"bagging": 100, "forest": 100, "adaboost": 50, "gradient": 100}

MOST_TREES = 10_000
MOST_WORK = 500_000_000  # trees × cells
NARROWEST = 10  # a table of fewer features counts as this wide, since a tree's size goes by its rows


@dataclass(frozen=True)
class Plan:
    kind: Kind
    trees: int  # for gradient boosting, rounds: with three or more classes, each has a tree for each class
    rate: float = 0.1  # for gradient boosting
    seed: int = 0  # for bagging and a forest
    features: int | None = None  # that each node of a forest draws, if not the usual number

    def __post_init__(self) -> None:
        check_choice("ensemble", self.kind, get_args(Kind))
        if not (is_whole(self.trees, least=1) and self.trees <= MOST_TREES):
            raise InputError(f"The number of trees must be from 1 to {MOST_TREES:,}, not {self.trees!r}.")
        if isinstance(self.rate, bool) or not (isinstance(self.rate, int | float) and 0 < self.rate <= 2):
            raise InputError(f"The rate must be a number above 0 and at most 2, not {self.rate!r}.")
        if not is_whole(self.seed, least=0):
            raise InputError(f"The seed must be a whole number from 0 to {2**31 - 1:,}, not {self.seed!r}.")
        if self.features is not None and not is_whole(self.features, least=1):
            raise InputError(f"The features for each node must be a whole number from 1 up, not {self.features!r}.")

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    def work(self, table: Table) -> int:
        """Trees × cells. A sample is drawn from the rows written out, so there a count stands for so many rows."""
        is_drawn = self.kind in ("bagging", "forest") and are_counts(table.weights)
        rows = max(len(table), int(table.weights.sum())) if is_drawn else len(table)
        each_round = len(table.classes) if self.kind == "gradient" and len(table.classes) > 2 else 1
        return int(self.trees) * each_round * rows * max(len(table.features), NARROWEST)

    def job_size(self, table: Table) -> int:
        """For `compiled.job`. Loading Numba takes about a second, so that much work is still done without it."""
        return self.work(table) // 10

    def check_size(self, table: Table, most: int = MOST_WORK) -> None:
        if (work := self.work(table)) > most:
            room = most // (work // self.trees)
            advice = f"Ask for at most {room:,}." if room else "This table is too large even for one."
            raise InputError(f"{self.trees:,} trees on this table pass the limit of {most:,} trees × cells. {advice}")
