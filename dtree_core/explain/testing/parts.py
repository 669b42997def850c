"""What the test of a class and the test of a quantity both say."""

from typing import NamedTuple

from dtree_core.analysis.testing import Results
from dtree_core.common.phrases import amount, count
from dtree_core.explain import words
from dtree_core.explain.steps import Block
from dtree_core.model.routing import Route, Turn
from dtree_core.model.tree import Node

MOST_ROWS = 15
MOST_LEAVES = 5
MOST_TURNS = 6


class Part(NamedTuple):
    title: str
    blocks: list[Block]
    lists_rows: bool = False  # so a page can offer to follow one of them down the tree


def counting(found: Results) -> list[str]:
    if not found.is_weighted:
        return []
    return [f"Each row counts as many times as its count says, which makes {amount(found.size)} in all."]


def path(route: Route) -> str:
    """The answers that a row gave on its way down."""
    said = [_turn(turn) for turn in route.turns[-MOST_TURNS:]]
    if (skipped := len(route.turns) - len(said)) > 0:
        said.insert(0, count(skipped, "earlier question"))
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
