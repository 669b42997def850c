"""Whether more rounds of gradient boosting go on helping, on rows that it did not learn from."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from dtree_core.analysis.gradient import errors, own_errors
from dtree_core.analysis.overfitting import LEAST_ROWS
from dtree_core.common.arrays import Floats, Numbers
from dtree_core.learn.gradient import GradientBoost, gradient_boost
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes, Quantity
from dtree_core.model.weights import are_counts, copies_of

Source = Literal["own", "set aside", "made up"]
ONE_IN = 3  # rows, that is set aside
MADE_UP_ROWS, MADE_UP_HELD_OUT, MADE_UP_ROUNDS = 40, 300, 100
CLEARLY = 1.02  # times its lowest: an error that ends above this has turned up


@dataclass(frozen=True, eq=False)
class Trial:
    source: Source
    learned_from: float  # the weight of those rows
    tested_on: float
    training: Floats  # the mean loss after 0, 1, 2 … rounds
    held_out: Floats

    @property
    def best(self) -> int:
        return int(self.held_out.argmin())

    @property
    def rounds(self) -> int:
        return len(self.held_out) - 1

    @property
    def turns_up(self) -> bool:
        return bool(self.held_out[-1] > CLEARLY * self.held_out[self.best] + 1e-9 * self.held_out[0])


def trial(model: GradientBoost, held_out: Table | None) -> Trial:
    """On the learner's held-out rows; or else on rows set aside; or, if there are too few, on made-up ones."""
    table = model.table
    if held_out and (known := _of_known_classes(held_out, table)):
        return _tried("own", model, known)
    if copies_of(table.weights).sum() >= LEAST_ROWS:
        spared = _spared(table)
        rest = gradient_boost(table.weighted(table.weights - spared), model.settings, model.plan)
        return _tried("set aside", rest, table.weighted(spared))
    training, test = made_up(bool(table.classes))
    settings = Settings(max_depth=model.settings.max_depth)
    return _tried("made up", gradient_boost(training, settings, replace(model.plan, trees=MADE_UP_ROUNDS)), test)


def _tried(source: Source, model: GradientBoost, test: Table) -> Trial:
    learned_from, tested_on = float(model.table.weights.sum()), float(test.weights.sum())
    training, held_out = own_errors(model) / learned_from, errors(model, test) / tested_on
    return Trial(source, learned_from, tested_on, training, held_out)


def _of_known_classes(rows: Table, table: Table) -> Table | None:
    """A class that the table lacks has no probability, so its rows have no loss to count."""
    if not table.classes:
        return rows
    known = np.flatnonzero((rows.y < len(table.classes)) & (rows.weights > 0))
    return rows.take(known) if len(known) else None


def _spared(table: Table) -> Numbers:
    """The weight that each row gives up: every third copy, in order of the target, so that both parts are alike."""
    copies = copies_of(table.weights)
    order = np.lexsort((np.random.default_rng(0).random(len(table)), table.y))
    spared = np.empty_like(copies)
    spared[order] = np.diff(copies[order].cumsum() // ONE_IN, prepend=0)
    return spared if are_counts(table.weights) else spared * table.weights


@cache
def made_up(has_classes: bool) -> tuple[Table, Table]:
    """Rows to learn from and rows to test on: a wave with noise added, or whether that is above its middle."""
    random, rows = np.random.default_rng(1), MADE_UP_ROWS + MADE_UP_HELD_OUT
    x = random.uniform(0, 10, rows).round(2)
    y = (10 + 8 * np.sin(x * np.pi / 5) + random.normal(0, 4, rows)).round(1)
    target = Classes("y", (y < 10).astype(int), ("High", "Low")) if has_classes else Quantity("y", y)
    table = Table.of([Column("x", x)], target)
    return table.take(np.arange(MADE_UP_ROWS)), table.take(np.arange(MADE_UP_ROWS, rows))
