"""What the methods' explanations share."""

from typing import NamedTuple

from dtree_core.common.phrases import capital, count
from dtree_core.explain import words
from dtree_core.explain.figures import read, rounded, weight
from dtree_core.explain.steps import Block, Step
from dtree_core.learn.prune import Decision, Pruned
from dtree_core.learn.prune.decisions import CLOSE
from dtree_core.model.tree import Node, Tree
from dtree_core.model.weights import heaviest

CHILDREN_FIRST = "We start at the bottom of the tree and work up, so that each node's children are settled before it."


class Turn(NamedTuple):
    """One node's decision."""

    working: list[Block]
    verdict: str
    reason: str  # in a few words, for a list of the decisions


def is_tied(decision: Decision) -> bool:
    return abs(decision.figure - decision.limit) <= CLOSE * decision.limit


def places_apart(first: float, second: float, usual: int) -> int:
    """Enough decimals to show which of two figures is the larger, unless they are equal."""
    while abs(first - second) > CLOSE * second and rounded(first, usual) == rounded(second, usual):
        usual += 1
    return usual


def places_of_count(*weights: float) -> int:
    return 0 if all(one % 1 == 0 for one in weights) else words.places(min(1.0, max(weights)))


def wrong(name: str, size: float, right: float) -> Step:
    """How many of some rows a prediction gets wrong."""
    return Step(
        name,
        "rows − rows right",
        f"{weight(size)} − {weight(right)}",
        max(size - right, 0.0),
        by_hand=read(weight(size)) - read(weight(right)),
        places=places_of_count(size, right),
    )


def short_name(node: Node) -> str:
    return words.arrival(node) if node.parent else "the root"


def the_choice(pruned: Pruned, turn: int) -> str:
    leaves = count(len(pruned.branch(turn)[1]), "leaf", "leaves")
    node = pruned.node(turn)
    is_a_tie = node.tree.table.classes and len(heaviest(node.counts)) > 1
    tie = " They are tied, so we take the class that sorts first." if is_a_tie else ""
    return (
        f"This branch has {leaves}. One leaf in its place would predict {words.prediction(node)}, "
        f"the {usual_answer(node.tree)} of its training rows.{tie}"
    )


def usual_answer(tree: Tree) -> str:
    return "commonest answer" if tree.table.classes else "mean"


def ending(decision: Decision) -> str:
    return "so we cut the branch off." if decision.is_cut else "so the branch stays."


def by_cost(decision: Decision, opening: list[Block], as_leaf: Step, as_branch: Step, what: str) -> Turn:
    """Of a method that compares one figure for the leaf with the same figure for the branch."""
    reason = f"{capital(what)}: {as_branch.result} with the branch, {as_leaf.result} with one leaf"
    if is_tied(decision):
        reason = f"{capital(what)}: {as_leaf.result} either way, so the smaller tree wins"
    return Turn([*opening, as_leaf, as_branch], _verdict(decision, as_leaf, as_branch, what), reason)


def _verdict(decision: Decision, as_leaf: Step, as_branch: Step, what: str) -> str:
    if is_tied(decision):
        return f"The {what} is {as_leaf.result} either way. On a tie the smaller tree wins, {ending(decision)}"
    which = "lower" if decision.is_cut else "higher"
    return f"The {what} is {which} with one leaf ({as_leaf.result} against {as_branch.result}), {ending(decision)}"
