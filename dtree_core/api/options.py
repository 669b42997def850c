"""From what a user asks for, in Python or on the command line, to settings and a tree, or many."""

import itertools
from dataclasses import dataclass

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.errors import InputError
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.grower import grow_tree
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.plan import Plan
from dtree_core.model.settings import DEFAULT_METHOD, METHODS, Blanks, Criterion, Settings, Splits
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

MOST_DECIMALS = 12

_trees_grown = itertools.count()


@dataclass(frozen=True)
class Options:
    """What is None was not named: it follows the method, and the method's criterion follows the target."""

    method: str | None = None
    criterion: Criterion | None = None
    splits: Splits | None = None
    blanks: Blanks | None = None
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        if self.method is not None and str(self.method).upper() not in METHODS:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {self.method!r}.")
        self.settings()  # a bad value is refused before a large file is read

    @property
    def quantity(self) -> bool | None:
        """Whether the target is a quantity. Unless a criterion is named, that is guessed as the table is read."""
        return None if self.criterion is None else self.settings().impurity.is_for_quantity

    def settings(self, for_quantity: bool = False) -> Settings:
        method = DEFAULT_METHOD if self.method is None else METHODS[self.method.upper()]
        return Settings(
            criterion=method.criterion(for_quantity) if self.criterion is None else self.criterion,
            splits=method.splits if self.splits is None else self.splits,
            blanks=method.blanks if self.blanks is None else self.blanks,
            max_depth=self.max_depth,
            min_leaf=self.min_leaf,
            min_gain=plain(self.min_gain),
        )

    def grow(self, table: Table) -> Tree:
        # A program that grows a second tree is likely to grow many, which repays compiling for smaller tables too.
        with compiled.job(table.features.cells.size * (10 if next(_trees_grown) else 1)):
            return grow_tree(table, self.settings(for_quantity=not table.classes))

    def grow_many(self, table: Table, plan: Plan, jobs: int | None = None, progress: Progress = untold) -> Ensemble:
        from dtree_core.learn.many import grow_many

        return grow_many(table, self.settings(for_quantity=not table.classes), plan, jobs, progress=progress)


def plain(number: float) -> float:
    """One of NumPy's numbers as Python's own. Anything else is left for `Settings` to judge."""
    return float(number) if isinstance(number, np.floating | np.integer) else number


def check_decimals(decimals: int | None, format: str = "text") -> None:
    if decimals is None:
        return
    if not (isinstance(decimals, int) and 0 <= decimals <= MOST_DECIMALS):
        raise InputError(f"The decimals must be a whole number from 0 to {MOST_DECIMALS}, not {decimals!r}.")
    if format in ("json", "python", "sql"):
        raise InputError(f"The {format} format is for programs and keeps every digit, so it takes no decimals.")
