"""A tree as tests to try in order, which is how a program says it.

Languages refuse deep nesting. So at each node the largest branch comes last and needs no test of its own:
whatever is left falls through to it. Every nested branch is then at most half of its node.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dtree_core.model.questions import NO, YES, AtMost, Equals, Question, Which
from dtree_core.model.tree import Node, Tree

Answer = str | float  # a class, or a mean


class Bound(NamedTuple):
    """A number is at most the threshold, or else above it."""

    feature: str
    threshold: float
    is_at_most: bool
    takes_blanks: bool


class Among(NamedTuple):
    """A cell has one of these values, or else none of them. None is a blank."""

    feature: str
    values: tuple[str | None, ...]
    is_one: bool = True


Condition = Bound | Among


def decisions(node: Node) -> Iterator[tuple[Condition | None, Node | Answer]]:
    """Each condition, with the answer or the next question. Last, with no condition, is the answer for the rest."""
    while question := node.question:
        children = node.children
        last = max(reversed(children), key=lambda child: node.tree.leaves_under[child.index])
        # A value with no branch takes this node's own answer.
        if isinstance(question, Which) and _onward(last) != answer(node):
            yield Among(question.feature, _with_blank(question.categories), is_one=False), answer(node)
        for condition, child in zip(_conditions(question, node.blank_branch), children, strict=True):
            if child != last:
                yield condition, _onward(child)
        node = last
    yield None, answer(node)


def answer(node: Node) -> Answer:
    return node.prediction if node.tree.table.classes else node.mean


def _onward(node: Node) -> Node | Answer:
    return node if node.question else answer(node)


def _conditions(question: Question, blanks: int) -> list[Condition]:
    """One for each branch. `blanks` is the branch that a blank takes."""
    name = question.feature
    if isinstance(question, AtMost):
        return [Bound(name, question.threshold, branch == YES, branch == blanks) for branch in (YES, NO)]
    if isinstance(question, Which):
        return [
            Among(name, _with_blank((value,)) if branch == blanks else (value,))
            for branch, value in enumerate(question.categories)
        ]
    values = _with_blank(_named(question)) if blanks == YES else _named(question)
    return [Among(name, values), Among(name, values, is_one=False)]


def _with_blank(values: tuple[str | None, ...]) -> tuple[str | None, ...]:
    return values if None in values else (*values, None)


def _named(question: Question) -> tuple[str | None, ...]:
    if isinstance(question, AtMost):
        return ()
    return (question.category,) if isinstance(question, Equals) else question.categories


def features_asked(tree: Tree) -> list[str]:
    """In the table's order."""
    return [tree.table.features[at].name for at in tree.features_asked]


def values_named(tree: Tree) -> dict[str, set[str | None]]:
    """For each feature that the tree asks about, the values that its questions name."""
    named: dict[str, set[str | None]] = {name: set() for name in features_asked(tree)}
    for node in tree:
        if question := node.question:
            named[question.feature].update(_named(question))
    return named
