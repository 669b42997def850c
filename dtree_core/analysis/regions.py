"""The part of the feature space that leads to a node, and the nearest part with another verdict."""

import heapq
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common import phrases
from dtree_core.explain import words
from dtree_core.model.questions import NO, YES, AtMost, Equals
from dtree_core.model.routing import take_turn, trace
from dtree_core.model.table import Case, Column, Table, Value
from dtree_core.model.tree import Node, Tree


@dataclass(frozen=True)
class Span:
    """The numbers above `low`, up to and including `high`; and perhaps the blank."""

    low: float = -math.inf
    high: float = math.inf
    blank: bool = True

    def __contains__(self, value: Value) -> bool:
        return self.blank if value is None else self.low < float(value) <= self.high


@dataclass(frozen=True)
class Among:
    """These values, or (with `outside`) any value but these."""

    values: frozenset[str | None] = frozenset()
    outside: bool = True

    def __contains__(self, value: Value) -> bool:
        return (value in self.values) != self.outside

    def __and__(self, other: "Among") -> "Among":
        if self.outside and other.outside:
            return Among(self.values | other.values)
        return Among(frozenset(v for v in self.values | other.values if v in self and v in other), outside=False)


Region = Mapping[str, Span | Among]  # a feature that is not named may have any value


def divide(node: Node, region: Region) -> Iterator[tuple[Node, Region]]:
    """Each child, with its part of the node's region."""
    if not (question := node.question):
        return
    name = question.feature
    parts: list[Span | Among]
    before = region.get(name, Span() if node.tree.table.columns[name].is_number else Among())
    if isinstance(before, Span):
        blanks = take_turn(node, question, None).branch
        cut = question.threshold if isinstance(question, AtMost) else -math.inf
        parts = [
            replace(before, high=min(before.high, cut), blank=before.blank and blanks == YES),
            replace(before, low=max(before.low, cut), blank=before.blank and blanks == NO),
        ]
    elif isinstance(question, Equals):
        parts = [before & Among(frozenset([question.category]), outside) for outside in (False, True)]
    else:
        assert not isinstance(question, AtMost)
        parts = [Among(frozenset([category]), outside=False) for category in question.categories]
        others = frozenset(question.categories) - {question.categories[node.fullest_branch]}
        parts[node.fullest_branch] = before & Among(others)
    for child, part in zip(node.children, parts, strict=True):
        yield child, {**region, name: part}


def region_of(node: Node) -> Region:
    region: Region = {}
    for step in node.lineage[1:]:
        assert step.parent
        region = dict(divide(step.parent, region))[step]
    return region


@dataclass(frozen=True)
class Change:
    feature: str
    described: str  # `675 or less`
    example: Value  # a value that will do
    distance: float  # as a share of the feature's range; 1 for a word or to fill a blank; endless to make one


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
            needed = (
                changes
                if case[name] in part[name]
                else changes | {name: _move(name, case[name], part[name], tree.table)}
            )
            distance = sum(change.distance for change in needed.values())
            heapq.heappush(frontier, (len(needed), distance, child.index, part, needed))
    return None


def _move(name: str, value: Value, allowed: Span | Among, table: Table) -> Change:
    column = table.columns[name]
    if isinstance(allowed, Among):
        fitting = [c for c in (column.codes if allowed.outside else allowed.values) if c in allowed]
        return Change(name, phrases.listing([words.cell(c) for c in fitting], 4, "or"), fitting[0], 1.0)
    if allowed.low >= allowed.high:
        return Change(name, "blank", None, math.inf)
    if value is None:
        example = float(column.distinct[column.distinct > allowed.low][0])
        return Change(name, f"filled in, as {words.cell(example)} say", example, 1.0)
    rises = float(value) <= allowed.low
    edge, far = (allowed.low, allowed.high) if rises else (allowed.high, allowed.low)
    described = f"more than {words.cell(edge)}" if rises else f"{words.cell(edge)} or less"
    if math.isfinite(far):
        described += f" (up to {words.cell(far)})" if rises else f" (but more than {words.cell(far)})"
    half_range = table.half_ranges[table.features.index(column)]
    return Change(
        name, described, _just_above(allowed, column) if rises else edge, abs(edge / 2 - float(value) / 2) / half_range
    )


def _just_above(span: Span, column: Column) -> float:
    """The first value in the span with no more decimals than the column's own."""
    nearest = float(column.distinct[column.distinct > span.low][0])
    places = max(len(np.format_float_positional(x).partition(".")[2]) for x in (nearest, *column.distinct[:20]))
    step = 10.0 ** -min(places, 15)
    tidy = round(span.low + step * 0.501, places)
    return min(tidy, nearest) if tidy in span else nearest
