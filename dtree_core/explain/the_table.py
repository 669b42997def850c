"""Step 1: what a row, a feature and a class are. It uses no word of the later steps."""

from collections.abc import Callable, Mapping

import numpy as np

from dtree_core.common.phrases import count, listing
from dtree_core.explain.prose import Prose, prose
from dtree_core.explain.words import cell, tally
from dtree_core.model.records import Role
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

MOST_LISTED = 4
WHAT_IT_IS_FOR = "A decision tree learns from examples whose answers are already known."
TRY_IT = "You can change any cell. Every step is worked out again at once."


def a_row(noun: str) -> Prose:
    return prose("Each [[row]] is one {}.", noun)


def the_features(table: Table) -> Prose:
    names = [column.name for column in table.features]
    if not names:
        return prose("A [[feature]] is something that we know about each row. This table has none yet.")
    if len(names) == 1:
        return prose("The [[feature]] is what we know: {}.", names[0])
    return prose("The [[feature|features]] are what we know: {}.", listing(names, MOST_LISTED))


def units(table: Table, amounts: Mapping[str, Callable[[float], str]]) -> list[str]:
    """For each column that is written short, what its first number stands for."""
    said = []
    for column in table.features:
        if column.name in amounts and column.is_number:
            for value in column.values[~column.blank][:1].tolist():
                said.append(f"In “{column.name}”, {cell(value)} means {amounts[column.name](value)}.")
    return said[:MOST_LISTED]


def the_class(table: Table) -> Prose:
    if len(table.classes) > MOST_LISTED:
        return prose("The [[class]] is the answer to predict: {}.", table.target.name)
    return prose("The [[class]] is the answer to predict: {}.", listing(table.classes, last="or"))


def invitation(tree: Tree) -> str:
    table = tree.table
    if len(table.classes) == 1:
        return f"Every row is {table.classes[0]}, so there is nothing to split yet. Try adding a row of another class."
    if not table.features:
        return "The table has no feature to ask about yet. You can add one under “Change the columns”."
    if tree.root.role is Role.INSEPARABLE:
        return "These rows have the same features but different classes, so no question can separate them."
    if len(table.classes) > MOST_LISTED:
        return f"The rows fall into {len(table.classes)} classes. What makes them different?"
    tallies = [tally(rows, name) for rows, name in zip(np.bincount(table.y).tolist(), table.classes, strict=True)]
    return f"There are {count(len(table), 'row')}: {listing(tallies)}. What makes them different?"


def sample(table: Table, drawn: int) -> str:
    return f"The dots are {drawn} of the {len(table):,} rows."


def hint(tree: Tree) -> str:
    """Empty if the tree asks nothing."""
    if not (question := tree.root.question):
        return ""
    if tree.leaf_count == len(tree.root.children) and tree.rows_right == len(tree.table):
        enough = "That column alone is enough."
    else:
        enough = "It is a good place to start, though it may not be the whole story."
    return f"Look down the column “{question.feature}”. {enough} The next steps show how a tree finds this by itself."
