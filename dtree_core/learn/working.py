"""The working of one node, as data. It comes from the same search that grows the tree."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.learn.lineup import MOST_TRIED
from dtree_core.learn.offers import Notebook, Offer, value_of
from dtree_core.learn.search import Search, mean_gain
from dtree_core.learn.split import Split
from dtree_core.model.impurity import ENTROPY
from dtree_core.model.questions import NO, NO_BRANCH, YES, AtMost, Equals, OneOf, Question, Which
from dtree_core.model.records import Record, Records, Role, decode, is_split
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Node

MOST_TIES = 50  # listed for one node


@dataclass(frozen=True, eq=False)
class Sweep:
    """Some of the questions about one feature, by rising value."""

    offers: Records

    @property
    def gain(self) -> Floats:
        return np.asarray(np.maximum(self.offers["gain"], 0.0))

    @property
    def cuts(self) -> "Sweep":
        """Those that have a threshold."""
        return self.take(self.offers["role"] == Role.AT_MOST)

    def take(self, which: Bools | Ints) -> "Sweep":
        return Sweep(self.offers[which])

    def place_of(self, threshold: float) -> int:
        return int(self.offers["high"].searchsorted(threshold, side="right"))


class Working:
    """Everything that can be asked of some rows. Each part is worked out when it is first wanted."""

    def __init__(self, table: Table, rows: Ints, settings: Settings, weights: Numbers | None = None) -> None:
        """`weights` are what the rows weigh here, if that is not what they weigh in the table."""
        self.whole, self.rows, self.settings = table, rows, settings
        self.table = table if np.array_equal(rows, np.arange(len(table))) else table.take(rows)
        if weights is not None and not np.array_equal(weights, self.table.weights):
            self.table = self.table.weighted(weights)
        self.counts = table.sums(rows, self.table.weights)
        self.impurity = settings.impurity.of(self.counts)
        self.tie = settings.impurity.tie(self.impurity)
        self._sweeps: dict[str, Sweep] = {}

    @classmethod
    def of(cls, node: Node) -> "Working":
        return cls(node.tree.table, node.rows, node.tree.settings, node.weights)

    def under(self, settings: Settings) -> "Working":
        """The same rows under other settings."""
        return self if settings == self.settings else Working(self.whole, self.rows, settings, self.table.weights)

    def ask(self, question: Question) -> Split:
        """Try any question, on the values that these rows have. Blanks with no side yet go where they gain more."""
        column, shares_blanks = self.table.columns[question.feature], self.settings.shares_blanks
        if isinstance(question, Which):
            question = Which(column.name, self.values_of(column.name))
        elif isinstance(question, OneOf):
            members = set(question.categories)
            present = tuple(value for value in self.values_of(column.name) if value in members)
            question = Equals(column.name, present[0]) if len(present) == 1 else OneOf(column.name, present)
        elif isinstance(question, AtMost) and (shares_blanks or not column.blank.any()):
            question = replace(question, blanks=NO_BRANCH)
        elif isinstance(question, AtMost) and question.blanks == NO_BRANCH:
            both = [self.ask(replace(question, blanks=side)) for side in (YES, NO)]
            allowed = [side for side in both if side.sizes.min() >= self.settings.least_leaf] or both
            return allowed[0] if allowed[0].gain >= allowed[-1].gain - self.tie else allowed[-1]
        split = Split(question, self.table, 0.0, 0.0, shares_blanks=shares_blanks)
        if not split.known_share:
            return split
        score = gain = self.settings.impurity.tidy(split.known_share * self.settings.impurity.gain(split.counts))
        if self.settings.by_ratio:
            score = gain / (ENTROPY.of(split.sizes_with_blanks) or 1.0)
        return replace(split, gain=gain, score=score)

    def values_of(self, feature: str) -> tuple[str | None, ...]:
        """Those of a text feature that these rows have, in order. A shared blank is not a value."""
        column = self.table.columns[feature]
        present = ((column.categories or ())[code] for code in np.unique(column.values))
        return tuple(value for value in present if value is not None or not self.settings.shares_blanks)

    @cached_property
    def candidates(self) -> list[Split]:
        """The best question of each feature that has one, in column order."""
        search, _ = self._searched
        return self._splits(search.candidates[search.candidates["feature"] >= 0])

    @property
    def allowed(self) -> list[str]:
        """The features that the node may ask about. In a forest, those that it drew, in the order that they came."""
        search, node = self._searched
        if not search.drawn:
            return list(self.table.columns)
        separates = search.candidates["feature"][search.features] >= 0
        drawn = max(search.drawn, int(separates.argmax()) + 1) if separates.any() else len(separates)
        return [] if node["role"] == Role.PURE else [self.table.features[at].name for at in search.features[:drawn]]

    @cached_property
    def winner(self) -> Split | None:
        _, node = self._searched
        if not is_split(node):
            return None
        return self._offered(self.table.features[node["feature"]].name)

    @cached_property
    def mean_gain(self) -> float:
        return float(mean_gain(self._searched[0]))

    @property
    def left_out_of_mean(self) -> list[str]:
        """The features on offer that have too many values to count towards C4.5's mean."""
        features = [split.question.feature for split in self.candidates]
        many = [name for name in features if self._searched[0].is_many_valued[self.whole.positions[name]]]
        return many if len(many) < len(features) else []

    def in_the_running(self, split: Split) -> bool:
        return not self.settings.by_ratio or split.gain >= self.mean_gain - self.tie

    def is_tied(self, split: Split) -> bool:
        """Whether this question does as well as the winner, however many others do."""
        offered = self._offered(split.question.feature)
        if not (self.winner and offered and self.in_the_running(offered)) or abs(split.gain - offered.gain) > self.tie:
            return False
        return all(abs(one.score - self.winner.score) <= self.tie for one in (split, offered))

    @cached_property
    def tied(self) -> list[Split]:
        """The winner, then each other question that did as well, by falling gap, as far as `MOST_TIES`."""
        if not self.winner:
            return []
        others = []
        for offered in filter(self.is_tied, self.candidates):
            offers = self.sweep(offered.question.feature).offers
            offers = offers[abs(offers["gain"] - offered.gain) <= self.tie]
            offers = offers[abs(offers["score"] - self.winner.score) <= self.tie]
            others += self._splits(offers[np.argsort(-offers["gap"].round(12), kind="stable")[:MOST_TIES]])
        others.sort(key=lambda split: -round(split.gap, 12))
        return [self.winner, *(split for split in others if split.question != self.winner.question)][:MOST_TIES]

    def sweep(self, feature: str) -> Sweep:
        """Every allowed question about one feature. Blanks are on their better side."""
        if feature not in self._sweeps:
            only, room = np.array([self.whole.positions[feature]]), 2 * len(self.rows) + 2**MOST_TRIED
            search = self._searched[0]._replace(features=only, drawn=0, notebook=Notebook.of(room))
            search.choose(search.root())
            offers = search.notebook.written
            # With blanks, a cut was tried twice. This puts its better side first, YES on a tie.
            merit = offers["gain"] + self.tie * (offers["blanks"] == YES)
            offers = offers[np.lexsort((-merit, offers["low"]))]
            self._sweeps[feature] = Sweep(offers[np.unique(offers["low"], return_index=True)[1]])
        return self._sweeps[feature]

    def questions(self, sweep: Sweep) -> list[Question]:
        return [split.question for split in self._splits(sweep.offers)]

    def _offered(self, feature: str) -> Split | None:
        return next((split for split in self.candidates if split.question.feature == feature), None)

    def _splits(self, offers: Records) -> list[Split]:
        splits, tidy, shares_blanks = [], self.settings.impurity.tidy, self.settings.shares_blanks
        for offer in map(Offer._make, offers.tolist()):
            column = self.table.features[offer.feature]
            if offer.role == Role.WHICH:
                question: Question = Which(column.name, self.values_of(column.name))
            else:
                codes = self._searched[0].lineup.members(offer.feature, offer.high) if offer.role == Role.ONE_OF else ()
                question = decode(column, offer.role, value_of(offer), offer.blanks, codes)
            splits.append(Split(question, self.table, tidy(offer.gain), tidy(offer.score), offer.gap, shares_blanks))
        return splits

    @cached_property
    def _searched(self) -> tuple[Search, Record]:
        """The search of these rows, and the node that it made of them."""
        search = Search.of(
            self.table, replace(self.settings, max_depth=None, min_gain=0), np.arange(len(self.table)), whole=self.whole
        )
        search = search._replace(wants_candidates=True, seed=search.seed + int(self.rows[0]))  # here, that is row 0
        search.candidates["feature"] = -1  # a pure node is not searched
        search.choose(level := search.root())
        return search, level[0]
