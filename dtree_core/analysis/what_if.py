"""The nearest region that gives a case another class, or a higher or lower amount."""

import heapq
import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from dtree_core.analysis.regions import Among, Region, Span, divide, without_a_branch
from dtree_core.common.arrays import Bools
from dtree_core.model.records import Role
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Column, Value
from dtree_core.model.tree import Node, Tree

SAME_MEAN = 1e-10  # of the range of all the predictions; means this close differ only by rounding


@dataclass(frozen=True)
class Change:
    """One feature's value must become one of those allowed."""

    column: Column
    value: Value
    allowed: Span | Among

    @property
    def feature(self) -> str:
        return self.column.name

    @property
    def categories(self) -> list[str | None]:
        """Those of a text feature that will do."""
        return [category for category in self.column.codes if category in self.allowed]

    @property
    def example(self) -> Value:
        """A value that will do."""
        span = self.allowed
        if not isinstance(span, Span):
            return self.categories[0]
        if span.low >= span.high:
            return None
        if self.value is None:
            return _first_above(span.low, self.column)
        return _just_above(span, self.column) if float(self.value) <= span.low else span.high

    @property
    def distance(self) -> float:
        """As a share of the feature's range; 1 for a word or to fill a blank; endless to make a number blank."""
        span = self.allowed
        if not isinstance(span, Span) or self.value is None:
            return 1.0
        if span.low >= span.high:
            return math.inf
        value, numbers = float(self.value), self.column.distinct
        edge = span.low if value <= span.low else span.high
        # In halves, so that no difference overflows.
        return abs(edge / 2 - value / 2) / max(float(numbers[-1] / 2 - numbers[0] / 2), math.ulp(0))


class Aim(Enum):
    ANOTHER = auto()
    HIGHER = auto()
    LOWER = auto()


@dataclass(frozen=True)
class WhatIf:
    changes: list[Change]
    leaf: Node  # or the multiway question at which the changed case stops


def what_ifs(tree: Tree, case: Case) -> dict[Aim, WhatIf | None]:
    """Classes only differ, but an amount can go up or down."""
    aims = [Aim.ANOTHER] if tree.table.classes else [Aim.HIGHER, Aim.LOWER]
    return {aim: what_if(tree, case, aim) for aim in aims}


def what_if(tree: Tree, case: Case, aim: Aim = Aim.ANOTHER) -> WhatIf | None:
    """The smallest change that meets the aim: the fewest features, then the least distance.

    A child's region lies inside its parent's, so it is never nearer. Opening the nearest region first
    therefore reaches the nearest leaf first.
    """
    will_do = _will_do(trace(tree, case).leaf, aim)
    is_worth_opening = tree.gathered(will_do.astype(int)) > 0
    frontier: list[tuple[int, float, int, Region | None, dict[str, Change]]] = [(0, 0.0, 0, {}, {})]
    while frontier:
        *_, index, region, changes = heapq.heappop(frontier)
        node = tree.node(index)
        if region is None or not (question := node.question):  # a case ends here
            return WhatIf(list(changes.values()), node) if will_do[index] else None
        parts = [(child, part) for child, part in divide(node, region) if is_worth_opening[child.index]]
        if will_do[index] and (rest := without_a_branch(node, region)):
            parts.append((node, rest))
        name = question.feature
        for onward, part in parts:
            needed = dict(changes)
            if case[name] not in part[name]:
                needed[name] = Change(tree.table.columns[name], case[name], part[name])
                if onward == node and not needed[name].categories:  # it would take a word that the table lacks
                    continue
            distance = sum(change.distance for change in needed.values())
            further = None if onward == node else part
            heapq.heappush(frontier, (len(needed), distance, onward.index, further, needed))
    return None


def _will_do(reached: Node, aim: Aim) -> Bools:
    """For each node: can a case end there, with a prediction that meets the aim?"""
    tree = reached.tree
    rise = tree.predictions - tree.predictions[reached.index]
    noise = SAME_MEAN * np.ptp(tree.predictions)
    meets = {Aim.ANOTHER: abs(rise) > noise, Aim.HIGHER: rise > noise, Aim.LOWER: rise < -noise}[aim]
    return np.asarray(meets & ((tree.fanout == 0) | (tree.role == Role.WHICH)))


def _first_above(low: float, column: Column) -> float:
    return float(column.distinct[column.distinct > low][0])


def _just_above(span: Span, column: Column) -> float:
    """The first value in the span with no more decimals than the column's own."""
    nearest = _first_above(span.low, column)
    places = max(len(np.format_float_positional(x).partition(".")[2]) for x in (nearest, *column.distinct[:20]))
    step = 10.0 ** -min(places, 15)
    tidy = round(span.low + step * 0.501, places)
    return min(tidy, nearest) if tidy in span else nearest
