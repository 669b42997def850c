"""Trees as signposts for many rows at once to follow, in the plain numbers that compiled loops can take."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Bools, Floats, Ints, starts_of
from dtree_core.common.compiled import loop, quickest
from dtree_core.common.threads import in_threads
from dtree_core.model.questions import NO, NO_BRANCH, YES
from dtree_core.model.records import Records, Role, heaviest_child, is_split, yes_or_no
from dtree_core.model.table import is_blank
from dtree_core.model.tree import Tree

CODES = 2**24  # more than any column has
CELLS_AT_ONCE = 40_000  # few enough to stay in the processor's cache
LONGEST_STRIDE = 4
LEAST_STEPS_FOR_THREADS = 200_000  # rows × trees, or nodes

# Just what a row needs of a node, so that more of them fit in that cache.
POST = np.dtype(
    [("value", float), ("first_child", np.uint32), ("feature", np.uint16), ("role", np.int8), ("blanks", np.int8)],
    align=True,
)
Asked = Mapping[int, NDArray[Any]]  # the rows' values, by the position of each feature that some node asks about


class Signs(NamedTuple):
    """The nodes of one or more trees of a table, end to end."""

    posts: Records
    roots: Ints
    strides: Ints  # for each tree, how many quick steps a row takes at a time: none, unless every question is `x ≤ t`
    is_asked: Bools  # for each feature
    fanouts: Ints  # these three are only for multiway questions and their children
    arrivals: Ints
    fullest: Ints
    members: Ints  # of all the sets, in order, each as its node × CODES + its code
    blank_codes: Floats
    shares_blanks: bool

    @classmethod
    def of(cls, trees: Sequence[Tree], jobs: int = 1) -> "Signs":
        sizes = np.array([len(tree) for tree in trees])
        roots, features = starts_of(sizes), trees[0].table.features
        signs = cls(
            posts=np.empty(sizes.sum(), dtype=POST),
            roots=roots,
            strides=np.empty(len(trees), dtype=int),
            is_asked=np.zeros(len(features), dtype=bool),
            fanouts=np.zeros(sizes.sum(), dtype=np.int32),
            arrivals=np.zeros(sizes.sum(), dtype=np.int32),
            fullest=np.zeros(sizes.sum(), dtype=np.int32),
            members=np.zeros(0, dtype=int),
            blank_codes=features.blank_codes,
            shares_blanks=trees[0].settings.shares_blanks,
        )
        put_up = quickest(_put_up, len(signs.posts))
        jobs = jobs if len(signs.posts) >= LEAST_STEPS_FOR_THREADS else 1
        list(in_threads(lambda number: put_up(trees[number].records, number, signs), range(len(trees)), jobs))
        members = [
            (roots[number] + node) * CODES + codes.astype(int)
            for number in np.flatnonzero(signs.strides == 0).tolist()  # no other tree can ask about a set
            for node, codes in trees[number].sets.items()
        ]
        return signs._replace(members=np.concatenate([signs.members, *members]))

    @property
    def blank_branches(self) -> Ints:
        """Where blanks are shared, each split's heaviest branch, which a case with a blank follows."""
        return np.where(self.posts["role"] == Role.WHICH, self.fullest, self.posts["blanks"])


@loop
def _put_up(records: Records, tree: int, signs: Signs) -> None:
    """Fill in one tree's part of the signs. Memory that is never written to costs nothing."""
    root, first_child = signs.roots[tree], 1
    signs.strides[tree] = min(records[-1]["depth"], LONGEST_STRIDE)
    for index in range(len(records)):
        node, post = records[index], signs.posts[root + index]
        post["feature"], post["role"], post["blanks"] = node["feature"], node["role"], node["blanks"]
        if not node["fanout"]:  # whoever strides on from a leaf stays there
            post["first_child"], post["value"] = root + index, np.inf
            continue
        post["first_child"], post["value"] = root + first_child, node["value"]
        signs.is_asked[node["feature"]] = True
        if node["role"] != Role.AT_MOST:
            signs.strides[tree] = 0
        if node["role"] == Role.WHICH:
            signs.fanouts[root + index] = node["fanout"]
            signs.fullest[root + index] = heaviest_child(records, node, first_child)
            for child in range(first_child, first_child + node["fanout"]):
                signs.arrivals[root + child] = records[child]["arrival"]
        elif signs.shares_blanks or node["blanks"] == NO_BRANCH:
            post["blanks"] = heaviest_child(records, node, first_child)
        first_child += node["fanout"]


class Batch(NamedTuple):
    """Rows that travel together."""

    cells: Floats  # feature × row, filled in only for the features that are asked about
    ends: Ints  # the node that each row has come to
    moving: Ints  # room to list the rows that go further
    nodes: Ints  # and, beside each of those, its node

    @classmethod
    def of(cls, signs: Signs, asked: Asked, rows: slice) -> "Batch":
        cells = np.empty((len(signs.blank_codes), rows.stop - rows.start))
        for feature, values in asked.items():
            cells[feature] = values[rows]
        return cls(cells, *np.empty((3, cells.shape[1]), dtype=np.uint32))


def ends_of(signs: Signs, asked: Asked, rows: int, depth: int) -> Ints:
    """The node where each row ends in the first tree, which is so deep."""
    ends, descend = np.empty(rows, dtype=np.uint32), quickest(_descend, rows * depth)
    for own in _batches(signs, rows):
        descend(signs, 0, batch := Batch.of(signs, asked, own))
        ends[own] = batch.ends
    return ends


def add_up(signs: Signs, total_of_node: Ints, amounts: Floats, asked: Asked, totals: Floats, jobs: int) -> None:
    """For each row and each tree, add the amount of the node where the row ends to that node's total."""
    steps = len(totals) * len(signs.roots)
    add, jobs = quickest(_add_up, steps), jobs if steps >= LEAST_STEPS_FOR_THREADS else 1

    def add_batch(own: slice) -> None:
        add(signs, total_of_node, amounts, Batch.of(signs, asked, own), totals[own])

    list(in_threads(add_batch, _batches(signs, len(totals), jobs), jobs))


def _batches(signs: Signs, rows: int, jobs: int = 1) -> list[slice]:
    """Alike in size, and as many for each job."""
    # Where a tree is larger than the cache, it is the tree that should be fetched seldom.
    most = max(CELLS_AT_ONCE // max(len(signs.blank_codes), 20), len(signs.posts) // len(signs.roots) // 2)
    count = math.ceil(rows / most / jobs) * jobs
    return [slice(rows * at // count, rows * (at + 1) // count) for at in range(count)]


@loop
def _add_up(signs: Signs, total_of_node: Ints, amounts: Floats, batch: Batch, totals: Floats) -> None:
    for tree in range(len(signs.roots)):
        _descend(signs, tree, batch)
        for row, node in enumerate(batch.ends):
            totals[row, total_of_node[node]] += amounts[node]


@loop
def _descend(signs: Signs, tree: int, batch: Batch) -> None:
    """Move each row down the tree. All take a step in turn, so that none waits for another's answer."""
    posts, cells, moving, nodes = signs.posts, batch.cells, batch.moving, batch.nodes
    count = np.uint64(len(nodes))
    for row in range(count):
        moving[row], nodes[row] = row, signs.roots[tree]
    needs_care = not signs.strides[tree]
    while count:
        for _ in range(signs.strides[tree]):  # with nothing to decide, these steps are far quicker; a blank waits
            for at in range(count):
                post = posts[nodes[at]]
                x = cells[post["feature"], moving[at]]
                nodes[at] = nodes[at] if np.isnan(x) else post["first_child"] + (x > post["value"])
                needs_care |= np.isnan(x)
        still_moving = np.uint64(0)
        for at in range(count):
            row, node, branch = moving[at], nodes[at], YES
            if needs_care and is_split(posts[node]):
                branch = _turn(signs, int(node), cells[posts[node]["feature"], row])
                if branch != NO_BRANCH:
                    node = np.uint32(posts[node]["first_child"] + branch)
            batch.ends[row], moving[still_moving], nodes[still_moving] = node, row, node
            still_moving += np.uint64(is_split(posts[node]) & (branch != NO_BRANCH))
        count = still_moving


@loop
def _turn(signs: Signs, index: int, x: float) -> int:
    post = signs.posts[index]
    if post["role"] <= Role.EQUALS:
        branch = yes_or_no(post, x)
    elif post["role"] == Role.ONE_OF:
        branch = NO if _place_of(index * CODES + int(x), signs.members) == NO_BRANCH else YES
    else:
        branch = _place_of(int(x), signs.arrivals[post["first_child"] : post["first_child"] + signs.fanouts[index]])
    if (branch == NO_BRANCH or signs.shares_blanks) and is_blank(x, signs.blank_codes[post["feature"]]):
        return int(signs.fullest[index] if post["role"] == Role.WHICH else post["blanks"])
    return branch


@loop
def _place_of(code: int, codes: Ints) -> int:
    place = int(np.searchsorted(codes, code))
    return place if place < len(codes) and codes[place] == code else NO_BRANCH
