"""What these questions are set on: a few rows, and a stump in words."""

from collections.abc import Callable, Mapping

import numpy as np

from dtree_core.classroom.figures import PLAIN, Scale
from dtree_core.explain import words
from dtree_core.explain.figures import spread_of
from dtree_core.explain.steps import Grid
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

MOST_ROWS, ROWS_OF_A_LARGE_TABLE = 14, 10


def few_rows(table: Table) -> Table:
    """Few enough to do by hand, each counted once. The others weigh 0, so that every row keeps its place."""
    rows = table.counted_rows
    if table.lines is not None:  # a line with a count for each class stands for its commonest
        heaviest_first = rows[np.argsort(-table.weights[rows], kind="stable")]
        rows = heaviest_first[np.unique(table.lines[heaviest_first], return_index=True)[1]]
    if len(rows) > MOST_ROWS:
        in_order = rows[np.argsort(table.y[rows], kind="stable")]  # so that a rare class has its chance
        rows = in_order[np.linspace(0, len(rows) - 1, ROWS_OF_A_LARGE_TABLE).round().astype(int)]
    return table.weighted(np.bincount(rows, minlength=len(table)))


def scale_of(table: Table) -> Scale:
    return PLAIN if table.classes else Scale.of(spread_of(table))


def target_of(table: Table, row: int) -> str:
    return table.classes[table.y[row]] if table.classes else words.observed(table.y[row], table)


def grid(table: Table, tree: Tree | None = None, more: Mapping[str, Callable[[int], str]] | None = None) -> Grid:
    """The rows, with the features that the tree asks about, their target, and any more columns."""
    asked = [table.features[at] for at in tree.features_asked] if tree else []
    more = more or {}
    lines = [
        [
            table.row_name(row),
            *(words.cell(column.value(row)) for column in asked),
            target_of(table, row),
            *(cell(row) for cell in more.values()),
        ]
        for row in table.counted_rows.tolist()
    ]
    return Grid(["Row", *(column.name for column in asked), table.target.name, *more], lines)


def in_words(stump: Tree) -> str:
    if not stump.depth:
        return f"This round's tree asks nothing, and always says {words.prediction(stump.root)}."
    rules = (f"{words.prediction(leaf)} if {words.arrival(leaf)}" for leaf in stump.root.children)
    return f"This round's stump says {'; '.join(rules)}."
