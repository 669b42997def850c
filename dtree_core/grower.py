"""The grower. It splits all the nodes of one level, then all their children, until only leaves are left."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_core.level import Level, starts_of
from dtree_core.model import NO_BRANCH, TIE, Bools, Floats, Ints, Question, Settings, Table, Trail, fits
from dtree_core.routing import two_way
from dtree_core.search import Offers, Search
from dtree_core.tree import Role, Tree, encode
from dtree_core.working import Working


class Layer(NamedTuple):
    """One level's part of each of a `Tree`'s arrays."""

    counts: Ints
    role: Ints
    fanout: Ints
    feature: Ints
    value: Floats
    blanks: Ints
    arrival: Ints


def grow_tree(table: Table, settings: Settings, picks: Mapping[Trail, Question] | None = None) -> Tree:
    """Grow greedily. A pick is asked at its node in place of the winner, provided that they tie."""
    search = Search(table, settings)

    def take_picks(layers: list[Layer], level: Level, winners: Offers) -> Offers:
        for trail, question in (picks or {}).items():
            if len(trail) == len(layers) - 1:
                searched = np.flatnonzero(layers[-1].role != Role.PURE)
                _pick(question, searched == _locate(trail, layers), winners, level, search)
        return winners

    layers = grow_layers(search, np.zeros(len(table), dtype=int), take_picks)
    return Tree(table, settings, *map(np.concatenate, zip(*layers, strict=True)))


def grow_layers(search: Search, node: Ints, review: Callable[[list[Layer], Level, Offers], Offers]) -> list[Layer]:
    """Grow from the root (or roots) in `node`. `review` may change each level's winners before they are asked."""
    table, settings = search.table, search.settings
    cells = np.array([column.values for column in table.features], dtype=float)
    rows: Ints = np.arange(len(table))
    layers = [_layer(search.y, node, np.zeros(node.max() + 1, dtype=int), len(table.classes))]
    while True:
        layer = layers[-1]
        mixed = layer.role != Role.PURE.value
        if len(layers) - 1 == settings.max_depth:
            layer.role[mixed] = Role.MAX_DEPTH
            break
        layer.role[mixed] = Role.MIN_LEAF if settings.min_leaf > 1 else Role.INSEPARABLE
        rows, node = _within(mixed, rows, node)
        if not len(rows):
            break
        level, at = search.level(rows, node, layer.counts[mixed]), mixed.nonzero()[0]
        winners = review(layers, level, search.winners(level))
        if settings.min_gain:
            layer.role[at[winners.node]] = Role.MIN_GAIN
            winners = winners.take(winners.gain >= settings.min_gain - TIE)
        if not len(winners.node):
            break
        rows, node = _within(np.bincount(winners.node, minlength=len(level)) > 0, rows, node)
        node, fanout, arrival = _divide(winners, cells.take((winners.feature * len(table)).take(node) + rows), node)
        at = at[winners.node]
        layer.role[at], layer.feature[at], layer.fanout[at] = winners.role, winners.feature, fanout
        layer.value[at], layer.blanks[at] = winners.value, winners.blanks
        layers.append(_layer(search.y.take(rows), node, arrival, len(table.classes)))
    return layers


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


def _layer(y: Ints, node: Ints, arrival: Ints, classes: int) -> Layer:
    """New nodes, as leaves."""
    size = len(arrival)
    counts = np.bincount(node * classes + y, minlength=size * classes).reshape(size, classes).astype(np.int32)
    role = np.where((counts > 0).sum(axis=1) == 1, Role.PURE.value, Role.UNSPLIT.value)
    fanout, feature, blanks = np.zeros((3, size), dtype=int)
    return Layer(counts, role, fanout, feature, np.zeros(size), blanks, arrival)


def _within(chosen: Bools, rows: Ints, node: Ints) -> tuple[Ints, Ints]:
    """The rows of the chosen nodes, with those nodes numbered afresh from 0."""
    if chosen.all():
        return rows, node
    kept = chosen.take(node).nonzero()[0]
    return rows.take(kept), (chosen.cumsum() - 1).take(node.take(kept))


def _divide(asked: Offers, x: Floats, node: Ints) -> tuple[Ints, Ints, Ints]:
    """Each row's child, each node's number of children, and the category that leads to each child."""
    if asked.blanks.max() != NO_BRANCH:  # a node whose own rows have no blanks makes no branch for them
        asked.blanks[np.bincount(node, np.isnan(x)) == 0] = NO_BRANCH
    branch = two_way(x, node, asked.role, asked.value, asked.blanks)
    multiway = asked.role == Role.WHICH.value
    if not multiway.any():
        return 2 * node + branch, np.full(len(multiway), 2), np.zeros(2 * len(multiway), dtype=int)
    children, child = np.unique(node << 32 | np.where(multiway[node], x, branch).astype(int), return_inverse=True)
    return child, np.bincount(children >> 32), children & 0xFFFFFFFF


def _locate(trail: Trail, layers: list[Layer]) -> int:
    """The position, in the newest layer, of the node at the end of a trail; −1 if there is none."""
    at = 0
    for layer, branch in zip(layers, trail, strict=False):
        if not 0 <= branch < layer.fanout[at]:
            return -1
        at = int(starts_of(layer.fanout)[at]) + branch
    return at


def _pick(question: Question, is_here: Bools, winners: Offers, level: Level, search: Search) -> None:
    for at in np.flatnonzero(is_here[winners.node]):
        working = Working(search.table, level.rows[level.node == winners.node[at]], search.settings)
        if question in [split.question for split in working.tied]:
            winners.role[at], winners.feature[at], winners.value[at], winners.blanks[at] = encode(
                question, search.table
            )
