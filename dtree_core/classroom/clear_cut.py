"""Telling which tables can be worked by hand to one right answer.

Most random tables have a tie somewhere. So a batch is grown together, as so many roots, and only the few that get
through that sieve are looked at closely.
"""

from dataclasses import replace

import numpy as np

from dtree_core.classroom.lesson import Lesson
from dtree_core.common.arrays import Floats
from dtree_core.learn.grower import grow_tree, grow_under_review
from dtree_core.learn.offers import Notebook
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working
from dtree_core.model.impurity import TIE
from dtree_core.model.records import Record, Records, Role
from dtree_core.model.routing import trace
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.tables.cases import read_case


def sieve(batch: Table, tables: int, settings: Settings, depth: int) -> dict[int, Record]:
    """The root of each table that has the depth, and at each node one question that gains clearly the most."""
    rows = len(batch) // tables
    search = Search.of(batch, replace(settings, max_depth=depth), batch.counted_rows, roots=tables)
    search = search._replace(notebook=Notebook.of(search.size, nodes=len(batch)))
    depths = np.zeros(tables, dtype=int)
    cells = batch.features.cells.reshape(-1, tables, rows)
    is_spoiled = (cells.min(axis=2) == cells.max(axis=2)).any(axis=0)  # a feature is constant
    levels = []

    def review(search: Search, _: Records, level: Records) -> None:
        gains = search.notebook.written["gain"]
        table_of = level["start"] // rows
        node_of = search.notebook.ends[: len(level)].searchsorted(np.arange(len(gains)), side="right")
        best = np.zeros(len(level))
        np.maximum.at(best, node_of, gains)
        bar = best - _margin(settings, level["impurity"])
        near_best = np.bincount(node_of, gains > bar[node_of], len(level))
        is_spoiled[table_of[~np.isin(level["role"], _endings(settings)) & (near_best != 1)]] = True
        level["role"][is_spoiled[table_of]] = Role.UNSPLIT
        depths[table_of] = level["depth"]
        search.notebook.filled[0] = 0
        levels.append(level.copy())

    grow_under_review(search, search.root(tables), review)
    return {at: levels[0][at] for at in np.flatnonzero(~is_spoiled & (depths == depth)).tolist()}


def _margin(settings: Settings, impurity: Floats | float) -> Floats | float:
    """A winner's least lead, at a node of this impurity."""
    if settings.impurity.is_for_quantity:
        return np.maximum(0.03 * impurity, 0.05)
    return 0.02 if settings.impurity.is_in_bits else 0.01


def _endings(settings: Settings) -> list[Role]:
    """The reasons that a leaf may have."""
    return [Role.PURE] if settings.max_depth is None else [Role.PURE, Role.MAX_DEPTH]


def has_one_right_answer(lesson: Lesson, depth: int) -> bool:
    tree = grow_tree(lesson.sheet.table, lesson.settings)
    if tree.depth != depth or not np.isin(tree.role[tree.fanout == 0], _endings(lesson.settings)).all():
        return False
    if has_tied_leaf(tree) or any(turn.had_no_branch for turn in trace(tree, read_case(lesson.case, tree.table)).turns):
        return False
    return all(_leads_clearly(Working.of(node)) for node in tree if node.question)


def has_tied_leaf(tree: Tree) -> bool:
    leaves = (node for node in tree if tree.table.classes and not node.question)
    return any(np.count_nonzero(leaf.counts == leaf.counts.max()) > 1 for leaf in leaves)


def _leads_clearly(working: Working) -> bool:
    """Whether the winner gains something, and no rounding on the way could make another question seem its equal."""
    winner = working.winner
    margin = _margin(working.settings, working.impurity)
    assert winner
    least_gain = working.mean_gain if working.settings.by_ratio else 0.0
    if winner.gain < margin or TIE < winner.gain - least_gain < margin / 4:
        return False
    near = 0
    for name in working.table.columns:
        offers = working.sweep(name).offers
        if name == winner.question.feature:
            is_near = offers["gain"] > winner.gain - margin
        else:
            is_near = (offers["score"] > winner.score - margin) & (offers["gain"] > least_gain - margin)
        near += int(is_near.sum())
    return near == 1
