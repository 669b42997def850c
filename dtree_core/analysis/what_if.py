"""The nearest region that gives a case another verdict."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from dtree_core.analysis.regions import Among, Region, Span, divide
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Column, Value
from dtree_core.model.tree import Node, Tree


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


@dataclass(frozen=True)
class WhatIf:
    changes: list[Change]
    leaf: Node


def what_if(tree: Tree, case: Case) -> WhatIf | None:
    """The smallest change that gives another verdict: the fewest features, then the least distance.

    A child's region lies inside its parent's, so it is never nearer. Opening the nearest region first
    therefore reaches the nearest leaf first.
    """
    verdict = trace(tree, case).leaf.prediction
    frontier: list[tuple[int, float, int, Region, dict[str, Change]]] = [(0, 0.0, 0, {}, {})]
    while frontier:
        *_, index, region, changes = heapq.heappop(frontier)
        node = tree.node(index)
        if not (question := node.question):
            if node.prediction != verdict:
                return WhatIf(list(changes.values()), node)
            continue
        name = question.feature
        for child, part in divide(node, region):
            needed = dict(changes)
            if case[name] not in part[name]:
                needed[name] = Change(tree.table.columns[name], case[name], part[name])
            distance = sum(change.distance for change in needed.values())
            heapq.heappush(frontier, (len(needed), distance, child.index, part, needed))
    return None


def _first_above(low: float, column: Column) -> float:
    return float(column.distinct[column.distinct > low][0])


def _just_above(span: Span, column: Column) -> float:
    """The first value in the span with no more decimals than the column's own."""
    nearest = _first_above(span.low, column)
    places = max(len(np.format_float_positional(x).partition(".")[2]) for x in (nearest, *column.distinct[:20]))
    step = 10.0 ** -min(places, 15)
    tidy = round(span.low + step * 0.501, places)
    return min(tidy, nearest) if tidy in span else nearest
