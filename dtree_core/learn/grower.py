"""The grower: give a node its best question, send its rows down the branches, and do the same for each child."""

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.learn.columns import SortedColumns, divide
from dtree_core.learn.search import Review, Search, branch_taken, choose_questions
from dtree_core.learn.sharing import grow_in_pieces
from dtree_core.model.records import RECORD, Records, is_split
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree


def grow_tree(table: Table, settings: Settings, review: Review | None = None) -> Tree:
    search = Search.of(table, settings, table.counted_rows)
    if search.shares_blanks:
        return grow_in_pieces(table, settings, search, review)
    if review:
        return Tree(table, settings, grow_under_review(search, search.root(), review), search.rows.copy())
    records = _with_room_for_a_tree(search.root())
    count = quickest(_grow, search.size)(search, records, np.empty(len(search.rows), dtype=np.int32))
    rows = search.rows.copy()
    del search  # to make room
    return Tree(table, settings, _level_by_level(records, count), rows)


@loop
def _grow(search: Search, records: Records, pending: Ints) -> int:
    """Finish each branch before the next, while its rows are in the processor's cache. Returns the number of nodes."""
    pending[0], waiting, count = 0, 1, 1
    while waiting:
        waiting -= 1
        index = pending[waiting]
        node = records[index : index + 1]
        choose_questions(search, node)
        children = _split(search.columns, search.cells, search.is_in_set, node, records[count:])
        for child in range(count + children - 1, count - 1, -1):
            pending[waiting] = child
            waiting += 1
        count += children
    return count


def grow_under_review(search: Search, roots: Records, review: Review) -> Records:
    """The same, a level at a time, for whoever wants a say in each."""
    records, first, count = _with_room_for_a_tree(roots), 0, len(roots)
    while first < count:
        level = records[first:count]
        search.choose(level)
        review(search, records[:count], level)
        children = quickest(_split, search.size)(search.columns, search.cells, search.is_in_set, level, records[count:])
        first, count = count, count + children
    return records[:count].copy()


def _level_by_level(records: Records, count: int) -> Records:
    """In place, since a copy could be as large as all the rest."""
    records.resize(count, refcheck=False)
    order = records["depth"].argsort(kind="stable")
    for field in RECORD.names or ():
        records[field] = records[field][order]
    return records


def _with_room_for_a_tree(roots: Records) -> Records:
    records = np.zeros(2 * roots[-1]["stop"], dtype=RECORD)  # each leaf has a row, and there are fewer other nodes
    records[: len(roots)] = roots
    return records


@loop
def _split(columns: SortedColumns, cells: Floats, is_in_set: Bools, level: Records, children: Records) -> int:
    """Send each node's rows down the branches of its question. Returns the number of children."""
    rows, branch_of, count = columns.rows[-1], columns.branch_of, 0
    for node in level:
        if not is_split(node):
            continue
        start, stop, x = node["start"], node["stop"], cells[node["feature"]]
        last_branch = 0
        for at, row in enumerate(rows[start:stop]):
            branch = branch_taken(node, x[row], is_in_set[start + at])
            branch_of[row], last_branch = branch, max(last_branch, branch)
        divide(columns, start, stop, last_branch)

        for at in range(start, stop):
            if at == start or branch_of[rows[at]] != branch_of[rows[at - 1]]:
                children[count]["start"], children[count]["depth"] = at, node["depth"] + 1
                children[count]["arrival"] = branch_of[rows[at]]
                node["fanout"] += 1
                count += 1
            children[count - 1]["stop"] = at + 1
    return count
