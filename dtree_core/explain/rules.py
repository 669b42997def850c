"""A tree as if-then rules, in a length that is in proportion to the tree."""

from collections.abc import Hashable, Iterator
from itertools import count

from dtree_core.explain import words
from dtree_core.model.questions import NO, AtMost, Equals, Question
from dtree_core.model.tree import Node, Tree

MOST_REPEATED = 30  # more conditions than this are named once, not repeated in every rule below them

Premise = dict[Hashable, list[str]]  # conditions, filed so that a later one can find those that it makes needless


def rules(tree: Tree, sizes: bool = True) -> Iterator[str]:
    """One rule for each leaf, and before it the meaning of any group of conditions that it is the first to use."""
    names = (f"group {number}" for number in count(1))
    pending: list[tuple[Node, Premise]] = [(tree.root, {})]
    while pending:
        node, premise = pending.pop()
        if not (question := node.question):
            opening = f"IF {_all_of(premise)} THEN" if premise else "ALWAYS"
            tally = f"  ({node.counts.max()} of {node.size})" if sizes else ""
            yield f"{opening} {tree.table.target.name} = {node.prediction}{tally}"
            continue
        # `≠ east AND = north` is `= north`, so these go down the NO branch alone and are not repeated.
        not_these = (question.feature, "≠")
        ruled_out = premise.pop(not_these, []) if isinstance(question, Equals) else []
        for key, conditions in premise.items():
            if len(conditions) > MOST_REPEATED:
                premise[key] = [next(names)]
                yield f"LET {premise[key][0]} MEAN {' AND '.join(conditions)}"
        if len(premise) > MOST_REPEATED:
            name = next(names)
            yield f"LET {name} MEAN {_all_of(premise)}"
            premise = {name: [name]}
        for branch, child in reversed(list(enumerate(node.children))):
            own = {key: list(conditions) for key, conditions in premise.items()}
            condition = words.condition(question, branch, tree.table)
            if isinstance(question, Equals) and branch == NO:
                ruled_out.append(condition)
                own[not_these] = ruled_out
            else:
                own[_subject(question, branch)] = [condition]
            pending.append((child, own))


def _subject(question: Question, branch: int) -> Hashable:
    """A tighter bound on a number takes the place of the looser one before it."""
    return (question.feature, branch if isinstance(question, AtMost) else "=")


def _all_of(premise: Premise) -> str:
    return " AND ".join(condition for conditions in premise.values() for condition in conditions)
