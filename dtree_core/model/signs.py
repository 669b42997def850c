"""Trees as signposts for many rows at once to follow, in the plain numbers that compiled loops can take."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats, Ints, starts_of
from dtree_core.common.compiled import loop, quickest
from dtree_core.model.questions import NO, NO_BRANCH, YES
from dtree_core.model.records import Records, Role, heaviest_child, is_split, yes_or_no
from dtree_core.model.table import is_blank
from dtree_core.model.tree import Tree

CODES = 2**24  # more than any column has
CELLS_AT_ONCE = 40_000  # few enough to stay in the processor's cache
LONGEST_STRIDE = 6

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
    strides: Ints  # for each tree, how many levels from the top ask nothing but `x ≤ t`, as far as LONGEST_STRIDE
    fanouts: Ints
    arrivals: Ints
    fullest: Ints
    members: Ints  # of all the sets, in order, each as its node × CODES + its code
    blank_codes: Floats
    shares_blanks: bool

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> "Signs":
        sizes = np.array([len(tree) for tree in trees])
        posts, roots, members = np.empty(sizes.sum(), dtype=POST), starts_of(sizes), [np.zeros(0, dtype=int)]
        fanouts, arrivals, fullest = np.empty((3, len(posts)), dtype=np.int32)
        put_up, strides = quickest(_put_up, len(posts)), []
        for tree, root in zip(trees, roots.tolist(), strict=True):
            own = slice(root, root + len(tree))
            strides.append(put_up(tree.records, root, posts[own], fanouts[own], arrivals[own], fullest[own]))
            members += [(root + node) * CODES + codes.astype(int) for node, codes in tree.sets.items()]
        blank_codes, shares_blanks = trees[0].table.features.blank_codes, trees[0].settings.shares_blanks
        return cls(
            posts,
            roots,
            np.array(strides),
            fanouts,
            arrivals,
            fullest,
            np.concatenate(members),
            blank_codes,
            shares_blanks,
        )


@loop
def _put_up(records: Records, root: int, posts: Records, fanouts: Ints, arrivals: Ints, fullest: Ints) -> int:
    """Fill in one tree's part of the signs, and return its stride."""
    first_child, stride = 1, min(records[-1]["depth"], LONGEST_STRIDE)
    for index in range(len(records)):
        node, post = records[index], posts[index]
        post["value"], post["feature"], post["role"] = node["value"], node["feature"], node["role"]
        post["first_child"], post["blanks"] = root + first_child, node["blanks"]
        fanouts[index], arrivals[index] = node["fanout"], node["arrival"]
        fullest[index] = heaviest_child(records, node, first_child)
        first_child += node["fanout"]
        if not node["fanout"]:  # whoever strides on from a leaf stays there
            post["first_child"], post["value"] = root + index, np.inf
        elif node["role"] != Role.AT_MOST:
            stride = min(stride, node["depth"])
    return int(stride)


class Batch(NamedTuple):
    """Rows that travel together."""

    cells: Floats  # feature × row
    nodes: Ints  # where each row is
    moving: Ints  # room to list those that go further


def ends_of(signs: Signs, asked: Asked, rows: int, depth: int) -> Ints:
    """The node where each row ends in the first tree, which is so deep."""
    ends, descend = np.empty(rows, dtype=np.uint32), quickest(_descend, rows * depth)
    for own, batch in _batches(signs, asked, rows):
        descend(signs, 0, batch)
        ends[own] = batch.nodes
    return ends


def add_up(signs: Signs, total_of_node: Ints, amounts: Floats, asked: Asked, totals: Floats) -> None:
    """For each row and each tree, add the amount of the node where the row ends to that node's total."""
    add = quickest(_add_up, len(totals) * len(signs.roots))
    for own, batch in _batches(signs, asked, len(totals)):
        add(signs, total_of_node, amounts, batch, totals[own])


def _batches(signs: Signs, asked: Asked, rows: int) -> Iterator[tuple[slice, Batch]]:
    # Where a tree is larger than the cache, it is the tree that should be fetched seldom.
    most = max(CELLS_AT_ONCE // max(len(asked), 20), len(signs.posts) // len(signs.roots) // 2)
    cells = np.zeros((len(signs.blank_codes), min(most, rows)))
    nodes, moving = np.empty((2, min(most, rows)), dtype=np.uint32)
    for start in range(0, rows, most):
        size = min(most, rows - start)
        for feature, values in asked.items():
            cells[feature, :size] = values[start : start + size]
        yield slice(start, start + size), Batch(cells, nodes[:size], moving)


@loop
def _add_up(signs: Signs, total_of_node: Ints, amounts: Floats, batch: Batch, totals: Floats) -> None:
    for tree in range(len(signs.roots)):
        _descend(signs, tree, batch)
        for row, node in enumerate(batch.nodes):
            totals[row, total_of_node[node]] += amounts[node]


@loop
def _descend(signs: Signs, tree: int, batch: Batch) -> None:
    """Move each row down the tree. All take a step in turn, so that none waits for another's answer."""
    posts, cells, nodes, moving = signs.posts, batch.cells, batch.nodes, batch.moving
    nodes[:] = signs.roots[tree]
    for _ in range(signs.strides[tree]):  # with nothing to decide, these steps are twice as quick; a blank waits
        for row in range(len(nodes)):
            post = posts[nodes[row]]
            x = cells[post["feature"], row]
            nodes[row] = nodes[row] if np.isnan(x) else post["first_child"] + (x > post["value"])
    count = np.uint64(0)
    for row in range(len(nodes)):
        moving[count] = row
        count += np.uint64(is_split(posts[nodes[row]]))
    while count:
        still_moving = np.uint64(0)
        for row in moving[:count]:
            post = posts[nodes[row]]
            x = cells[post["feature"], row]
            is_plain = post["role"] == Role.AT_MOST and not np.isnan(x)
            branch = yes_or_no(post, x) if is_plain else _turn(signs, int(nodes[row]), x)
            if branch != NO_BRANCH:
                child = np.uint32(post["first_child"] + branch)
                nodes[row], moving[still_moving] = child, row
                still_moving += np.uint64(is_split(posts[child]))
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
        return int(signs.fullest[index])
    return branch


@loop
def _place_of(code: int, codes: Ints) -> int:
    place = int(np.searchsorted(codes, code))
    return place if place < len(codes) and codes[place] == code else NO_BRANCH
