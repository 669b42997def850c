"""A tree as tests to try in order, which is how a program says it.

Languages refuse deep nesting. So at each node the largest branch comes last and needs no test of its own:
whatever is left falls through to it. Every nested branch is then at most half of its node.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dtree_core.model.questions import NO, YES, AtMost, Equals, Which
from dtree_core.model.routing import take_turn
from dtree_core.model.tree import Node, Tree


class Condition(NamedTuple):
    """A yes-or-no question has this answer."""

    question: AtMost | Equals
    answer: int
    takes_blanks: bool


def decisions(node: Node) -> Iterator[tuple[Condition | None, Node]]:
    """Each condition, with the node that it leads to. Last, with no condition, comes the leaf for all the rest."""
    while question := node.question:
        children, blanks = node.children, take_turn(node, question, None).branch
        if isinstance(question, Which):
            last = node.fullest_branch  # which also takes the values that have no branch
            conditions = [Condition(Equals(question.feature, c), YES, c is None) for c in question.categories]
        else:
            yes, no = (node.tree.leaves_under[child.index] for child in children)
            last = YES if yes > no else NO
            conditions = [Condition(question, answer, answer == blanks) for answer in (YES, NO)]
        for branch, child in enumerate(children):
            if branch != last:
                yield conditions[branch], child
        node = children[last]
    yield None, node


def features_asked(tree: Tree) -> list[str]:
    """In the table's order."""
    return [tree.table.features[at].name for at in tree.features_asked]


def values_named(tree: Tree) -> dict[str, set[str | None]]:
    """For each feature that the tree asks about, the values that its questions name."""
    named: dict[str, set[str | None]] = {name: set() for name in features_asked(tree)}
    for node in tree:
        question = node.question
        if isinstance(question, Equals):
            named[question.feature].add(question.category)
        elif isinstance(question, Which):
            named[question.feature].update(question.categories)
    return named
