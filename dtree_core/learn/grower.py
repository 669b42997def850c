"""The grower. It gives each node of a level its best question, splits them, and does the same for their children."""

from collections.abc import Callable

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.learn.columns import SortedColumns, divide
from dtree_core.learn.search import Search
from dtree_core.model.records import RECORD, Records, Role, is_split, yes_or_no
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

# Before a level splits, a review may change its questions. It is given the nodes so far, the position of the level's
# first, its depth, and the rows in their present order.
Review = Callable[[Records, int, int, Ints], None]


def grow_tree(table: Table, settings: Settings, review: Review | None = None) -> Tree:
    search = Search.of(table, settings, table.counted_rows)
    records = grow_records(search, search.root(), settings.max_depth, review)
    return Tree(table, settings, records, search.rows.copy())


def grow_records(search: Search, roots: Records, max_depth: int | None, review: Review | None) -> Records:
    records = np.zeros(2 * len(search.rows), dtype=RECORD)  # each leaf has a row, and there are fewer other nodes
    records[: len(roots)] = roots
    split, branch_of = quickest(_split, search.size), np.empty(search.cells.shape[1], dtype=np.uint32)
    depth, first, count = 0, 0, len(roots)
    while first < count:
        search.choose(records[first:count], is_deepest=depth == max_depth)
        if review:
            review(records[:count], first, depth, search.rows)
        children = split(search.columns, search.cells, records[first:count], records[count:], branch_of)
        depth, first, count = depth + 1, count, count + children
    records.resize(count, refcheck=False)  # in place, since a copy could be as large as all the rest
    return records


@loop
def _split(columns: SortedColumns, cells: Floats, level: Records, children: Records, branch_of: Ints) -> int:
    """Send each node's rows down the branches of its question. Returns the number of children."""
    count = 0
    for node in level:
        if not is_split(node):
            continue
        start, stop, x = node["start"], node["stop"], cells[node["feature"]]
        rows, last_branch = columns.rows[-1], 0
        for row in rows[start:stop]:
            branch = int(x[row]) if node["role"] == Role.WHICH else yes_or_no(node, x[row])
            branch_of[row], last_branch = branch, max(last_branch, branch)
        divide(columns, start, stop, branch_of, last_branch)

        for at in range(start, stop):
            if at == start or branch_of[rows[at]] != branch_of[rows[at - 1]]:
                children[count]["start"], children[count]["arrival"] = at, branch_of[rows[at]]
                node["fanout"] += 1
                count += 1
            children[count - 1]["stop"] = at + 1
    return count
