"""The part of the feature space that leads to a node."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Bools
from dtree_core.common.lazy import cached_property
from dtree_core.model.questions import NO, AtMost, Question, Which
from dtree_core.model.routing import Route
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

    def __and__(self, other: "Span") -> "Span":
        return Span(max(self.low, other.low), min(self.high, other.high), self.blank and other.blank)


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
    name, blank_branch = question.feature, node.blank_branch
    before = region.get(name, Span() if node.tree.table.columns[name].is_number else Among())
    for branch, child in enumerate(node.children):
        if isinstance(before, Span):
            yield child, {**region, name: before & _numbers_for(question, branch, branch == blank_branch)}
        else:
            yield child, {**region, name: before & _words_for(question, branch, branch == blank_branch)}


def _numbers_for(question: Question, branch: int, takes_blanks: bool) -> Span:
    cut = question.threshold if isinstance(question, AtMost) else -math.inf  # no number says YES to "is it blank?"
    return Span(low=cut, blank=takes_blanks) if branch == NO else Span(high=cut, blank=takes_blanks)


def _words_for(question: Question, branch: int, takes_blanks: bool) -> Among:
    assert not isinstance(question, AtMost)
    if isinstance(question, Which):
        named, outside = {question.categories[branch]}, False
    else:
        named = set(question.categories)
        outside = branch == NO
    return Among(frozenset(named - {None} if takes_blanks == outside else named | {None}), outside)


def without_a_branch(node: Node, region: Region) -> Region | None:
    """The part of a multiway question's region in which a case stops, and takes the node's own prediction."""
    if not isinstance(question := node.question, Which):
        return None
    before = region.get(question.feature, Among())
    assert isinstance(before, Among)
    return {**region, question.feature: before & Among(frozenset([*question.categories, None]))}


def region_of(node: Node) -> Region:
    region: Region = {}
    for step in node.lineage[1:]:
        assert step.parent
        region = dict(divide(step.parent, region))[step]
    return region


@dataclass(frozen=True)
class Plane:
    """What some of the features can show of a tree."""

    tree: Tree
    pieces: dict[Node, Region]  # they cover the plane, and in each the node's own prediction holds
    cuts: dict[Node, Region]  # the nodes that ask about these features
    unseen_features: list[str]  # that the other nodes on the way to the pieces ask about
    unopened: list[Node]  # the pieces that would have been cut further, had there been room

    @cached_property
    def holds(self) -> Bools:
        """For each of the table's rows: does it end in a piece? If not, it would lie in a region not its own."""
        is_unopened = np.isin(np.arange(len(self.tree)), [node.index for node in self.unopened])
        if self.unopened:
            for level in self.tree.levels[1:]:
                is_unopened[level] |= is_unopened[self.tree.parent[level]]
        is_drawn = is_unopened | np.isin(np.arange(len(self.tree)), [node.index for node in self.pieces])
        return np.asarray(is_drawn[self.tree.own_leaves])

    @property
    def rows_elsewhere(self) -> int:
        """As the learner counts them: with a count for each class, one line of the sheet is several rows."""
        table = self.tree.table
        rows = table.counted_rows[~self.holds[table.counted_rows]]
        return len(rows if table.lines is None else np.unique(table.lines[rows]))

    def pieces_at(self, place: Case) -> list[Node]:
        """There is just one, if the place has a value for each of the plane's features."""
        return [
            piece
            for piece, region in self.pieces.items()
            if all(value in region[name] for name, value in place.items() if name in region)
        ]


def plane_of(tree: Tree, features: Collection[str], most: int, route: Route | None = None) -> Plane:
    """A question about any other feature is answered as on the `route`, or else as most of its rows answer it.

    After `most` pieces, no more are cut.
    """
    turns = {turn.node: turn for turn in route.turns} if route else {}
    queue: deque[tuple[Node, Region]] = deque([(tree.root, {})])
    pieces: dict[Node, Region] = {}
    cuts: dict[Node, Region] = {}
    unseen, unopened = [], []
    while queue:
        node, region = queue.popleft()
        turn = turns.get(node)
        if not node.question:
            pieces[node] = region
        elif len(pieces) + len(queue) + tree.fanout[node.index] > most:
            pieces[node] = region
            unopened.append(node)
        elif node.question.feature in features:
            cuts[node] = region
            queue += divide(node, region)
            if (node.unseen or (turn and turn.stops)) and (rest := without_a_branch(node, region)):
                pieces[node] = rest
        else:
            unseen.append(node.question.feature)
            if turn and turn.stops:
                pieces[node] = region
            else:
                queue.append((node.child(turn.branch if turn else node.fullest_branch), region))
    return Plane(tree, pieces, cuts, list(dict.fromkeys(unseen)), unopened)
