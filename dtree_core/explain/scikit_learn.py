"""Why scikit-learn's tree may differ from this one."""

from collections.abc import Iterator

import numpy as np

from dtree_core.common import phrases
from dtree_core.explain import words
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.table import Column, Table
from dtree_core.model.tree import Tree

MOST_NODES, MOST_CELLS_CHECKED = 100, 20_000  # beyond these, no search is made for ties
LARGEST = 1e30  # scikit-learn adds up numbers in 32 bits
SMALLEST_GAP = 1e-7  # scikit-learn takes numbers closer than this for one
STAND_INS = {  # the criteria that scikit-learn lacks
    "gain-ratio": "scikit-learn has no gain ratio, so this program uses information gain.",
    "error": "scikit-learn cannot score a question by the error rate, so this program uses Gini impurity.",
    "sd": "scikit-learn cannot score a question by the standard deviation, so this program uses the variance.",
}


def comparison(tree: Tree) -> list[str]:
    if not tree.table.features:
        return ["scikit-learn needs at least one feature, and this table has none."]
    alike = "divides the rows just as our tree does" if tree.table.classes else "predicts just as our tree does"
    return list(differences(tree)) or [f"On this table, scikit-learn {alike}."]


def differences(tree: Tree) -> Iterator[str]:
    table, settings = tree.table, tree.settings
    numeric = [column for column in table.features if column.is_number]
    if settings.criterion in STAND_INS:
        yield STAND_INS[settings.criterion]
    if settings.is_multiway and len(numeric) < len(table.features):
        yield "scikit-learn asks only yes-or-no questions, so it cannot give each word a branch of its own."
    if settings.tries_sets and any(len(column.codes) > 3 for column in table.features):
        yield "scikit-learn asks about one word at a time, so it cannot ask about a set of them."
    if settings.prune and settings.prune != "cost-complexity":
        yield f"scikit-learn has no {settings.prune} pruning, so its tree is not pruned."
    if settings.min_gain:
        yield "It multiplies a gain by the node's share of the rows before it checks your limit, so it may stop sooner."
    if settings.shares_blanks and table.features.has_blanks.any():
        yield "It sends a row with a blank down one branch, and cannot share it between them."
    elif any(column.blank.any() for column in numeric):
        yield "Where blank numbers gain as much on either side, it may choose the other side."
    if not table.classes and _is_too_fine(table):
        yield f"It squares the values of “{table.target.name}” as they are, so rounding may hide small differences."
    if blurred := [f"“{column.name}”" for column in numeric if _is_blurred(column)]:
        yield f"It keeps numbers less exactly, so it cannot tell some values of {phrases.listing(blurred)} apart."
    if list(table.classes) != sorted(table.classes):
        yield "It sorts the classes in another order, so a tied vote may go another way."
    yield from _ties(tree)


def _is_too_fine(table: Table) -> bool:
    """scikit-learn takes a variance under 2e-16 for 0, and finds it as a difference of two large squares."""
    amounts = np.unique(table.y)
    return bool((np.diff(amounts) < 1e-5 * max(1.0, abs(amounts).max())).any())


def _is_blurred(column: Column) -> bool:
    kept = column.distinct.clip(-LARGEST, LARGEST).astype(np.float32)
    return bool((kept[1:] <= kept[:-1] + np.float32(SMALLEST_GAP)).any())


def _ties(tree: Tree) -> Iterator[str]:
    rule = (
        "Between tied features it picks at random, and between tied cuts of one number it takes the lowest. "
        "We take the widest gap, then the earlier column."
    )
    if len(tree) > MOST_NODES or len(tree.table) * len(tree.table.features) > MOST_CELLS_CHECKED:
        yield f"Some questions may tie. {rule}"
        return
    grown = grow_tree(tree.table, tree.settings) if tree.settings.prune else tree  # a tie may decide what is pruned
    if tied := next((node for node in grown if node.question and len(Working.of(node).tied) > 1), None):
        yield f"Questions tie at {words.place(tied)}. {rule}"
