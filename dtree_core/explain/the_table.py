"""Step 1: what a row, a feature, a class, a quantity and a count are. It uses no word of the later steps."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain.prose import Prose, prose
from dtree_core.explain.words import cell, census
from dtree_core.model.records import Role
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.model.weights import are_counts

Amounts = Mapping[str, Callable[[float], str]]  # for each column with a unit, its numbers in full

MOST_LISTED = 4
WHAT_IT_IS_FOR = "A decision tree learns from examples whose answers are already known."
TRY_IT = "You can change any cell. Every step is worked out again at once."


def a_row(noun: str, counts: Sequence[str] = ()) -> Prose:
    if counts:
        return prose("Each [[row]] describes one kind of {}.", noun)
    return prose("Each [[row]] is one {}.", noun)


def the_features(table: Table) -> Prose:
    names = [column.name for column in table.features]
    if not names:
        return prose("A [[feature]] is something that we know about each row. This table has none yet.")
    if len(names) == 1:
        return prose("The [[feature]] is what we know: {}.", names[0])
    return prose("The [[feature|features]] are what we know: {}.", listing(names, MOST_LISTED))


def units(table: Table, amounts: Amounts) -> list[str]:
    """For each feature whose name does not tell its unit plainly, what its first number stands for."""
    said = []
    for column in table.features:
        if column.name in amounts and column.is_number:
            for value in column.values[~column.blank][:1].tolist():
                unit = amounts[column.name](value).removeprefix(cell(value)).strip()
                if unit not in column.name.split():
                    said.append(_in_full(column.name, value, amounts))
    return said[:MOST_LISTED]


def _in_full(name: str, value: float, amounts: Amounts) -> str:
    return f"In “{name}”, {cell(value)} means {amounts[name](value)}."


def the_target(table: Table, amounts: Amounts) -> Prose:
    name = table.target.name
    if not table.classes:
        said = prose("The answer to predict is a number, called a [[quantity]]: {}.", name)
        return prose("{} {}", said, _in_full(name, table.y[0], amounts)) if name in amounts else said
    if len(table.classes) > MOST_LISTED:
        return prose("The [[class]] is the answer to predict: {}.", name)
    return prose("The [[class]] is the answer to predict: {}.", listing(table.classes, last="or"))


def the_counts(table: Table, counts: Sequence[str]) -> Prose:
    """With the first row that does not simply count once, as an example."""
    row = int(np.argmax(table.weights != 1))
    number = table.line(row) + 1
    if len(counts) > 1:
        own = np.flatnonzero(np.asarray(table.lines) == table.line(row))
        held = census(table.sums(own), table)
        return prose("Each class has a [[count column|column that counts it]]. Row {} stands for {}.", number, held)
    example = f"Row {number} counts as {count(table.weights[row], 'row')}."
    if not are_counts(table.weights):
        return prose("“{}” is each row’s [[row weight|weight]]: how much it counts. {}", counts[0], example)
    return prose("“{}” is a [[count column|count]]: how many there are of that kind. {}", counts[0], example)


def invitation(tree: Tree) -> str:
    table = tree.table
    name = table.target.name
    if len(table.classes) == 1:
        return f"Every row is {table.classes[0]}, so there is nothing to split yet. Try adding a row of another class."
    if not table.classes and tree.root.role is Role.PURE:
        return f"{name} is {cell(table.y[0])} in every row, so there is nothing to split yet. Try changing one of them."
    if not table.features:
        return "The table has no feature to ask about yet. You can add one under “Change the columns”."
    if tree.root.role is Role.INSEPARABLE:
        answers = "classes" if table.classes else "answers"
        return f"These rows have the same features but different {answers}, so no question can separate them."
    if not table.classes:
        return f"{name} goes from {cell(table.y.min())} to {cell(table.y.max())}. What makes it low or high?"
    if len(table.classes) > MOST_LISTED:
        return f"The rows fall into {len(table.classes)} classes. What makes them different?"
    classes = census(tree.root.counts, table)
    if (table.weights == 1).all() and _lines(table) == len(table):
        return f"There are {count(len(table), 'row')}: {classes}. What makes them different?"
    return f"Together the rows count as {amount(tree.root.size)}: {classes}. What makes them different?"


def _lines(table: Table) -> int:
    """How many of the sheet's rows are in the table."""
    return len(table) if table.lines is None else len(np.unique(table.lines))


def sample(table: Table, drawn: int) -> str:
    noun = "rows" if _lines(table) == len(table) else "counts"
    return f"The dots are {drawn} of the {len(table):,} {noun}."


def hint(tree: Tree) -> str:
    """Empty if the tree asks nothing."""
    if not (question := tree.root.question):
        return ""
    if all(child.role is Role.PURE for child in tree.root.children):
        enough = "That column alone is enough."
    else:
        enough = "It is a good place to start, though it may not be the whole story."
    return f"Look down the column “{question.feature}”. {enough} The next steps show how a tree finds this by itself."
