"""A tree as tests to try in order, which is how a program says it.

Languages refuse deep nesting. So at each node the largest branch comes last and needs no test of its own:
whatever is left falls through to it. Every nested branch is then at most half of its node.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dtree_core.model.ensemble import Ensemble, Member
from dtree_core.model.predictor import Model, trees_of
from dtree_core.model.questions import NO, YES, AtMost, Question, Which
from dtree_core.model.tree import Node

Answer = str | float  # a class, or an amount
Answering = Callable[[Node], Answer]  # what to give for a row that ends at a node


class Bound(NamedTuple):
    """A number is at most the threshold, or else above it."""

    feature: str
    threshold: float
    is_at_most: bool
    takes_blanks: bool


class Membership(NamedTuple):
    """A cell has one of these values, or else none of them. None is a blank."""

    feature: str
    values: tuple[str | None, ...]
    is_one: bool = True


Condition = Bound | Membership


def decisions(node: Node, answer: Answering) -> Iterator[tuple[Condition | None, Node | Answer]]:
    """Each condition, with the answer or the next question. Last, with no condition, is the answer for the rest."""
    while question := node.question:
        children = node.children
        last = max(reversed(children), key=lambda child: node.tree.leaves_under[child.index])
        # A value with no branch takes this node's own answer.
        if isinstance(question, Which) and _onward(last, answer) != answer(node):
            yield Membership(question.feature, _with_blank(question.categories), is_one=False), answer(node)
        for condition, child in zip(_conditions(question, node.blank_branch), children, strict=True):
            if child != last:
                yield condition, _onward(child, answer)
        node = last
    yield None, answer(node)


def prediction(node: Node) -> Answer:
    return node.prediction if node.tree.table.classes else node.mean


def amount_added(member: Member) -> Answering:
    return lambda node: float(member.amounts[node.index])


def is_by_vote(ensemble: Ensemble) -> bool:
    """Whether each tree chooses the total that its one amount goes to. If not, it chooses the amount for one total."""
    return bool(ensemble.table.classes) and ensemble.plan.kind != "gradient"


def is_averaged(ensemble: Ensemble) -> bool:
    return not ensemble.table.classes and ensemble.plan.kind != "gradient"


def _onward(node: Node, answer: Answering) -> Node | Answer:
    return node if node.question else answer(node)


def _conditions(question: Question, blanks: int) -> list[Condition]:
    """One for each branch. `blanks` is the branch that a blank takes."""
    name = question.feature
    if isinstance(question, AtMost):
        return [Bound(name, question.threshold, branch == YES, branch == blanks) for branch in (YES, NO)]
    if isinstance(question, Which):
        return [
            Membership(name, _with_blank((value,)) if branch == blanks else (value,))
            for branch, value in enumerate(question.categories)
        ]
    values = _with_blank(_named(question)) if blanks == YES else _named(question)
    return [Membership(name, values), Membership(name, values, is_one=False)]


def _with_blank(values: tuple[str | None, ...]) -> tuple[str | None, ...]:
    return values if None in values else (*values, None)


def _named(question: Question) -> tuple[str | None, ...]:
    return () if isinstance(question, AtMost) else question.categories


def features_asked(model: Model) -> list[str]:
    """In the table's order."""
    return [model.table.features[at].name for at in model.features_asked]


def values_named(model: Model) -> dict[str, set[str | None]]:
    """For each feature that is asked about, the values that the questions name."""
    named: dict[str, set[str | None]] = {name: set() for name in features_asked(model)}
    for tree in trees_of(model):
        for node in tree:
            if question := node.question:
                named[question.feature].update(_named(question))
    return named
