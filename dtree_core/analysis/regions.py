"""The part of the feature space that leads to a node."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common.arrays import Bools, Ints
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


@dataclass(frozen=True)
class Plane:
    """What one or two features can show of a tree."""

    tree: Tree
    pieces: dict[Node, Region]  # they cover the plane, and each has one prediction
    cuts: dict[Node, Region]  # the nodes that ask about these features
    unseen_features: list[str]  # that the other nodes on the way to the pieces ask about

    @property
    def rows_elsewhere(self) -> float:
        """The rows that reach no piece. Drawn on the plane, they would lie in a region that is not their own."""
        return self.tree.root.size - sum(piece.size for piece in self.pieces)

    def holds(self, rows: Ints) -> Bools:
        return np.isin(rows, np.concatenate([piece.rows for piece in self.pieces]))

    def piece_at(self, place: Case) -> Node:
        """`place` has a value for each of the plane's features."""
        return next(
            piece
            for piece, region in self.pieces.items()
            if all(value in region[name] for name, value in place.items() if name in region)
        )


def plane_of(tree: Tree, axes: Collection[str], most: int, way: Collection[Node] = ()) -> Plane:
    """A question about any other feature is answered as on the `way`, or else as most of its rows answer it.

    After `most` pieces, no more are cut.
    """
    queue: deque[tuple[Node, Region]] = deque([(tree.root, {})])
    pieces: dict[Node, Region] = {}
    cuts: dict[Node, Region] = {}
    unseen = []
    while queue:
        node, region = queue.popleft()
        if not node.question or len(pieces) + len(queue) + 1 >= most:
            pieces[node] = region
        elif node.question.feature in axes:
            cuts[node] = region
            queue += divide(node, region)
        else:
            unseen.append(node.question.feature)
            onward = next((step for step in way if step.parent == node), node.child(node.fullest_branch))
            queue.append((onward, region))
    return Plane(tree, pieces, cuts, list(dict.fromkeys(unseen)))
