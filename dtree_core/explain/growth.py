"""A whole tree in words and figures: its size, its levels, its features, and how easily it would change."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.fragility import Flip
from dtree_core.analysis.parts import Stage
from dtree_core.common.arrays import Floats, evenly_spaced
from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import sentences, targets, words
from dtree_core.explain.prose import paragraph, prose
from dtree_core.explain.steps import Block, Cell, Grid, Label
from dtree_core.explain.words import fixed
from dtree_core.model.questions import OneOf, Question
from dtree_core.model.records import Role
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree
from dtree_core.model.weights import heaviest

MOST_BARS, MOST_FLIPS, MOST_OF_A_SET = 10, 20, 4
MOST_NAMED = 3  # rows, or features, in a sentence

MORE_IFS = "… The Rules download has the rest."
TOO_TIDY = "One question is enough for this table. Add some rows that break its rule, and see how the tree grows."
ANY_OTHER, NO_ROWS = "any other", "no rows"  # on a dashed leaf's branch, and in its box


class Wording(NamedTuple):
    """What is said differently of classes and of a quantity."""

    lead: str
    unfinished: str  # a branch that needs another question
    leaves: str
    plot: str
    bar: str
    edits: str  # those that fragility tries
    too_many_edits: str


OF_CLASSES = Wording(
    lead="Each branch that is still mixed gets a new question of its own.",
    unfinished="A branch that is still mixed",
    leaves=(
        "A leaf can stay mixed, if you set a limit or no question can separate its rows. Its most common class wins."
    ),
    plot=prose("On the plot, each question cuts one rectangle, its [[region]], into smaller ones."),
    bar="The bar in a box shows its mix of classes",
    edits="ways to change one row's label",
    too_many_edits="This table is too large to try every single label change.",
)
OF_A_QUANTITY = Wording(
    lead="Each branch whose rows still differ gets a new question of its own.",
    unfinished="A branch whose rows still differ",
    leaves=prose(
        "A leaf gives one answer for all its rows: their [[mean]]. With more questions, the means come closer to the "
        "rows, so the misses get smaller. A leaf of one row never misses it, but that row may have been a lucky one."
    ),
    plot=prose(
        "On the plot, each question breaks one step into shorter ones, so a tree draws a staircase and never a "
        "slope. If you plot two features, each step is seen from above, as a rectangle: its [[region]]. "
        "A shade then shows how high it is."
    ),
    bar="The bar in a box runs from its lowest value to its highest",
    edits="ways to leave out one row",
    too_many_edits="This table is too large to try leaving out every single row.",
)


def wording(settings: Settings) -> Wording:
    return OF_A_QUANTITY if settings.impurity.is_for_quantity else OF_CLASSES


def how_it_grows(settings: Settings) -> list[str]:
    said = wording(settings)
    return [
        prose(
            "{} is just a smaller table, so the tree finds the best question for those rows. Using the same steps "
            "again is called [[recursion]]. Each question is a [[decision node]], and each answer at the end is a "
            "[[leaf]]. A node's [[depth]] is the number of questions above it.",
            said.unfinished,
        ),
        said.leaves,
        prose(
            "{} In the program, a later question is an “if” inside an earlier one. "
            "Nobody wrote those conditions: they were learned.",
            said.plot,
        ),
        prose("The tree is [[greedy]]. It takes the best question for now, and it never goes back to change one."),
    ]


class Bar(NamedTuple):
    name: str
    value: float
    shown: str


def support(node: Node) -> str:
    """What a box's prediction rests on."""
    if node.role is Role.PURE:
        return words.size(node)
    return words.support(node)


def set_in_brief(question: OneOf, named: int) -> str:
    """`is Blue or Red?`, naming only so many of the values."""
    values = [words.cell(value) for value in question.categories[:named]]
    more = len(question.categories) - named
    if not named:
        return f"is one of {more:,} values?"
    if more > 0:
        values.append(count(more, "other"))
    return f"is {listing(values, len(values), 'or')}?"


def question_in_brief(question: Question, table: Table) -> str:
    if isinstance(question, OneOf):
        return f"{question.feature} {set_in_brief(question, MOST_OF_A_SET)}"
    return f"{words.asks(question, table)}?"


def folded(node: Node, branches_shown: int) -> str:
    if branches_shown:
        return f"+ {count(len(node.children) - branches_shown, 'branch', 'branches')}"
    return f"+ {count(int(node.tree.leaves_under[node.index]), 'leaf', 'leaves')}"


def described(node: Node) -> str:
    """For a screen reader, and for a pointer that rests on the node."""
    table = node.tree.table
    does = f"asks {words.asks(node.question, table)}" if node.question else f"says {words.prediction(node)}"
    return f"{capital(words.place(node, 2))} {does}. Its rows are {sentences.census(node)}."


def spare_described(node: Node) -> str:
    said = sentences.without_a_branch(node)
    return said[0] if said else f"A value with no branch takes the answer of the node above: {words.prediction(node)}."


def under_the_tree(chosen: Node, has_letters: bool, has_spares: bool, has_pieces: bool) -> str:
    """It explains what the picture has: impurities in its boxes, a dashed leaf, and rows in pieces."""
    tree, said = chosen.tree, wording(chosen.tree.settings)
    impurity = tree.settings.impurity
    letter = f", and {impurity.letter} is its {impurity.name}" if has_letters and tree.depth else ""
    caption = f"Choose any box to see its calculation below. {said.bar}{letter}."
    if chosen.parent:
        caption = f"You chose {words.place(chosen, 2)}. Its calculation is below."
    if has_spares:
        own = targets.wording(tree.table).own_prediction
        caption += f" A value with no branch goes to “{ANY_OTHER}”, and takes the {own} of the node above."
    if has_pieces:
        caption += " A row with a blank goes down every branch, in pieces."
    return caption


def what_happened(stage: Stage, number: int, is_last: bool) -> str:
    tree, node = stage
    if is_last:
        return _ending(tree)
    if node:
        return _split(node, number)
    if tree.depth:
        return f"We join the tree after {count(tree.depth, 'question')}, close to the node that you chose."
    if not tree.table.classes:
        return prose("With no question, every row gets the same answer: the [[mean]], {}.", words.prediction(tree.root))
    right = f"{amount(tree.rows_right)} of the {amount(tree.root.size)} rows"
    return f"With no question, every row gets the same answer. That is right for only {right}."


def _split(node: Node, number: int) -> str:
    assert node.question
    table, children = node.tree.table, node.children
    asked = f"Question {number}, “{question_in_brief(node.question, table)}”,"
    sizes = listing([amount(child.size) for child in children], 5)
    if table.classes:
        said = f"{asked} splits {amount(node.size)} mixed rows into {sizes}."
    else:
        means = listing([words.prediction(child) for child in children], 5)
        said = f"{asked} splits {count(node.size, 'row')} into {sizes}, whose means are {means}."
    if node.tree.settings.shares_blanks and table.columns[node.question.feature].take(node.rows).blank.any():
        said += " A row with a blank is shared between the branches."
    return said


def _ending(tree: Tree) -> str:
    if not tree.depth:
        return paragraph(["This tree is a single leaf.", sentences.why_leaf(tree.root)])
    questions = count(len(tree) - tree.leaf_count, "question")
    impure = np.flatnonzero((tree.fanout == 0) & (tree.role != Role.PURE))
    if not len(impure) and tree.table.classes:
        return prose("After {}, every [[leaf]] is [[pure]], so the tree is finished.", questions)
    if not len(impure):
        return prose("After {}, the rows in each [[leaf]] have just one value, so the tree is finished.", questions)
    stops = f"Pruning has left {questions}." if _pruned_leaves(tree) else f"It stops after {questions}."
    leaf, why = tree.node(impure[0]), ""
    twins = _twins(leaf) if len(impure) == 1 else ""
    if not _pruned_leaves(tree):
        why = "Choose one to see why it has no question." if len(impure) > 1 else twins or sentences.why_leaf(leaf)
    if tree.table.classes:
        still = "1 leaf is" if len(impure) == 1 else f"{len(impure):,} leaves are"
        return paragraph([stops, f"{still} still mixed, so the rows vote.", _tied_vote(leaf, len(impure)), why])
    if twins:
        return prose("{} {} We take their [[mean]].", stops, twins)
    differ = count(len(impure), "leaf", "leaves")
    return paragraph([stops, prose("The rows still differ in {}, so we take their [[mean]].", differ), why])


def _twins(leaf: Node) -> str:
    """Nothing, unless its rows are alike in every feature, and both are few enough to name."""
    table, rows = leaf.tree.table, words.own_rows(leaf)
    can_be_named = 1 < len(rows) <= MOST_NAMED and 0 < len(table.features) <= MOST_NAMED
    if not can_be_named or leaf.reason is not Role.INSEPARABLE or table.features.has_blanks.any():
        return ""
    names = listing([table.row_name(row) for row in rows])
    features = listing([column.name for column in table.features])
    return f"Rows {names} have the same {features}, so no question can split them."


def _tied_vote(leaf: Node, mixed_leaves: int) -> str:
    """Only for a tree's one mixed leaf: of many, the boxes say enough."""
    if mixed_leaves > 1 or len(heaviest(leaf.counts)) < 2:
        return ""
    return f"It is a tie, and {leaf.prediction} wins only because its name comes first."


def _pruned_leaves(tree: Tree) -> int:
    return int(np.count_nonzero(tree.role == Role.PRUNED))


def pruning(tree: Tree) -> str | None:
    if not (cuts := _pruned_leaves(tree)):
        return None
    return prose("This tree grew larger, and then [[pruning]] cut it back in {}.", count(cuts, "place"))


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
    depths = evenly_spaced(tree.depth + 1, MOST_BARS)
    return [
        Bar(f"Depth {depth}" if depth else "At first", left[depth], words.figure(left[depth], tree.root))
        for depth in map(int, depths)
    ]


def good_enough(tree: Tree) -> str | None:
    """Asked only if the depth limit has stopped a leaf that could be split."""
    stopped = map(tree.node, np.flatnonzero(tree.role == Role.MAX_DEPTH))
    if not any(leaf.reason is Role.MAX_DEPTH for leaf in stopped):
        return None
    left = impurity_by_level(tree)
    before, after = words.figure(left[0], tree.root), words.figure(left[-1], tree.root)
    change = f"is still {after}" if before == after else f"has gone from {before} to {after}"
    return f"At depth {tree.depth} the weighted {tree.settings.impurity.name} {change}. Is that good enough?"


def importances(tree: Tree) -> tuple[str, list[Bar]]:
    """What the figures mean, and each feature's share of all the gain."""
    if tree.feature_gains.sum() <= tree.settings.impurity.tie(tree.root.impurity):
        return "No question in this tree gains anything, so no feature has any importance.", []
    meaning = (
        "Each feature's share of all that the tree's questions gain, so the shares add up to 1. "
        "A question with more rows counts for more."
    )
    return meaning, shares_of_gain(tree.table, tree.feature_gains)


def shares_of_gain(table: Table, gains: Floats) -> list[Bar]:
    """The least of many features share a bar."""
    shares = gains / gains.sum()
    order = np.argsort(-shares, kind="stable")
    named = order if len(order) <= MOST_BARS else order[: MOST_BARS - 1]
    bars = [Bar(table.features[at].name, shares[at], fixed(shares[at])) for at in named]
    if len(others := order[len(named) :]):
        rest = shares[others].sum()
        bars.append(Bar(capital(count(len(others), "other feature")), rest, fixed(rest)))
    return bars


def fragility(tree: Tree, flips: Sequence[Flip] | None) -> list[Block]:
    table = tree.table
    if not tree.depth:
        return ["This tree asks no question, so there is no feature at its root to change."]
    if flips is None:
        return [wording(tree.settings).too_many_edits]
    tries = len(table.counted_rows) * max(len(table.classes) - 1, 1)
    said = f"{len(flips):,} of the {tries:,} {wording(tree.settings).edits} would put another feature at the root."
    if words.is_weighted(tree.root):
        said += " Each change takes the row's whole weight with it."
    if not flips:
        return [said]
    header = ["Row", "From", "To", "New root"] if table.classes else ["Row left out", table.target.name, "New root"]
    rows = [[table.row_name(flip.row), *_edit(flip, table), flip.new_root] for flip in flips[:MOST_FLIPS]]
    return [said, Grid(header, rows), *sentences.cut_short(len(rows), len(flips), "changes")]


def _edit(flip: Flip, table: Table) -> list[Cell]:
    if flip.to_class is None:
        return [words.observed(table.y[flip.row], table)]
    return [Label(int(table.y[flip.row])), Label(flip.to_class)]
