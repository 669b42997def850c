"""Growing with shared blanks, as C4.5 does: a row with a blank goes down every branch, in pieces.

The children of a node then hold more rows than it did, so they cannot stay in its stretch. Each level gets new lines.
"""

from dataclasses import replace

import numpy as np

from dtree_core.common.arrays import Floats, Ints, starts_of
from dtree_core.common.compiled import loop, quickest
from dtree_core.common.errors import InputError
from dtree_core.learn.columns import SortedColumns
from dtree_core.learn.search import Review, Search, branch_taken
from dtree_core.model.questions import NO_BRANCH
from dtree_core.model.records import RECORD, Records, Role, is_split
from dtree_core.model.settings import Settings
from dtree_core.model.signs import Signs
from dtree_core.model.table import Table, is_blank
from dtree_core.model.tree import Tree

MOST_PIECES = 10_000_000  # for a table of up to 10 features; for a wider one, fewer in proportion
LIGHTEST_PIECE = 1e-300  # a weight of 0 would leave the row out


def grow_in_pieces(table: Table, settings: Settings, search: Search, review: Review | None) -> Tree:
    search = search._replace(pieces=table.weights[search.rows].astype(float))
    room = MOST_PIECES * 10 // max(len(table.features), 10)
    levels: list[Records] = []
    level, rows, weights = search.root(), [], []
    while len(level):
        search.choose(level)
        if review:
            review(search, np.concatenate([*levels, level]), level)
        levels.append(level)
        is_at_leaf = np.repeat(level["role"] > Role.WHICH, level["stop"] - level["start"])
        rows.append(search.rows[is_at_leaf])
        weights.append(search.pieces[is_at_leaf])
        room -= len(rows[-1])
        search, level = _next_level(search, level, room)
    leaf_rows = np.concatenate(rows)
    shares = np.concatenate(weights) / table.weights[leaf_rows]
    return _laid_out(Tree(table, settings, np.concatenate(levels), leaf_rows, shares))


def _next_level(search: Search, level: Records, room: int) -> tuple[Search, Records]:
    branch = np.full(len(search.rows), NO_BRANCH)
    quickest(_ask, search.size)(search, level, branch)
    has_value, parent_of_piece = branch != NO_BRANCH, np.arange(len(level)).repeat(level["stop"] - level["start"])

    # A node has a door for each branch that it could have. There is a child behind each one that some row takes.
    doors = np.maximum.reduceat(branch, level["start"]) + 1
    first_doors = starts_of(doors)
    door = (first_doors[parent_of_piece] + branch)[has_value]
    through = np.bincount(door, minlength=doors.sum())
    taken = np.flatnonzero(through)
    parent = np.arange(len(level)).repeat(doors)[taken]
    level["fanout"] = np.bincount(parent, minlength=len(level))

    sizes = through[taken] + np.bincount(parent_of_piece[~has_value], minlength=len(level))[parent]
    if sizes.sum() > room:
        raise InputError(
            "Sharing this table's blanks would cut its rows into too many pieces. "
            "Keep the blanks together, or limit the depth."
        )
    children = np.zeros(len(taken), dtype=RECORD)
    children["start"], children["stop"] = starts_of(sizes), sizes.cumsum()
    children["depth"], children["arrival"] = level[0]["depth"] + 1, taken - first_doors[parent]

    known = np.bincount(door, search.pieces[has_value])[taken]
    shares = known / np.bincount(parent, known)[parent]
    branch[has_value] = ((through > 0).cumsum() - 1)[door]
    lines, ranks = np.empty((2, len(search.columns.rows), sizes.sum()), dtype=np.uint32)
    below, pieces = search.columns._replace(rows=lines, ranks=ranks), np.empty(sizes.sum())
    ends = np.empty(len(children), dtype=int)
    copy_down = quickest(_copy_down, search.size)
    copy_down(search.columns, search.pieces, level, branch, below, pieces, children, shares, ends)
    is_in_set = np.empty(len(pieces), dtype=bool)
    return search._replace(columns=below, pieces=np.maximum(pieces, LIGHTEST_PIECE), is_in_set=is_in_set), children


@loop
def _ask(search: Search, level: Records, branches: Ints) -> None:
    """Note the branch of each piece that has a value for its node's question."""
    rows = search.columns.rows[-1]
    for node in level:
        if is_split(node):
            x, blank_code = search.cells[node["feature"]], search.blank_codes[node["feature"]]
            for at in range(node["start"], node["stop"]):
                if not is_blank(x[rows[at]], blank_code):
                    branches[at] = branch_taken(node, x[rows[at]], search.is_in_set[at])


@loop
def _copy_down(
    above: SortedColumns,
    pieces: Floats,
    level: Records,
    child_of_piece: Ints,
    below: SortedColumns,
    pieces_below: Floats,
    children: Records,
    shares: Floats,
    ends: Ints,
) -> None:
    """Copy each line into the children's stretches, in its order. A piece with no child of its own goes to them all."""
    first, piece_of_row, last_line = 0, above.branch_of, len(above.rows) - 1
    for node in level:
        start, stop, last = node["start"], node["stop"], first + node["fanout"]
        for at in range(start, stop):
            piece_of_row[above.rows[last_line, at]] = at
        for line in range(len(above.rows) if node["fanout"] else 0):
            for child in range(first, last):
                ends[child] = children[child]["start"]
            for at in range(start, stop):
                row = above.rows[line, at]
                own = child_of_piece[piece_of_row[row]]
                for child in range(first, last) if own == NO_BRANCH else range(own, own + 1):
                    below.rows[line, ends[child]], below.ranks[line, ends[child]] = row, above.ranks[line, at]
                    if line == last_line:
                        pieces_below[ends[child]] = pieces[at] * (shares[child] if own == NO_BRANCH else 1.0)
                    ends[child] += 1
        first = last


def _laid_out(tree: Tree) -> Tree:
    """From the leaves' pieces, leaf after leaf, to stretches that nest. Each node's heaviest branch comes first."""
    assert tree.shares is not None
    records, is_leaf = tree.records, tree.fanout == 0
    own = np.where(is_leaf, records["stop"] - records["start"], 0)
    sizes, starts = tree.gathered(own), np.zeros(len(tree), dtype=int)
    is_heaviest = np.zeros(len(tree), dtype=bool)
    is_heaviest[(tree.first_child + Signs.of([tree]).blank_branches)[~is_leaf]] = True
    for level in tree.levels[1:]:
        parents = tree.parent[level]
        order = np.lexsort((~is_heaviest[level], parents))
        along = starts_of(sizes[level][order])
        starts[level.start + order] = starts[parents] + along - along[tree.first_child[parents] - level.start]
    records["start"], records["stop"] = starts, starts + sizes
    order = np.argsort(starts.repeat(own), kind="stable")
    return replace(tree, rows=tree.rows[order], shares=tree.shares[order])
