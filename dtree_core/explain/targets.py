"""What is said one way of classes and another way of a quantity."""

import numpy as np

from dtree_core.common.phrases import amount, count
from dtree_core.explain import formulas, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Cell, Label, Mix
from dtree_core.explain.words import fixed
from dtree_core.learn.split import Split
from dtree_core.model.impurity import ERROR, SD, Impurity
from dtree_core.model.table import Table
from dtree_core.model.tree import Node
from dtree_core.model.weights import heaviest

MOST_ADDED = 5  # values, one by one in a sentence; of more, only their total is given


class OfClasses:
    answer = "class"
    answers = "classes"
    impure = "mixed"
    own_prediction = "vote"
    branch_titles: tuple[str, ...] = ("Rows",)

    def census(self, node: Node) -> str:
        return words.census(node.counts, node.tree.table)

    def what_is_measured(self, measure: Impurity) -> str:
        how = "max means “the largest”" if measure is ERROR else "Σ means “add up”"
        return (
            f"At each node, we first measure how mixed the classes are. That is the {measure.name}, written "
            f"{measure.letter}. In its formula, each p is one class's share of the rows, and {how}."
        )

    def how_impure(self, node: Node) -> str:
        present = node.counts[node.counts > 0]
        measure = node.tree.settings.impurity
        if len(present) == 1:
            said = "These rows are [[pure]]: they all have one class. There is no doubt, so the {} is 0."
            return prose(said, measure.name)
        most = fixed(measure.of(np.ones(len(present), dtype=int)))
        if len(heaviest(present)) == len(present):
            return (
                f"The {len(present)} classes are evenly mixed, so a guess is as hard as it can be. "
                f"With {len(present)} classes, the {measure.name} never goes above {most}."
            )
        return (
            f"If all the rows had one class, the {measure.name} would be 0. "
            f"An even mix of {len(present)} would give {most}."
        )

    def agreement(self, node: Node) -> str:
        if len(node.rows) == 1:
            return f"Its one row is {node.prediction}"
        return f"{words.every_row(node)} are {node.prediction}"

    def how_it_predicts(self, node: Node, where: str) -> str:
        most = node.counts.max()
        if np.count_nonzero(node.counts) == 1:
            rows = "The one row" if len(node.rows) == 1 else words.every_row(node)
            return f"{rows} {where} voted {node.prediction}."
        if len(heaviest(node.counts)) > 1:
            return (
                f"The vote {where} is tied ({self.census(node)}). "
                f"We take {node.prediction}, only because its name comes first in order."
            )
        if words.is_weighted(node):
            return (
                f"Each row {where} votes with its weight, and “{node.prediction}” gets {amount(most)} of the "
                f"{amount(node.size)} ({self.census(node)})."
            )
        return f"{amount(most)} of the {count(node.size, 'row')} {where} voted {node.prediction} ({self.census(node)})."

    def no_gain(self, measure: Impurity) -> str:
        if measure is ERROR:
            return (
                "One class is still among the commonest in every branch, so just as many rows are wrong as before. "
                "By the error rate, this question gains nothing by itself."
            )
        return "Each branch has the same mix as its parent, so this question gains nothing by itself."

    def branch_cells(self, split: Split, branch: int, whole: Table, brief: bool) -> list[Cell]:
        return [Mix(split.counts[branch], brief)]

    def target_cell(self, table: Table, row: int) -> Cell:
        return Label(int(table.y[row]))


class OfQuantity:
    answer = "value"
    answers = "values"
    impure = "spread out"
    own_prediction = "mean"
    branch_titles: tuple[str, ...] = ("Rows", "Mean")

    def census(self, node: Node) -> str:
        table = node.tree.table
        low, high = table.y[node.rows].min(), table.y[node.rows].max()
        if low == high:
            return f"the value {words.observed(low, table)}"
        ends = f"from {words.observed(low, table)} to {words.observed(high, table)}"
        return f"values {ends}, with a mean of {words.prediction(node)}"

    def what_is_measured(self, measure: Impurity) -> str:
        said = (
            "At each node, we first measure how spread out the values are. We find their mean, square each value's "
            "distance from it, and take the mean of those squares. That is the variance"
        )
        if measure is SD:
            said += ", and its square root is the standard deviation"
        return (
            f"{said}, written {measure.letter}. In the formulas, each y is one row's value, n is the number of rows, "
            "and Σ means “add up”. We divide by n, and not by n − 1 as some calculators do."
        )

    def how_impure(self, node: Node) -> str:
        name = node.tree.settings.impurity.name
        if not node.impurity:
            return prose("These rows all have the same value. There is no [[spread]], so the {} is 0.", name)
        return (
            f"If all the rows had the same value, the {name} would be 0. "
            f"The further they lie from their mean, {words.prediction(node)}, the larger it is."
        )

    def agreement(self, node: Node) -> str:
        if len(node.rows) == 1:
            return f"Its one row has {self.census(node)}"
        return f"{words.every_row(node)} have {self.census(node)}"

    def how_it_predicts(self, node: Node, where: str) -> str:
        if not node.impurity:
            rows = "The one row" if len(node.rows) == 1 else "Every row"
            return f"{rows} {where} has {self.census(node)}."
        mean = formulas.mean(formulas.Group.of(node))
        how = ", each counted by its weight" if words.is_weighted(node) else ""
        working = mean.numbers if len(node.rows) <= MOST_ADDED and not how else mean.terms
        return (
            f"We take the mean of the {count(len(node.rows), 'row')} {where}{how}: "
            f"{working} {mean.relation} {mean.result}."
        )

    def no_gain(self, measure: Impurity) -> str:
        return "Each branch has the same mean as its parent, and this question gains nothing by itself."

    def branch_cells(self, split: Split, branch: int, whole: Table, brief: bool) -> list[Cell]:
        group = formulas.Group.in_branch(split, branch)
        return [amount(len(group.rows)), words.quantity(group.mean, whole) if len(group.rows) else "none"]

    def target_cell(self, table: Table, row: int) -> Cell:
        return words.observed(table.y[row], table)


def wording(table: Table) -> OfClasses | OfQuantity:
    return OfClasses() if table.classes else OfQuantity()
