"""What a newcomer needs in order to read the pages about many trees: what the rows, the boxes and the signs are."""

from collections.abc import Iterable

from dtree_core.common.phrases import amount, indefinite, listing
from dtree_core.explain import words
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree

ROUNDING = "We round a figure only when we print it. The sign ≈ marks a sum that rounding puts a little off."


def the_rows(table: Table, noun: str) -> str:
    target = f"class: {listing(table.classes, 4, 'or')}" if table.classes else table.target.name
    return f"Here each row is {indefinite(noun)}, and the trees predict its {target}."


def the_boxes(tree: Tree, shown: Iterable[Node]) -> str:
    """For a picture of these nodes."""
    impurity = tree.settings.impurity
    said: list[str] = []
    if tree.depth:
        about = "how mixed its classes are" if tree.table.classes else "how spread out its values are"
        said.append(prose("In a box, {} is the {}: {}.", impurity.letter, term(impurity.name), about))
    if tree.table.classes and (mixed := next((node for node in shown if node.impurity and not node.question), None)):
        said.append(
            f"“{words.support(mixed)}” means that the leaf's rows count for {amount(mixed.size)} together, "
            f"and those of its own class for {amount(mixed.counts.max())}."
        )
    return paragraph(said)
