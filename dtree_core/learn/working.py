"""The working of one node, as data. It comes from the same search that grows the tree."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.lazy import cached_property
from dtree_core.learn.level import Level
from dtree_core.learn.search import Offers, Search, among_best, settle
from dtree_core.model import criteria
from dtree_core.model.criteria import TIE
from dtree_core.model.questions import NO, NO_BRANCH, YES, AtMost, Question, Which
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.tree import Node, Role, decode

MOST_TIES = 50  # listed for one node


@dataclass(frozen=True, eq=False)
class Split:
    """A question, tried on some rows."""

    question: Question
    rows: Table
    gain: float
    score: float
    gap: float = 0.0

    @cached_property
    def counts(self) -> Ints:
        return branch_counts(self.question, self.rows)

    @property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def separates(self) -> bool:
        return len(self.sizes) > 1 and bool(self.sizes.all())


def branch_counts(question: Question, rows: Table) -> Ints:
    """Branch × class."""
    shape = len(question.categories) if isinstance(question, Which) else 2, len(rows.classes)
    cells = question.branches(rows.columns[question.feature]) * shape[1] + rows.y
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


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
        counts = branch_counts(question, self.table)
        score = gain = float(criteria.gain(counts, self.settings.criterion))
        if self.settings.criterion == "gain-ratio":
            score = gain / (float(criteria.split_information(counts)) or 1.0)
        return Split(question, self.table, gain, score)

    @cached_property
    def candidates(self) -> list[Split]:
        """The best question of each feature that has one, in column order."""
        return self._splits(settle(self._best_offers, self._best_offers.feature))

    @cached_property
    def mean_gain(self) -> float:
        return float(np.mean([split.gain for split in self.candidates]))

    def in_the_running(self, split: Split) -> bool:
        return self.settings.criterion != "gain-ratio" or split.gain >= self.mean_gain - TIE

    @cached_property
    def winner(self) -> Split | None:
        return next(iter(self._splits(self._search.winners(self._level))), None)

    @cached_property
    def tied(self) -> list[Split]:
        """The winner, then each other question that did as well, as far as `MOST_TIES`."""
        if not self.winner:
            return []
        top = self.winner.score - TIE
        level = {best.question.feature for best in self.candidates if best.score >= top and self.in_the_running(best)}
        offers = self._best_offers
        offers = offers.take(np.array([column.name in level for column in self.table.features])[offers.feature])
        offers = offers.take(abs(offers.score - self.winner.score) <= TIE)  # equal gains can differ in ratio
        in_order = np.lexsort((offers.blanks, offers.low, offers.feature, -offers.gap.round(12)))
        found = {self._identity(self.winner): self.winner}
        for split in self._splits(offers.take(in_order[: 2 * MOST_TIES])):
            found.setdefault(self._identity(split), split)
        return list(found.values())[:MOST_TIES]

    def is_tied(self, split: Split) -> bool:
        """Whether this question does as well as the winner, however many others do."""
        if not self.winner:
            return False
        offered = next((best for best in self.candidates if best.question.feature == split.question.feature), None)
        if not offered or not self.in_the_running(offered) or abs(split.gain - offered.gain) > TIE:
            return False
        return all(abs(one.score - self.winner.score) <= TIE for one in (split, offered))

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
            offers = self._search.every_question(self._level, list(self.table.columns).index(feature))
            if (offers.blanks != NO_BRANCH).any():  # each cut is there twice, once for each side
                cut = np.unique(offers.low, return_inverse=True)[1]
                is_better = among_best(offers.gain, cut)
                offers = settle(offers.take(is_better), cut[is_better])
            self._sweeps[feature] = offers
        return self._sweeps[feature]

    def counts_at(self, column: Column, thresholds: Floats, blanks: Ints) -> Ints:
        """Cut × branch × class counts, for many rising thresholds in one pass over the rows."""
        is_blank, classes = np.isnan(column.values), len(self.counts)
        cells = thresholds.searchsorted(column.values[~is_blank]) * classes + self.table.y[~is_blank]
        between = np.bincount(cells, minlength=(len(thresholds) + 1) * classes).reshape(-1, classes)
        yes = between.cumsum(axis=0)[:-1] + np.outer(blanks == YES, self.counts - between.sum(axis=0))
        return np.stack([yes, self.counts - yes], axis=1)

    def questions(self, offers: Offers) -> list[Question]:
        columns = (self.table.features[at] for at in offers.feature)
        return [
            decode(column, role, value, blanks, np.unique(column.values) if role == Role.WHICH else ())
            for column, role, value, blanks in zip(columns, offers.role, offers.value, offers.blanks, strict=True)
        ]

    def _identity(self, split: Split) -> object:
        """Equal for two ways to put one question, such as `x = a` and `x = b` when there is no c."""
        question = split.question
        if isinstance(question, AtMost):
            return question.feature, question.threshold
        values = self.table.columns[question.feature].values
        return question.feature if len(np.unique(values)) == 2 else question

    def _splits(self, offers: Offers) -> list[Split]:
        figures = zip(denoised(offers.gain), denoised(offers.score), offers.gap.tolist(), strict=True)
        return [
            Split(question, self.table, *own) for question, own in zip(self.questions(offers), figures, strict=True)
        ]

    @cached_property
    def _search(self) -> Search:
        return Search(self.table, self.settings, self.whole.half_ranges)

    @cached_property
    def _level(self) -> Level:
        rows = np.arange(len(self.table))
        return self._search.level(rows, np.zeros_like(rows), self.counts[None])

    @cached_property
    def _best_offers(self) -> Offers:
        return self._search.best_of_each_feature(self._level)


def denoised(scores: Floats) -> list[float]:
    """Digits past the 14th are floating point's: a perfect split gains 1, not 0.9999999999999998."""
    return [*scores.round(14).tolist()]
