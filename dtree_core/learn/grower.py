"""The grower. It splits all the nodes of one level, then all their children, until only leaves are left."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints, starts_of
from dtree_core.learn.level import Level
from dtree_core.learn.search import NO_OFFERS, Offers, Search, joined
from dtree_core.learn.working import Working
from dtree_core.model.criteria import TIE
from dtree_core.model.questions import NO_BRANCH, Question, Trail, fits
from dtree_core.model.routing import two_way
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Role, Tree, encode

NONE = np.zeros(0, dtype=int)


@dataclass
class Layer:
    """The nodes at one depth."""

    counts: Ints  # node × class
    arrival: Ints
    mixed: Bools
    splitting: Ints  # which nodes split
    asked: Offers  # with what question
    fanout: Ints  # into how many children
    too_weak: Ints  # which would have, but for the least gain


Review = Callable[[list[Layer], Level, Offers], Offers]


def grow_tree(table: Table, settings: Settings, picks: Mapping[Trail, Question] | None = None) -> Tree:
    """Grow greedily. A pick is asked at its node in place of the winner, provided that they tie."""
    search = Search(table, settings)

    def take_picks(layers: list[Layer], level: Level, winners: Offers) -> Offers:
        for trail, question in (picks or {}).items():
            if len(trail) == len(layers) - 1:
                _pick(question, layers[-1].mixed.nonzero()[0] == _locate(trail, layers), winners, level, search)
        return winners

    return _assemble(grow_layers(search, np.zeros(len(table), dtype=int), 1, take_picks), table, settings)


def grow_layers(search: Search, node: Ints, roots: int, review: Review) -> list[Layer]:
    """`node` is each row's root. `review` may change a level's winners before they are asked."""
    table, settings, classes = search.table, search.settings, len(search.table.classes)
    cells = np.array([column.values for column in table.features], dtype=float)
    rows: Ints = np.arange(len(table))
    layers, arrival = [], np.zeros(roots, dtype=int)
    while True:
        counts = np.bincount(node * classes + search.y.take(rows), minlength=len(arrival) * classes).reshape(
            -1, classes
        )
        mixed = counts.max(axis=1) < counts.sum(axis=1)
        layers.append(layer := Layer(counts.astype(np.int32), arrival, mixed, NONE, NO_OFFERS, NONE, NONE))
        at = mixed.nonzero()[0]
        if not len(at) or len(layers) - 1 == settings.max_depth:
            return layers

        rows, node = _within(at, len(counts), rows, node)
        level = search.level(rows, node, counts.take(at, axis=0))
        winners = review(layers, level, search.winners(level))
        if settings.min_gain:
            is_weak = winners.gain < settings.min_gain - TIE
            layer.too_weak, winners = at[winners.node[is_weak]], winners.take(~is_weak)
        if not len(winners.node):
            return layers

        rows, node = _within(winners.node, len(level), rows, node)
        x = cells.take((winners.feature * len(table)).take(node) + rows)
        node, layer.fanout, arrival = _divide(winners, x, node, search.is_plain)
        layer.splitting, layer.asked = at.take(winners.node), winners


def _within(chosen: Ints, nodes: int, rows: Ints, node: Ints) -> tuple[Ints, Ints]:
    """The rows of the chosen nodes, with those nodes numbered afresh from 0."""
    if len(chosen) == nodes:
        return rows, node
    number = np.zeros(nodes, dtype=int)
    number[chosen] = np.arange(1, len(chosen) + 1)
    node = number.take(node)
    kept = (node > 0).nonzero()[0]
    return rows.take(kept), node.take(kept) - 1


def _divide(asked: Offers, x: Floats, node: Ints, is_plain: bool) -> tuple[Ints, Ints, Ints]:
    """Each row's child, each node's number of children, and the category that leads to each child."""
    if is_plain:
        branch = x > asked.low.take(node)
    else:
        asked.blanks[np.bincount(node, np.isnan(x)) == 0] = NO_BRANCH  # where the node's own rows have none
        branch = two_way(x, node, asked.role, asked.low, asked.blanks)
        if (multiway := asked.role == Role.WHICH.value).any():
            doors, child = np.unique(node << 32 | np.where(multiway[node], x, branch).astype(int), return_inverse=True)
            return child, np.bincount(doors >> 32), doors & 0xFFFFFFFF
    return node + node + branch, np.full(len(asked.node), 2), np.zeros(2 * len(asked.node), dtype=int)


def _assemble(layers: list[Layer], table: Table, settings: Settings) -> Tree:
    counts, arrival, mixed = (
        np.concatenate([getattr(layer, part) for layer in layers]) for part in ("counts", "arrival", "mixed")
    )
    starts = starts_of(np.array([len(layer.mixed) for layer in layers])).tolist()
    role = np.where(mixed, (Role.MIN_LEAF if settings.min_leaf > 1 else Role.INSEPARABLE).value, Role.PURE.value)
    if len(layers) - 1 == settings.max_depth:
        role[starts[-1] :][layers[-1].mixed] = Role.MAX_DEPTH
    role[np.concatenate([start + layer.too_weak for start, layer in zip(starts, layers, strict=True)])] = Role.MIN_GAIN

    at = np.concatenate([start + layer.splitting for start, layer in zip(starts, layers, strict=True)])
    asked, (fanout, feature, blanks), value = (
        joined(layer.asked for layer in layers),
        np.zeros((3, len(role)), dtype=int),
        np.zeros(len(role)),
    )
    role[at], feature[at], value[at], blanks[at] = asked.role, asked.feature, asked.value, asked.blanks
    fanout[at] = np.concatenate([layer.fanout for layer in layers])
    return Tree(table, settings, counts, role, fanout, feature, value, blanks, arrival)


def _locate(trail: Trail, layers: list[Layer]) -> int:
    """The position, in the newest layer, of the node at the end of a trail; −1 if there is none."""
    at = 0
    for layer, branch in zip(layers, trail, strict=False):
        split = int(layer.splitting.searchsorted(at))
        if at not in layer.splitting or not 0 <= branch < layer.fanout[split]:
            return -1
        at = int(layer.fanout[:split].sum()) + branch
    return at


def _pick(question: Question, is_here: Bools, winners: Offers, level: Level, search: Search) -> None:
    for at in np.flatnonzero(is_here[winners.node]):
        working = Working(search.table, level.rows[level.node == winners.node[at]], search.settings)
        if question in [split.question for split in working.tied]:
            winners.role[at], winners.feature[at], value, winners.blanks[at] = encode(question, search.table)
            winners.low[at] = winners.high[at] = value


def build_tree(table: Table, settings: Settings, questions: Mapping[Trail, Question]) -> Tree:
    """The tree that a learner makes by hand. A question that no longer fits the table is passed over."""
    tree = grow_tree(table, replace(settings, max_depth=0))
    tree = replace(tree, settings=settings, role=np.where(tree.role == Role.PURE, Role.PURE, Role.UNSPLIT))
    for trail, question in questions.items():
        leaf = tree.at(trail)
        if leaf.trail == trail and not leaf.question and fits(question, table):
            split = Working.of(leaf).ask(question)
            tree = tree.splitting(leaf, split.question, split.counts) if split.separates else tree
    return tree
