"""What a made-up table is about, and how its target follows from its features."""

import tomllib
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.paths import DATA
from dtree_core.model.settings import SCORINGS, Criterion, Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity, Target
from dtree_core.tables.assemble import text_column


@dataclass(frozen=True)
class Theme(ABC):
    """Each feature's values run from the one that most suggests a low target, or the first class, to the opposite."""

    name: str
    target: str
    features: dict[str, list[str] | list[int]]

    @abstractmethod
    def draw(self, leaning: Floats, random: np.random.Generator, is_varied: bool) -> Ints:
        """Table × row: targets that rise with the rows' leaning."""

    @abstractmethod
    def target_of(self, y: Ints) -> Target: ...

    @abstractmethod
    def limited(self, settings: Settings, depth: int) -> Settings:
        """The same method, with whatever limit a tree needs if it is to end at this depth."""

    def deal(self, tables: int, rows: int, features: int, random: np.random.Generator, is_varied: bool) -> Table:
        """Many tables, end to end. Each has its new case first, and then its rows.

        Classes are about equally common unless `is_varied`, which a large set needs for its impurities to differ.
        """
        chosen = list(self.features.items())[:features]
        widths = np.array([len(values) for _, values in chosen])
        ranks = random.integers(widths, size=(tables, rows + 1, features))
        # The target follows a weighted sum of the features, so no table says that high income gets a loan refused.
        leaning = (ranks[:, 1:] / (widths - 1) * random.uniform(0.2, 1, size=(tables, 1, features))).sum(axis=2)
        y = np.pad(self.draw(leaning, random, is_varied), ((0, 0), (1, 0)))
        columns = [
            text_column(name, ranks[..., at].ravel(), [str(value) for value in values])
            if isinstance(values[0], str)
            else Column(name, np.array(values, dtype=float)[ranks[..., at].ravel()])
            for at, (name, values) in enumerate(chosen)
        ]
        return Table.of(columns, self.target_of(y.ravel()))

    @property
    def notes(self) -> list[str]:
        return []

    @property
    def is_quantity(self) -> bool:
        return isinstance(self, QuantityTheme)

    def suit(self, settings: Settings) -> Settings:
        """The same method, for this theme's target and with no limits or pruning."""
        suited = settings.suited_to(self.target_of(np.zeros(0, dtype=int)))
        return Settings(suited.criterion, suited.splits, blanks=suited.blanks)


@dataclass(frozen=True)
class ClassTheme(Theme):
    classes: list[str]

    def draw(self, leaning: Floats, random: np.random.Generator, is_varied: bool) -> Ints:
        tables, rows = leaning.shape
        shares = random.beta(1.5, 1.5, tables) * (1 - 1 / rows) if is_varied else random.uniform(0.3, 0.6, tables)
        border = np.sort(leaning)[np.arange(tables), (shares * rows).astype(int)]
        return np.asarray(leaning > border[:, None], dtype=int)

    def target_of(self, y: Ints) -> Target:
        return Classes(self.target, y, tuple(self.classes))

    def limited(self, settings: Settings, depth: int) -> Settings:
        return self.suit(settings)  # the table is made so that its leaves are pure by then


@dataclass(frozen=True)
class QuantityTheme(Theme):
    least: int
    most: int

    def draw(self, leaning: Floats, random: np.random.Generator, is_varied: bool) -> Ints:
        """Whole numbers with a whole mean, so that the first distances and their squares are whole too."""
        tables, rows = leaning.shape
        highest = np.maximum(leaning.max(axis=1, keepdims=True), 1e-9)
        reach = (self.most - self.least - 1) * random.uniform(0.6, 1, (tables, 1))
        whole, fraction = np.divmod(self.least + leaning / highest * reach, 1)
        short_by = -whole.sum(axis=1, keepdims=True) % rows
        is_rounded_up = (-fraction).argsort(kind="stable").argsort() < short_by
        return np.asarray(whole + is_rounded_up, dtype=int)

    def target_of(self, y: Ints) -> Target:
        return Quantity(self.target, y.astype(float))

    def limited(self, settings: Settings, depth: int) -> Settings:
        return replace(self.suit(settings), max_depth=depth)


@cache
def themes() -> dict[str, Theme]:
    found: dict[str, Theme] = {}
    for path in sorted((DATA / "themes").glob("*.toml")):
        parts = tomllib.loads(path.read_text(encoding="utf-8"))
        found[path.stem] = (ClassTheme if "classes" in parts else QuantityTheme)(path.stem, **parts)
    return found


def themes_for(criterion: Criterion) -> list[str]:
    for_quantity = SCORINGS[criterion].impurity.is_for_quantity
    return [name for name, theme in themes().items() if theme.is_quantity == for_quantity]


def theme_for(name: str | None, criterion: Criterion | None = None) -> Theme:
    """The theme of this name, provided that the criterion suits it. With no name, the usual one for the criterion."""
    suitable = themes_for(criterion) if criterion else list(themes())
    if name is None:
        name = "loans" if "loans" in suitable else suitable[0]
    if name not in themes():
        raise InputError(f"There is no theme “{name}”. The themes are {', '.join(themes())}.")
    if name not in suitable:
        raise InputError(
            f"The criterion {criterion} cannot score the target of the theme “{name}”. "
            f"Its themes are {', '.join(suitable)}."
        )
    return themes()[name]
