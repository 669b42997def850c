"""The best question for each node of a level, with ties settled by rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.learn.level import Lanes, Level
from dtree_core.learn.scan import Bar, Categories, Cuts, NumberScan, scan_text
from dtree_core.model import criteria
from dtree_core.model.criteria import TIE
from dtree_core.model.questions import NO_BRANCH
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Role

MORE_THAN_ANY_GAIN = 100.0


class Offers(NamedTuple):
    """Questions on offer to the nodes of a level: one entry in each array for each question."""

    node: Ints
    feature: Ints
    role: Ints
    low: Floats  # the values on either side of a cut; or, both, the code of a category
    high: Floats
    blanks: Ints
    gap: Floats
    gain: Floats
    score: Floats

    @property
    def value(self) -> Floats:
        return midpoint(self.low, self.high)

    def take(self, which: Bools | Ints) -> Offers:
        return Offers._make(array[which] for array in self)


NO_OFFERS = Offers._make(np.empty(0, kind) for kind in (int, int, int, float, float, int, float, float, float))


class Search:
    def __init__(self, table: Table, settings: Settings, half_ranges: Floats | None = None) -> None:
        """Gaps are measured against the whole table: to search part of one, pass its `half_ranges`."""
        self.table, self.settings = table, settings
        self.half_ranges = table.half_ranges if half_ranges is None else half_ranges
        self.lanes = Lanes(table)
        self.scorer = criteria.Scorer(settings.criterion, len(table))
        self.y = table.y.astype(np.uint8)
        self.text_features = [at for at, column in enumerate(table.features) if not column.is_number]
        self.is_plain = len(self.lanes.feature) == len(table.features) and not self.text_features  # numbers, no blanks

    def level(self, rows: Ints, node: Ints, counts: Ints) -> Level:
        return Level(rows, node, self.y.take(rows), counts, self.scorer, self.settings.min_leaf)

    def winners(self, level: Level) -> Offers:
        """The question to ask at each node that has one, in the order of the nodes."""
        if self.settings.criterion == "gain-ratio":
            offers = self.candidates(level)
            offers = offers.take(offers.gain >= mean_gains(offers)[offers.node] - TIE)
            offers = offers.take(among_best(offers.score, offers.node))
        else:
            best = np.zeros(len(level))
            offers = self._offers(level, [range(len(self.lanes.feature))], self.text_features, Bar(TIE, best))
            if self.text_features:  # a later scan may have raised the bar
                offers = offers.take((offers.gain >= best.take(offers.node) - TIE).nonzero()[0])
        return settle(offers, offers.node)

    def candidates(self, level: Level) -> Offers:
        """Each feature's best question at each node."""
        offers = self.best_of_each_feature(level)
        return settle(offers, offers.node * len(self.table.features) + offers.feature)

    def best_of_each_feature(self, level: Level) -> Offers:
        """Ties included."""
        offers = self._offers(level, [range(len(self.lanes.feature))], self.text_features, Bar(TIE, None))
        return offers.take(among_best(offers.gain, offers.node * len(self.table.features) + offers.feature))

    def every_question(self, level: Level, feature: int) -> Offers:
        lanes = [range(lane, lane + 1) for lane in np.flatnonzero(self.lanes.feature == feature)]
        return self._offers(level, lanes, [] if lanes else [feature], Bar(MORE_THAN_ANY_GAIN, None))

    def _offers(self, level: Level, lanes: list[range], text_features: list[int], bar: Bar) -> Offers:
        scan, multiway = NumberScan(self.lanes, level), self.settings.splits == "multiway"
        found = [self._about_text(at, scan_text(self.table.features[at], level, multiway, bar)) for at in text_features]
        if cuts := [cut for run in lanes for cut in scan.cuts(run, bar)]:
            together = cuts[0] if len(cuts) == 1 else Cuts._make(map(np.concatenate, zip(*cuts, strict=True)))
            if bar.best is not None and len(cuts) > 1:  # those that a later block outdid
                kept = (together.gain >= bar.best.take(together.node) - bar.slack).nonzero()[0]
                together = Cuts._make(array.take(kept) for array in together)
            found.append(self._about_numbers(together, level))
        return joined(found)

    def _about_numbers(self, cuts: Cuts, level: Level) -> Offers:
        lanes = self.lanes
        lane = lanes.edges[1:].searchsorted(cuts.below, side="right")
        feature, low, high = lanes.feature.take(lane), lanes.values.take(cuts.below), lanes.values.take(cuts.above)
        gap = (high * 0.5 - low * 0.5) / self.half_ranges.take(feature)
        role = np.isnan(gap).astype(int)  # AT_MOST; but a cut between the blanks and the numbers is EQUALS
        score = gain = np.maximum(cuts.gain, 0.0)
        if self.settings.criterion == "gain-ratio":
            sizes = np.column_stack([cuts.yes_size, level.sizes[cuts.node] - cuts.yes_size])
            score = gain / criteria.impurity(sizes, "entropy")
        low[role > 0] = np.nan
        return Offers(cuts.node, feature, role, low, high, lanes.blanks.take(lane), np.fmax(gap, 0.0), gain, score)

    def _about_text(self, feature: int, found: Categories) -> Offers:
        role = Role.WHICH if self.settings.splits == "multiway" else Role.EQUALS
        gain = np.maximum(found.gain, 0.0)
        score = gain / found.split_information if self.settings.criterion == "gain-ratio" else gain
        ones, code = np.ones(len(gain), dtype=int), found.code.astype(float)
        return Offers(found.node, ones * feature, ones * role, code, code, ones * NO_BRANCH, ones * 1.0, gain, score)


def settle(tied: Offers, group: Ints) -> Offers:
    """One offer from each group: the widest gap, the earlier column, the lower value, blanks to YES."""
    order = np.lexsort((tied.blanks, tied.low, tied.feature, ~among_best(tied.gap, group), group))
    group = group.take(order)
    is_first = np.ones(len(group), dtype=bool)
    is_first[1:] = group[1:] != group[:-1]
    return tied.take(order[is_first])


def among_best(measure: Floats, group: Ints) -> Bools:
    best = np.zeros(group.max(initial=0) + 1)
    np.maximum.at(best, group, measure)
    return measure >= best.take(group) - TIE


def mean_gains(candidates: Offers) -> Floats:
    """C4.5 compares by ratio only the features whose gain is at least this."""
    return np.bincount(candidates.node, candidates.gain) / np.maximum(np.bincount(candidates.node), 1)


def midpoint(low: Floats, high: Floats) -> Floats:
    """Halfway, as a person would write it: 0.15 between 0.1 and 0.2, not 0.15000000000000002."""
    middle = low / 2 + high / 2
    size = np.minimum(np.maximum(np.maximum(high, -low), 1e-8), 1e14)
    scale = 10.0 ** np.floor(14.6 - np.log10(size))
    tidy = np.rint(middle * scale) / scale
    middle = np.where(abs(tidy - middle) < (high / 2 - low / 2) * 1e-4, tidy, middle)
    return np.where(middle >= high, low, middle)


def joined(parts: Iterable[Offers]) -> Offers:
    first, *rest = [*parts] or [NO_OFFERS]
    return Offers._make(map(np.concatenate, zip(first, *rest, strict=True))) if rest else first
