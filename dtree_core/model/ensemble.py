"""Many trees that answer together. Each adds an amount to one of some totals, and the totals give the answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.model.plan import Plan
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Settings
from dtree_core.model.signs import Signs, add_up
from dtree_core.model.table import Column, Table
from dtree_core.model.tree import Tree

CLOSE = 1e-9  # classes whose totals are this close are tied


class Member(NamedTuple):
    """A tree, and what it adds for a row that ends at each of its nodes."""

    tree: Tree  # its table has its own weights, or its own residuals
    totals: Ints  # which total it adds to: there is one for each class, or just one for a quantity
    amounts: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Ensemble:
    table: Table
    settings: Settings
    plan: Plan
    start: Floats  # the totals, before any tree
    members: list[Member]
    jobs: int = field(default=1, kw_only=True)  # threads to predict with

    @property
    def trees(self) -> list[Tree]:
        return [member.tree for member in self.members]

    @property
    def trees_per_round(self) -> int:
        return 1

    @property
    def rounds(self) -> int:
        return len(self.members) // self.trees_per_round

    @cached_property
    def features_asked(self) -> list[int]:
        return [*np.flatnonzero(self._end_to_end[0].is_asked).tolist()] if self.members else []

    @cached_property
    def feature_gains(self) -> Floats:
        """Each feature's gains over all the trees."""
        return sum((tree.feature_gains for tree in self.trees), np.zeros(len(self.table.features)))

    def totals(self, columns: Mapping[str, Column], rows: int) -> Floats:
        """Row × total, after all the trees. The columns are as `leaves_of` takes them."""
        totals = np.tile(self.start, (rows, 1))
        if self.members:
            asked = {at: columns[self.table.features[at].name].values for at in self.features_asked}
            add_up(*self._end_to_end, asked, totals, self.jobs)
        return totals

    def stages(self, columns: Mapping[str, Column], rows: int) -> Iterator[Floats]:
        """The same, after 0, 1, 2 … rounds."""
        totals, each = np.tile(self.start, (rows, 1)), np.arange(rows)
        yield totals.copy()
        for done, member in enumerate(self.members, 1):
            with compiled.job(rows * len(self.members)):  # each walk is short, but there are many
                ends = leaves_of(member.tree, columns, rows)
            totals[each, member.totals[ends]] += member.amounts[ends]
            if done % self.trees_per_round == 0:
                yield totals.copy()

    def predictions(self, totals: Floats, rounds: int | None = None) -> Floats:
        """Each row's amount, or the position of its class: the first, on a tie. `rounds` is for a stage."""
        if not self.table.classes:
            return totals[:, 0]
        return np.asarray((totals >= totals.max(axis=1, keepdims=True) - CLOSE).argmax(axis=1), dtype=float)

    def shares(self, totals: Floats) -> Floats:
        """Row × class: each class's share of the vote."""
        cast = totals.sum(axis=1, keepdims=True)
        return np.asarray(np.divide(totals, cast, out=np.full_like(totals, 1 / totals.shape[1]), where=cast > 0))

    @cached_property
    def _end_to_end(self) -> tuple[Signs, Ints, Floats]:
        trees, totals, amounts = zip(*self.members, strict=True)
        signs = Signs.of(trees, self.jobs)
        return signs, np.concatenate(totals, dtype=np.uint8, casting="unsafe"), np.concatenate(amounts)

    def __repr__(self) -> str:
        return f"<{self.plan.title} for {self.table.target.name!r}: {len(self.members)} trees>"
