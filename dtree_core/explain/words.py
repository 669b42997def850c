"""Numbers, questions and nodes as people say them. All of it is plain text."""

import numpy as np

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain.figures import (
    BLANK,
    apart,
    cell,
    decimals,
    figure,
    fixed,
    observed,
    places,
    quantity,
    share,
)
from dtree_core.model.questions import NO, YES, AtMost, Equals, OneOf, Question, Which, YesOrNo
from dtree_core.model.settings import Scoring, Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.tree import Node
from dtree_core.model.weights import are_counts

__all__ = ["BLANK", "apart", "cell", "decimals", "figure", "fixed", "observed", "places", "quantity", "share"]

OR_BLANK = " or blank"


def allowed(noun: str, settings: Settings) -> str:
    """A least leaf size rules questions out, so "no question" is then true only of the allowed ones."""
    return f"allowed {noun}" if settings.min_leaf > 1 else noun


def gain(scoring: Scoring) -> str:
    """For short, unless the criterion's name for it has no such word: `variance reduction`."""
    return "gain" if "gain" in scoring.gain_name else scoring.gain_name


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


def inquiry(question: Question, table: Table) -> str:
    """The question as it is put to a case."""
    if isinstance(question, OneOf):
        return f"Is {question.feature} one of {', '.join(map(cell, question.categories))}?"
    if isinstance(question, Equals) and question.category is None:
        return f"Is {question.feature} blank?"
    return f"Is {asks(question, table)}?" if isinstance(question, YesOrNo) else f"What is {question.feature}?"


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
    table = node.tree.table
    return node.prediction if table.classes else quantity(node.mean, table)


def size(node: Node) -> str:
    """`4 rows`; but `weight 0.4` where the table's weights are not counts, as in boosting."""
    return count(node.size, "row") if are_counts(node.tree.table.weights) else f"weight {amount(node.size)}"


def support(node: Node) -> str:
    """What a prediction rests on, in short: `3 of 4`, or `mean of 4 rows`."""
    if node.tree.table.classes:
        return f"{amount(node.counts.max())} of {amount(node.size)}"
    return f"mean of {count(node.size, 'row')}" if isinstance(node.size, int) else f"mean, weight {amount(node.size)}"


def lacks_branches(node: Node) -> bool:
    """Whether `node.unseen` has any value, without listing what may be thousands."""
    if not isinstance(question := node.question, Which):
        return False
    codes = node.tree.table.columns[question.feature].codes
    return len(question.categories) - (None in question.categories) < len(codes) - (None in codes)


def is_weighted(node: Node) -> bool:
    """Whether any of its rows counts for more, or less, than one row."""
    return bool((node.weights != 1).any())


def own_rows(node: Node) -> Ints:
    """One for each row that the learner sees. With a count for each class, the table has several for each."""
    lines = node.tree.table.lines
    return node.rows if lines is None else node.rows[np.unique(lines[node.rows], return_index=True)[1]]


def holding(node: Node, named: str = "") -> str:
    """`14 rows`, or `11 rows that weigh 165 in all`; with their names, `2 rows (A and B) that weigh 46 in all`."""
    rows = len(own_rows(node))
    said = count(rows, "row") + (f" ({named})" if named else "")
    if not is_weighted(node) and rows == node.size:
        return said
    return f"{said} that weighs {amount(node.size)}" if rows == 1 else f"{said} that weigh {amount(node.size)} in all"


def every_row(node: Node) -> str:
    """Of two or more."""
    return "Both rows" if len(node.rows) == 2 else f"All {count(len(node.rows), 'row')}"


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


def census(counts: Numbers, table: Table) -> str:
    """The weight of each class; for a quantity, of all the rows."""
    if not table.classes:
        return count(counts[0], "row")
    return listing([tally(size, name) for size, name in zip(counts.tolist(), table.classes, strict=True) if size])


def cut(question: Question, table: Table) -> str:
    """A question without its feature: `≤ 32.5`, `= Red`, `3 branches`."""
    if isinstance(question, YesOrNo):
        return asks(question, table).removeprefix(f"{question.feature} ")
    return count(len(question.categories), "branch", "branches")
