"""The working of one node, as data. It comes from the same search that grows the tree."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from dtree_core import criteria
from dtree_core.level import Level
from dtree_core.model import NO, NO_BRANCH, TIE, YES, AtMost, Column, Floats, Ints, Question, Settings, Table, Which
from dtree_core.search import Offers, Search, among_best, settle
from dtree_core.tree import Node, Role, decode

MOST_TIES = 50  # listed for one node
EVERY_GAIN = 100.0  # a slack that no gain exceeds


@dataclass(frozen=True, eq=False)
class Split:
    """A question, tried on a node's rows."""

    question: Question
    counts: Ints  # branch × class
    gain: float
    score: float
    gap: float = 0.0

    @property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def separates(self) -> bool:
        return len(self.sizes) > 1 and bool(self.sizes.all())


class Working:
    """Everything that can be asked of some rows. Each part is worked out when it is first wanted."""

    def __init__(self, table: Table, rows: Ints, settings: Settings) -> None:
        self.whole, self.rows, self.settings = table, rows, settings
        self.table = table if len(rows) == len(table) else table.take(rows)
        self.counts: Ints = np.bincount(self.table.y, minlength=len(table.classes))
        self.impurity = float(criteria.impurity(self.counts, settings.criterion))
        self._sweeps: dict[str, Offers] = {}

    @classmethod
    def of(cls, node: Node) -> "Working":
        return cls(node.tree.table, node.rows, node.tree.settings)

    def under(self, settings: Settings) -> "Working":
        """The same rows under other settings."""
        return self if settings == self.settings else Working(self.whole, self.rows, settings)

    def ask(self, question: Question) -> Split:
        """Try any question. Blanks with no side yet go where they gain more."""
        column = self.table.columns[question.feature]
        if isinstance(question, Which):
            question = Which(column.name, tuple((column.categories or ())[c] for c in np.unique(column.values)))
        elif isinstance(question, AtMost) and not np.isnan(column.values).any():
            question = replace(question, blanks=NO_BRANCH)
        elif isinstance(question, AtMost) and question.blanks == NO_BRANCH:
            yes, no = (self.ask(replace(question, blanks=side)) for side in (YES, NO))
            allowed = [side for side in (yes, no) if side.sizes.min() >= self.settings.min_leaf] or [yes, no]
            return allowed[0] if allowed[0].gain >= allowed[-1].gain - TIE else allowed[-1]
        shape = len(question.categories) if isinstance(question, Which) else 2, len(self.counts)
        cells = question.branches(column) * shape[1] + self.table.y
        counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        score = gain = float(criteria.gain(counts, self.settings.criterion))
        if self.settings.criterion == "gain-ratio":
            score = gain / (float(criteria.split_information(counts)) or 1.0)
        return Split(question, counts, gain, score)

    @cached_property
    def candidates(self) -> list[Split]:
        """The best question of each feature that has one, in column order."""
        return [self._split(settle(offers), 0) for offers in self._best_offers]

    @cached_property
    def mean_gain(self) -> float:
        return float(np.mean([split.gain for split in self.candidates]))

    def in_the_running(self, split: Split) -> bool:
        return self.settings.criterion != "gain-ratio" or split.gain >= self.mean_gain - TIE

    @cached_property
    def winner(self) -> Split | None:
        winners = self._search.winners(self._level)
        return self._split(winners, 0) if len(winners.node) else None

    @cached_property
    def tied(self) -> list[Split]:
        """The winner, then each other question that did as well, as far as `MOST_TIES`."""
        if not self.winner:
            return []
        found = {self._identity(self.winner): self.winner}
        for best, offers in zip(self.candidates, self._best_offers, strict=True):
            if self.in_the_running(best) and best.score >= self.winner.score - TIE:
                for at in np.lexsort((offers.blanks, offers.low, -offers.gap.round(12)))[:MOST_TIES]:
                    if len(found) < MOST_TIES:
                        split = self._split(offers, at)
                        found.setdefault(self._identity(split), split)
        return list(found.values())

    @property
    def settled_by(self) -> Literal["gap", "column", "value"]:
        """Which rule picked the winner from the tied questions."""
        winner, *others = self.tied
        rivals = [split for split in others if abs(split.gap - winner.gap) <= TIE]
        if any(split.question.feature == winner.question.feature for split in rivals):
            return "value"
        return "column" if rivals else "gap"

    def sweep(self, feature: str) -> Offers:
        """Every allowed question about one feature, by rising value. Blanks are on their better side."""
        if feature not in self._sweeps:
            offers = self._search.offers(self._level, list(self.table.columns).index(feature), EVERY_GAIN)
            by_value = offers._replace(node=np.unique(offers.low, return_inverse=True)[1])
            self._sweeps[feature] = settle(by_value.take(among_best(by_value.gain, by_value.node)))
        return self._sweeps[feature]

    def counts_at(self, column: Column, thresholds: Floats, blanks: Ints) -> Ints:
        """Cut × branch × class counts, for many rising thresholds in one pass over the rows."""
        is_blank, classes = np.isnan(column.values), len(self.counts)
        cells = thresholds.searchsorted(column.values[~is_blank]) * classes + self.table.y[~is_blank]
        between = np.bincount(cells, minlength=(len(thresholds) + 1) * classes).reshape(-1, classes)
        yes = between.cumsum(axis=0)[:-1] + np.outer(blanks == YES, self.counts - between.sum(axis=0))
        return np.stack([yes, self.counts - yes], axis=1)

    def question(self, offers: Offers, at: int) -> Question:
        column = self.table.features[offers.feature[at]]
        present = np.unique(column.values) if offers.role[at] == Role.WHICH else ()
        return decode(column, offers.role[at], offers.take(np.array([at])).value[0], offers.blanks[at], present)

    def _identity(self, split: Split) -> object:
        """Equal for two ways to put one question, such as `x = a` and `x = b` when there is no c."""
        question = split.question
        if isinstance(question, AtMost):
            return question.feature, question.threshold
        values = self.table.columns[question.feature].values
        return question.feature if len(np.unique(values)) == 2 else question

    def _split(self, offers: Offers, at: int) -> Split:
        return replace(self.ask(self.question(offers, at)), gap=float(offers.gap[at]))

    @cached_property
    def _search(self) -> Search:
        return Search(self.table, self.settings, self.whole.half_ranges)

    @cached_property
    def _level(self) -> Level:
        rows = np.arange(len(self.table))
        return self._search.level(rows, np.zeros_like(rows), self.counts[None])

    @cached_property
    def _best_offers(self) -> list[Offers]:
        by_feature = (self._search.offers(self._level, at) for at in range(len(self.table.features)))
        return [offers for offers in by_feature if len(offers.node)]
