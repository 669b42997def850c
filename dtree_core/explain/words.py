"""Numbers, questions and nodes as people say them. All of it is plain text."""

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import amount, count, listing
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO, YES, AtMost, Equals, OneOf, Question, YesOrNo
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table, Value
from dtree_core.model.tree import Node

BLANK = "(blank)"
OR_BLANK = " or blank"


def allowed(noun: str, settings: Settings) -> str:
    """A least leaf size rules questions out, so "no question" is then true only of the allowed ones."""
    return f"allowed {noun}" if settings.min_leaf > 1 else noun


def fixed(result: float, places: int = 3) -> str:
    """A computed figure, rounded as by hand: 0.0625 is 0.063, and nothing is −0.000."""
    return f"{result * (1 + 1e-12):z.{places}f}".replace("-", "−")


def apart(first: float, *others: float) -> list[str]:
    """Figures that a sentence compares, with as many decimals as show how the first differs from the others."""
    unequal = [other for other in others if abs(other - first) > TIE]
    places = 3
    while any(fixed(other, places) == fixed(first, places) for other in unequal):
        places += 1
    return [fixed(figure, places) for figure in (first, *others)]


def cell(value: Value) -> str:
    """A value from a table, in full."""
    if value is None:
        return BLANK
    if isinstance(value, str):
        return value
    return repr(float(value) + 0.0).removesuffix(".0").replace("-", "−")


def threshold(exact: float, column: Column, also: float = np.inf) -> str:
    """A threshold, shortened only so far that it still sends every row, and `also`, the same way."""
    if float(f"{exact:.7g}") == exact:
        return cell(exact)
    rounded = [float(f"{exact:.{digits}g}") for digits in range(5, 18)]
    rows_below = np.searchsorted(column.distinct, rounded, side="right") + np.less_equal(also, rounded)
    return cell(rounded[int(np.argmax(rows_below == rows_below[-1]))])


def asks(question: Question, table: Table) -> str:
    """`Age ≤ 32.5`, `Color = Red`, `Color is one of Blue, Red`, or for a multiway split just `Outlook`."""
    if isinstance(question, YesOrNo):
        return _holds(question, YES, table)
    return question.feature


def answer(question: Question, branch: int) -> str:
    """What is written on a branch."""
    if not isinstance(question, YesOrNo):
        return cell(question.categories[branch])
    takes_blanks = isinstance(question, AtMost) and question.blanks == branch
    return ("YES", "NO")[branch] + (OR_BLANK if takes_blanks else "")


def condition(question: Question, branch: int, table: Table) -> str:
    """What is true of the rows on a branch: `Age > 32.5`, `Color ≠ Red`, `Outlook = Sunny`."""
    if not isinstance(question, YesOrNo):
        return _holds(Equals(question.feature, question.categories[branch]), YES, table)
    takes_blanks = isinstance(question, AtMost) and question.blanks == branch
    return _holds(question, branch, table) + (OR_BLANK if takes_blanks else "")


def _holds(question: YesOrNo, branch: int, table: Table) -> str:
    if isinstance(question, AtMost):
        cut = threshold(question.threshold, table.columns[question.feature])
        return f"{question.feature} {'≤>'[branch]} {cut}"
    if isinstance(question, OneOf):
        return f"{question.feature} is {('one', 'none')[branch]} of {', '.join(map(cell, question.categories))}"
    if question.category is None:
        return f"{question.feature} is {'not ' if branch == NO else ''}blank"
    return f"{question.feature} {'=≠'[branch]} {question.category}"


def prediction(node: Node) -> str:
    return node.prediction if node.tree.table.classes else cell(float(f"{node.mean:.5g}"))


def arrival(node: Node) -> str:
    """The last condition on the way to a node."""
    question = node.parent.question if node.parent else None
    return condition(question, node.branch, node.tree.table) if question else "All rows"


def place(node: Node, most: int = 4) -> str:
    """`the root`, or `the node where Outlook = Sunny and Wind = Weak`."""
    if not node.parent:
        return "the root"
    conditions = [arrival(step) for step in node.lineage[1:][-most:]]
    if len(conditions) > 1:
        conditions = [f"({said})" if said.endswith(OR_BLANK) else said for said in conditions]
    earlier = f" (after {count(node.depth - most, 'earlier question')})" if node.depth > most else ""
    return f"the node where {' and '.join(conditions)}{earlier}"


def address(node: Node) -> str:
    """A node's place, as a title."""
    return place(node).removeprefix("the node where ") if node.parent else "The root"


def tally(number: float, name: str) -> str:
    """`3 Approved`; but `3 of class 0`, since `3 0` would read as one number."""
    if name.lstrip("-−.")[:1].isdigit():
        return f"{amount(number)} of class {name}"
    return f"{amount(number)} {name}"


def census(counts: Ints, table: Table) -> str:
    return listing([tally(count, name) for count, name in zip(counts.tolist(), table.classes, strict=True) if count])


def cut(question: Question, table: Table) -> str:
    """A question without its feature: `≤ 32.5`, `= Red`, `3 branches`."""
    if isinstance(question, YesOrNo):
        return asks(question, table).removeprefix(f"{question.feature} ")
    return count(len(question.categories), "branch", "branches")
