"""Why the trees of a forest differ: each draws its rows, and each node its features."""

from itertools import islice

import numpy as np

from dtree_core.analysis.forest import sample_of
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import count, listing
from dtree_core.explain import words
from dtree_core.explain.prose import paragraph, prose
from dtree_core.explain.steps import Block, Cell, Grid, Label
from dtree_core.learn.forest import Forest, features_drawn
from dtree_core.learn.working import Working
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree

QUESTION = "Can many trees do better than one?"
LEAD = (
    "Change a few rows, and a tree can change a lot. So we grow a forest: many trees, each on its own sample of rows."
)
WHICH_FEATURES = "Which features may each node ask about?"
MOST_NAMED, MOST_NODES = 40, 15
TIMES = {1: "once", 2: "twice"}


def how_drawn(forest: Forest) -> str:
    rows = len(forest.bag.rows)
    if rows == 1:
        return "The table has just one row, so every sample is that row, and every tree is the same."
    said = prose(
        "For each tree we pick a row blind, note it, and put it back, {} times. This is a [[bootstrap sample]]. "
        "A row that comes twice counts twice in every sum.",
        f"{rows:,}",
    )
    if rows == len(forest.table.counted_rows):
        return said
    return paragraph([said, "A row with a count stands for so many rows, and each of them can be picked."])


def chance_of_missing(forest: Forest) -> str:
    rows = len(forest.bag.rows)
    return (
        f"One pick misses a given row with a chance of {rows - 1}/{rows}. The chance that every pick misses it is "
        f"{rows - 1}/{rows} to the power {rows}, which is {words.fixed((1 - 1 / rows) ** rows)}. "
        "On average, a sample leaves out that share of the rows."
    )


def example(table: Table) -> str:
    """Of a sample that could be typed."""
    rows = table.counted_rows
    return ", ".join(table.row_name(rows[at % len(rows)]) for at in (0, 0, 2, 3)) + " …"


def table_title(shown: int, rows: int) -> str:
    which = "The table's rows" if shown == rows else f"{shown} of the table's {rows:,} rows"
    return f"{which}, and how often each was picked"


def times(number: int) -> str:
    return TIMES.get(number, f"{number:,} times")


def _names(table: Table, rows: Ints) -> str:
    return listing([table.row_name(row) for row in rows], 12)


def what_came(forest: Forest, tree: int, in_order: bool = True) -> str:
    table, sample = forest.table, sample_of(forest, tree)
    rows, picks = len(forest.bag.rows), len(sample.rows)
    said = []
    if in_order and picks <= MOST_NAMED:
        said.append(f"Its sample is {', '.join(table.row_name(row) for row in sample.rows)}.")
    if rows <= MOST_NAMED and rows == len(table.counted_rows):
        for number in np.unique(sample.times[sample.times > 1])[::-1].tolist():
            said.append(f"{_rows(table, np.flatnonzero(sample.times == number))} came {times(number)}.")
        missing = table.counted_rows[sample.times[table.counted_rows] == 0]
        said.append(f"{_rows(table, missing)} did not come at all." if len(missing) else "No row was left out.")
    else:
        said.append(
            f"In {count(picks, 'pick')}, {rows - sample.left_out:,} of the {rows:,} rows came at least once, "
            f"and {sample.left_out:,} did not come at all."
        )
    if picks != rows:
        said.append(f"This sample was given. It has {count(picks, 'pick')}, where a drawn one has {rows:,}.")
    return " ".join(said)


def _rows(table: Table, rows: Ints) -> str:
    return f"{'Row' if len(rows) == 1 else 'Rows'} {_names(table, rows)}"


def one_pick(table: Table, rows: Ints) -> str:
    """After these picks."""
    if not len(rows):
        return "Pick a row blind, note it, and put it back."
    so_far = int((rows == rows[-1]).sum())
    again = f" It has now come {times(so_far)}." if so_far > 1 else " We put it back, so it can come again."
    return f"Pick {len(rows)} is row {table.row_name(rows[-1])}.{again}"


def first_question(tree: Tree) -> str:
    """To follow the tree's name."""
    if question := tree.root.question:
        return f"starts by asking “{words.inquiry(question, tree.table)}”"
    return f"asks nothing, and always says {words.prediction(tree.root)}."


def what_a_node_may_ask(forest: Forest) -> str:
    table, features = forest.table, len(forest.table.features)
    drawn = features_drawn(table, forest.plan)
    if features < 2:
        return "A node has no choice of features in this table, so bagging and a random forest are the same."
    if forest.plan.kind == "bagging":
        return prose(
            "In [[bagging]], every node may ask about {}. So one strong feature can lead "
            "most of the trees, and then some of their mistakes are the same. A [[random forest]] makes them differ "
            "more: it lets each node ask only about a few features, drawn by chance.",
            "either feature" if features == 2 else f"any of the {features:,} features",
        )
    if drawn == features:
        return prose("Here each node draws all {} features, so this forest is the same as [[bagging]].", features)
    rule = f"the square root of {features:,}" if table.classes else f"a third of {features:,}"
    return paragraph(
        [
            prose(
                "In a [[random forest]], each node first draws {} of the {} features, and takes the best question "
                "among those. That makes the trees differ more, so fewer of them make the same mistake.",
                f"{drawn:,}",
                f"{features:,}",
            ),
            "" if forest.plan.features else f"The usual number is {rule}, rounded down, and at least 1.",
        ]
    )


def _answer(node: Node) -> Cell:
    return Label(int(node.tree.votes[node.index])) if node.tree.table.classes else words.prediction(node)


def nodes(forest: Forest, index: int) -> list[Block]:
    """The tree's first nodes, leaves and all."""
    tree = forest.trees[index]
    shown = list(islice(tree, MOST_NODES))
    rows: list[list[Cell]] = []
    for node in shown:
        if node.question:
            rows.append([words.address(node), _drawn_by(node), words.inquiry(node.question, tree.table), ""])
        else:
            rows.append([words.address(node), "", "", _answer(node)])
    return [Grid(["Node", "May ask about", "Asks", "Says"], rows), *_more(len(tree) - len(shown))]


def _drawn_by(node: Node) -> str:
    return listing(Working.of(node).allowed, 6) if node.tree.settings.draw else "any feature"


def _more(nodes: int) -> list[str]:
    return [f"The tree has {count(nodes, 'more node')}."] if nodes else []


def about_the_draws(forest: Forest, index: int, shown: list[tuple[Node, list[str]]]) -> list[str]:
    tree = forest.trees[index]
    if not shown:
        return [f"Tree {index + 1} {first_question(tree)}"]
    said = ["A filled name is the feature that the node chose."]
    if any(len(names) < len(forest.table.features) for _, names in shown):
        said.append("It was free to choose any name that is not crossed out.")
    if any(len(names) > features_drawn(forest.table, forest.plan) for _, names in shown):
        said.append("Where the features that a node drew could not divide its rows, it drew again.")
    if (asking := len(tree) - tree.leaf_count) > len(shown):
        said.append(f"These are the first {len(shown)} of the tree's {asking:,} questions.")
    return said
