"""A lesson: everything that a learner can change, and the story told around it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import pandas as pd

from dtree_core.classroom.choices import BoostingChoices, ForestChoices
from dtree_core.common.errors import InputError
from dtree_core.model.questions import Question, Trail
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Tree
from dtree_core.tables import limits
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.sheet import Sheet

MOST_OPEN_CELLS = 30_000_000  # that one learner may have open


def check_size(rows: int, columns: int) -> None:
    limits.check_shape(rows, columns)
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MOST_OPEN_CELLS:
        raise InputError(f"The table has more than {MOST_OPEN_CELLS:,} cells, which is the limit.")


@dataclass(frozen=True)
class Unit:
    """What a column's numbers stand for: 45 with prefix ₹ and scale 1000 is ₹45,000."""

    prefix: str = ""
    suffix: str = ""
    scale: float = 1.0

    def amount(self, value: float) -> str:
        return f"{self.prefix}{value * self.scale:,.12g}{self.suffix}"


@dataclass(frozen=True)
class Challenge:
    """Met by a hand-built tree that is right on every row, with few enough leaves."""

    text: str
    most_leaves: int
    avoid: tuple[str, ...] = ()  # features that it may not ask about

    def is_met(self, tree: Tree) -> bool:
        table = tree.table
        is_right = bool((table.y == tree.predictions[tree.own_leaves])[table.counted_rows].all())
        return is_right and tree.leaf_count <= self.most_leaves and not self.forbidden_in(tree)

    def forbidden_in(self, tree: Tree) -> list[str]:
        asked = {question.feature for node in tree if (question := node.question)}
        return [name for name in self.avoid if name in asked]


@dataclass(frozen=True)
class Story:
    title: str
    shelf: Literal["lesson", "sample", "trap", "own"] = "own"
    about: str = ""
    source: str = ""
    noun: str = "case"  # what one row is
    units: Mapping[str, Unit] = field(default_factory=dict)
    first_guesses: Mapping[str, float] = field(default_factory=dict)  # where "your cut" starts, at the root
    challenge: Challenge | None = None

    @property
    def amounts(self) -> dict[str, Callable[[float], str]]:
        """For each column that has a unit, how its numbers are written."""
        return {name: unit.amount for name, unit in self.units.items()}


@dataclass(frozen=True)
class Lesson:
    story: Story
    sheet: Sheet
    settings: Settings = field(default_factory=Settings)
    node: Trail = ()
    case: Mapping[str, str] = field(default_factory=dict)  # the new case, as typed
    picks: Mapping[Trail, Question] = field(default_factory=dict)  # ties that the learner settled
    built: Mapping[Trail, Question] = field(default_factory=dict)  # the learner's own tree, in order made
    held_out: HeldOut | None = None  # rows to test the tree on, or to prune it by
    forest: ForestChoices = field(default_factory=ForestChoices)
    boosting: BoostingChoices = field(default_factory=BoostingChoices)
    member: str = ""  # the tree of an ensemble that `node` is in, if any: see `ensembles.member_name`

    @property
    def place(self) -> tuple[str, Trail]:
        """Where the learner is looking. It is each tab's own, and moving it changes no work."""
        return self.member, self.node

    def at_place_of(self, other: "Lesson") -> "Lesson":
        return replace(self, member=other.member, node=other.node)

    @property
    def grids(self) -> list[pd.DataFrame]:
        return [self.sheet.grid, self.held_out.grid] if self.held_out else [self.sheet.grid]

    @property
    def cells(self) -> int:
        return sum(grid.size for grid in self.grids)
