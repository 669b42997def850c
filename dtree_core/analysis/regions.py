"""The part of the feature space that leads to a node."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from dtree_core.model.questions import NO, YES, AtMost, Equals
from dtree_core.model.routing import take_turn
from dtree_core.model.table import Case, Value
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
        listed, rest = (other, self) if self.outside else (self, other)
        return Among(frozenset(value for value in listed.values if value in rest), outside=False)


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


def in_plane(tree: Tree, axes: Collection[str], held: Case, most: int) -> Iterator[tuple[Node, Region, bool]]:
    """The nodes whose regions a plane passes through, and whether each is left as one piece.

    Features off the axes are `held` at one value. After `most` pieces, no more are cut.
    """
    queue: deque[tuple[Node, Region]] = deque([(tree.root, {})])
    pieces = 1
    while queue:
        node, region = queue.popleft()
        question = node.question if pieces < most else None
        yield node, region, question is None
        if question:
            name = question.feature
            parts = [(child, part) for child, part in divide(node, region) if name in axes or held[name] in part[name]]
            queue += parts
            pieces += len(parts) - 1
