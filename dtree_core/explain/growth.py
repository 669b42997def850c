"""A whole tree in words and figures: its size, its levels, its features, and how easily it would change."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.fragility import Flip
from dtree_core.analysis.parts import Stage
from dtree_core.common.arrays import Floats
from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Cell, Grid, Label
from dtree_core.explain.words import fixed
from dtree_core.model.impurity import TIE
from dtree_core.model.records import Role
from dtree_core.model.tree import Node, Tree

MOST_BARS, MOST_FLIPS = 10, 20

MORE_IFS = "… The Rules download has the rest."
TOO_TIDY = "One question is enough for this table. Add some rows that break its rule, and see how the tree grows."
HOW_IT_GROWS = (
    prose(
        "A branch that is still mixed is just a smaller table, so the tree finds the best question for those rows. "
        "Using the same steps again is called [[recursion]]. Each question is a [[decision node]], and each answer at "
        "the end is a [[leaf]]. A node's [[depth]] is the number of questions above it."
    ),
    "A leaf can stay mixed, if you set a limit or no question can separate its rows. Its most common class wins.",
    prose(
        "On the plot, each question cuts one rectangle, its [[region]], into smaller ones. In the program, a later "
        "question is an “if” inside an earlier one. Nobody wrote those conditions: they were learned."
    ),
    prose("The tree is [[greedy]]. It takes the best question for now, and it never goes back to change one."),
)


class Bar(NamedTuple):
    name: str
    value: float
    shown: str


def votes_for(node: Node) -> str:
    """How many of its rows have the class that it predicts."""
    most = node.counts.max()
    return count(node.size, "row") if most == node.size else f"{amount(most)} of {amount(node.size)}"


def folded(node: Node, branches_shown: int) -> str:
    if branches_shown:
        return f"+ {count(len(node.children) - branches_shown, 'branch', 'branches')}"
    return f"+ {count(int(node.tree.leaves_under[node.index]), 'leaf', 'leaves')}"


def described(node: Node) -> str:
    """For a screen reader, and for a pointer that rests on the node."""
    table = node.tree.table
    does = f"asks {words.asks(node.question, table)}" if node.question else f"says {node.prediction}"
    return f"{capital(words.place(node, 2))} {does}. Its rows are {sentences.census(node)}."


def under_the_tree(chosen: Node) -> str:
    if not chosen.parent:
        return "Choose any box to see its calculation below. The bar in a box shows its mix of classes."
    return f"You chose {words.place(chosen, 2)}. Its calculation is below."


def what_happened(stage: Stage, number: int, is_last: bool) -> str:
    tree, node = stage
    if is_last:
        return _ending(tree)
    if not node and tree.depth:
        return f"We join the tree after {count(tree.depth, 'question')}, close to the node that you chose."
    if not node:
        right = f"{tree.rows_right:,} of the {tree.root.size:,} rows"
        return f"With no question, every row gets the same answer. That is right for only {right}."
    assert node.question
    sizes = listing([amount(child.size) for child in node.children], 5)
    return (
        f"Question {number}, “{words.asks(node.question, tree.table)}?”, splits {node.size:,} mixed rows into {sizes}."
    )


def _ending(tree: Tree) -> str:
    if not tree.depth:
        return f"This tree is a single leaf. {sentences.why_leaf(tree.root)}"
    questions = count(len(tree) - tree.leaf_count, "question")
    if mixed := np.count_nonzero((tree.fanout == 0) & (tree.role != Role.PURE)):
        still = "1 leaf is" if mixed == 1 else f"{mixed:,} leaves are"
        return prose("It stops after {}. {} still mixed, so the rows vote.", questions, still)
    return prose("After {}, every [[leaf]] is [[pure]], so the tree is finished.", questions)


def agreeing_splits(tree: Tree) -> list[str]:
    """A word on the first split whose leaves all say the same, and how many others there are."""
    found = np.flatnonzero(sentences.has_agreeing_leaves(tree))
    if not len(found):
        return []
    first = tree.node(found[0])
    said = [f"Look at {words.place(first)}.", *sentences.leaves_agree(first)]
    if len(found) > 1:
        said.append(f"The tree has {count(len(found) - 1, 'more split')} whose leaves agree.")
    return [" ".join(said)]


def impurity_by_level(tree: Tree) -> Floats:
    """The size-weighted impurity of the leaves, were the tree to stop at each depth."""
    return tree.down_to_each_depth(tree.sizes * tree.impurities) / tree.root.size


def levels_title(tree: Tree) -> str:
    return f"Weighted {tree.settings.impurity.name} left"


def levels(tree: Tree) -> list[Bar]:
    """Every depth; of a deep tree, a few that are evenly spaced."""
    left = impurity_by_level(tree)
    depths = np.unique(np.linspace(0, tree.depth, MOST_BARS).round().astype(int))
    return [
        Bar(f"Depth {depth}" if depth else "At first", left[depth], fixed(left[depth])) for depth in map(int, depths)
    ]


def good_enough(tree: Tree) -> str | None:
    """Asked only if the depth limit has stopped a leaf that could be split."""
    stopped = map(tree.node, np.flatnonzero(tree.role == Role.MAX_DEPTH))
    if not any(leaf.reason is Role.MAX_DEPTH for leaf in stopped):
        return None
    left = impurity_by_level(tree)
    before, after = fixed(left[0]), fixed(left[-1])
    change = f"is still {after}" if before == after else f"has gone from {before} to {after}"
    return f"At depth {tree.depth} the weighted {tree.settings.impurity.name} {change}. Is that good enough?"


def importances(tree: Tree) -> tuple[str, list[Bar]]:
    """What the figures mean, and each feature's share of all the gain. The least of many features share a bar."""
    total = tree.feature_gains.sum()
    if total <= TIE:
        return "No question in this tree gains anything, so no feature has any importance.", []
    shares = tree.feature_gains / total
    order = np.argsort(-shares, kind="stable")
    named = order if len(order) <= MOST_BARS else order[: MOST_BARS - 1]
    bars = [Bar(tree.table.features[at].name, shares[at], fixed(shares[at])) for at in named]
    if len(others := order[len(named) :]):
        rest = shares[others].sum()
        bars.append(Bar(capital(count(len(others), "other feature")), rest, fixed(rest)))
    meaning = (
        "Each feature's share of all that the tree's questions gain, so the shares add up to 1. "
        "A question with more rows counts for more."
    )
    return meaning, bars


def fragility(tree: Tree, flips: Sequence[Flip] | None) -> list[Block]:
    table = tree.table
    if not tree.depth:
        return ["This tree asks no question, so there is no feature at its root to change."]
    if flips is None:
        return ["This table is too large to try every single label change."]
    tries = len(table) * (len(table.classes) - 1)
    said = f"{len(flips):,} of the {tries:,} ways to change one row's label would put another feature at the root."
    if not flips:
        return [said]
    rows: list[list[Cell]] = [
        [table.row_name(flip.row), Label(int(table.y[flip.row])), Label(flip.to_class), flip.new_root]
        for flip in flips[:MOST_FLIPS]
    ]
    return [said, Grid(["Row", "From", "To", "New root"], rows), *sentences.cut_short(len(rows), len(flips), "changes")]
