"""The grower: give a node its best question, send its rows down the branches, and do the same for each child."""

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.learn.columns import divide
from dtree_core.learn.search import Presorted, Review, Search, branch_taken, choose_questions
from dtree_core.learn.sharing import grow_in_pieces
from dtree_core.model.records import RECORD, Records, is_split
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree


def grow_tree(
    table: Table, settings: Settings, review: Review | None = None, presorted: Presorted | None = None
) -> Tree:
    settings = settings.suited_to(table.target)
    search = Search.of(table, settings, presorted or table.counted_rows)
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
        children = _split(search, node, records[count:])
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
        children = quickest(_split, search.size)(search, level, records[count:])
        first, count = count, count + children
    return records[:count].copy()


def _level_by_level(records: Records, count: int) -> Records:
    """In place, since a copy could be as large as all the rest."""
    records.resize(count, refcheck=False)
    depths = records["depth"]
    order = depths.astype(np.min_scalar_type(depths.max())).argsort(kind="stable")  # small numbers sort quickest
    for field in RECORD.names or ():
        records[field] = records[field][order]
    return records


def _with_room_for_a_tree(roots: Records) -> Records:
    records = np.zeros(2 * roots[-1]["stop"], dtype=RECORD)  # each leaf has a row, and there are fewer other nodes
    records[: len(roots)] = roots
    return records


@loop
def _split(search: Search, level: Records, children: Records) -> int:
    """Send each node's rows down the branches of its question. Returns the number of children."""
    rows, branch_of, count = search.columns.rows[-1], search.columns.branch_of, 0
    for node in level:
        if not is_split(node):
            continue
        start, stop, x = node["start"], node["stop"], search.cells[node["feature"]]
        last_branch = 0
        for at, row in enumerate(rows[start:stop]):
            branch = branch_taken(node, x[row], search.is_in_set[start + at])
            branch_of[row], last_branch = branch, max(last_branch, branch)
        divide(search.columns, start, stop, last_branch, node["depth"] + 1 == search.max_depth or stop - start == 2)

        while start < stop:
            child, branch = children[count], branch_of[rows[start]]
            child["start"], child["depth"], child["arrival"] = start, node["depth"] + 1, branch
            while start < stop and (branch == last_branch or branch_of[rows[start]] == branch):
                start += 1
            child["stop"] = start
            node["fanout"] += 1
            count += 1
    return count
