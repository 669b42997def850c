"""What the test of a class and the test of a quantity both say."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import pandas as pd

from dtree_core.analysis.testing import Results
from dtree_core.common.phrases import amount, count
from dtree_core.explain import words
from dtree_core.explain.steps import Block, Cell, Grid
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.routing import Route, Turn
from dtree_core.model.tree import Node
from dtree_core.tables.cases import written
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.grids import text_grid

MOST_ROWS = 15
MOST_LEAVES = 5
MOST_TURNS = 6


class Part(NamedTuple):
    title: str
    blocks: list[Block]
    lists_rows: bool = False  # so a page can offer to follow one of them down the tree


def who(found: Results) -> str:
    """What was tested."""
    if not isinstance(found.model, Ensemble):
        return "tree"
    return "forest" if found.model.plan.kind == "forest" else "ensemble"


def says(found: Results) -> str:
    """The title of a column of its answers."""
    return f"{who(found).capitalize()} says"


def counting(found: Results) -> list[str]:
    if not found.is_weighted:
        return []
    return [f"Each row counts as many times as its count says, which makes {amount(found.size)} in all."]


def with_paths(found: Results, header: list[str], rows: Mapping[int, list[Cell]]) -> Grid:
    """Some test rows' cells, and last the way that each went down the tree."""
    return Grid([*header, "Its path"], [[*cells, path(found.route(row))] for row, cells in rows.items()])


def path(route: Route) -> str:
    """The answers that a row gave on its way down."""
    return _chain([_turn(turn) for turn in route.turns[-MOST_TURNS:]], len(route.turns))


def _chain(last_answers: list[str], questions: int) -> str:
    skipped = questions - len(last_answers)
    said = [count(skipped, "earlier question"), *last_answers] if skipped else last_answers
    return " → ".join(said) or "The tree asks nothing"


def _turn(turn: Turn) -> str:
    feature = turn.question.feature
    if turn.stops:
        return f"{feature} = {words.cell(turn.value)}, which has no branch"
    if turn.had_no_branch:
        return f"{feature} is blank, so the heaviest branch"
    return words.condition(turn.question, turn.branch, turn.node.tree.table)


def ending(node: Node) -> str:
    """Where some rows ended: at a leaf, or at a question with no branch for them."""
    if question := node.question:
        return f"{words.address(node)}, with no branch for {question.feature}"
    return words.address(node)


def every_mistake(found: Results, decimal: DecimalMark = ".") -> pd.DataFrame:
    """A grid of all the rows that the tree did not get exactly right, however many, and where each ended."""
    tree = found.tree
    arrival = cache(lambda index: words.arrival(tree.node(index)))

    @cache
    def place(index: int) -> str:
        above = [index]
        while len(above) < MOST_TURNS and above[-1]:
            above.append(int(tree.parent[above[-1]]))
        said = _chain([arrival(one) for one in reversed(above) if one], int(tree.depths[index]))
        return f"{said} → no branch" if tree.fanout[index] else said

    wrong = found.wrong_rows
    leaves = found.leaves[wrong]
    rows = zip(
        map(found.rows.row_name, wrong.tolist()),
        written(found.rows.y[wrong], found.rows, decimal),
        written(found.predictions[wrong], tree.table, decimal),
        map(place, leaves.tolist()),
        strict=True,
    )
    return text_grid(rows, ["Row", "True", "Tree says", "Where it ended"])
