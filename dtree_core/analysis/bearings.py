"""Finding a node again, in a tree that has been grown afresh, by the answers that lead to it."""

from collections.abc import Set
from typing import NamedTuple

from dtree_core.model.questions import YES, AtMost, Equals, Question, Which, YesOrNo
from dtree_core.model.tree import Node, Tree


class Answer(NamedTuple):
    """What is true of a branch's rows, written the same way whatever the method: `Outlook = Sunny` is one answer."""

    question: YesOrNo
    branch: int


def answers_to(node: Node) -> frozenset[Answer]:
    return frozenset(_answer(step.parent.question, step.branch) for step in node.lineage if step.parent)


def nearest(tree: Tree, answers: Set[Answer]) -> Node:
    """As far down as these answers lead, in whatever order the tree now asks for them."""
    node = tree.root
    while branches := [at for at in range(tree.fanout[node.index]) if _answer(node.question, at) in answers]:
        node = node.child(branches[0])
    return node


def _answer(question: Question | None, branch: int) -> Answer:
    assert question
    if isinstance(question, Which):
        return Answer(Equals(question.feature, question.categories[branch]), YES)
    if isinstance(question, AtMost):
        return Answer(AtMost(question.feature, question.threshold), branch)  # wherever its blanks go
    return Answer(question, branch)
