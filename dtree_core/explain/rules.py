"""A tree as if-then rules, in a length that is in proportion to the tree."""

from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from dtree_core.explain import words
from dtree_core.model.questions import NO, YES, AtMost, Equals, OneOf, Question, Which
from dtree_core.model.tree import Node, Tree

MOST_REPEATED = 30  # more conditions than this are named once, not repeated in every rule below them

Premise = dict[Hashable, list[str]]  # conditions, filed so that a later one can find those that it makes needless


class Way(NamedTuple):
    """The way to a node, as a case would come."""

    node: Node
    premise: Premise
    shared: frozenset[str]  # the features whose blanks are shared, and that may still be blank here
    stops: bool = False  # whether the case's value has no branch at the node


def rules(tree: Tree, sizes: bool = True) -> Iterator[str]:
    """A rule for each leaf, and for each question at which some of the table's values have no branch.

    Before a rule comes the meaning of any group of conditions that it is the first to use.
    """
    names = (f"group {number}" for number in count(1))
    with_blanks = (column.name for column in tree.table.features if column.blank.any())
    pending = [Way(tree.root, {}, frozenset(with_blanks if tree.settings.shares_blanks else ()))]
    while pending:
        way = pending.pop()
        node, premise = way.node, way.premise
        if way.stops or not (question := node.question):
            opening = f"IF {_all_of(premise)} THEN" if premise else "ALWAYS"
            support = f"  ({_support(way)})" if sizes else ""
            yield f"{opening} {tree.table.target.name} = {words.prediction(node)}{support}"
            continue
        # `≠ east AND = north` is `= north`, so these go down the NO branch alone and are not repeated.
        ruled_out = premise.pop((question.feature, "≠"), []) if isinstance(question, Equals | OneOf) else []
        for key, conditions in premise.items():
            if len(conditions) > MOST_REPEATED:
                premise[key] = [next(names)]
                yield f"LET {premise[key][0]} MEAN {' AND '.join(conditions)}"
        if len(premise) > MOST_REPEATED:
            name = next(names)
            yield f"LET {name} MEAN {_all_of(premise)}"
            premise = {name: [name]}
        pending += reversed(list(_onward(way._replace(premise=premise), question, ruled_out)))


def _onward(way: Way, question: Question, ruled_out: list[str]) -> Iterator[Way]:
    node, table, name = way.node, way.node.tree.table, question.feature
    blank_branch = node.blank_branch if name in way.shared else None

    def down(asked: Question, branch: int, takes_blanks: bool) -> Premise:
        premise = {key: list(conditions) for key, conditions in way.premise.items()}
        condition = words.condition(asked, branch, table)
        if isinstance(asked, Equals | OneOf) and branch == NO:
            ruled_out.append(condition)
            if name in way.shared and not takes_blanks:
                ruled_out.append(words.condition(Equals(name, None), NO, table))
            premise[name, "≠"] = ruled_out
        else:
            # A tighter bound on a number takes the place of the looser one before it.
            key = name, branch if isinstance(asked, AtMost) else "="
            premise[key] = [condition + words.OR_BLANK if takes_blanks else condition]
        return premise

    for branch, child in enumerate(node.children):
        takes_blanks = branch == blank_branch
        yield Way(child, down(question, branch, takes_blanks), way.shared if takes_blanks else way.shared - {name})
    if isinstance(question, Which) and (unseen := node.unseen):
        yield Way(node, down(*_no_branch(question, unseen), takes_blanks=False), way.shared, stops=True)


def _no_branch(question: Which, unseen: list[str]) -> tuple[Question, int]:
    """The values that have no branch or, if that is much shorter, those that have one."""
    if len(unseen) == 1:
        return Equals(question.feature, unseen[0]), YES
    if len(unseen) <= max(5, len(question.categories)):
        return OneOf(question.feature, tuple(unseen)), YES
    return OneOf(question.feature, question.categories), NO


def _support(way: Way) -> str:
    support = words.support(way.node)
    return f"no branch, so the node above answers: {support}" if way.stops else support


def _all_of(premise: Premise) -> str:
    return " AND ".join(condition for conditions in premise.values() for condition in conditions)
