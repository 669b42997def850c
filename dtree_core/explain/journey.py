"""Step 7 in words: a new case's way from the root to a leaf."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence

from dtree_core.common.phrases import count, listing
from dtree_core.explain import figures, sentences, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Heading
from dtree_core.model.routing import Route, Turn
from dtree_core.model.target import Quantity
from dtree_core.model.tree import Node, Tree

Amounts = Mapping[str, Callable[[float], str]]  # for a column with a unit, how its numbers are written


def says(node: Node, amounts: Amounts | None = None) -> str:
    """A node's prediction."""
    target, said = node.tree.table.target, words.prediction(node)
    return with_unit(said, target, amounts) if isinstance(target, Quantity) else said


def with_unit(said: str, target: Quantity, amounts: Amounts | None) -> str:
    """The lesson's unit, or else the one that the column was written in."""
    if amounts and target.name in amounts:
        return amounts[target.name](figures.read(said))
    if target.unit and unicodedata.category(target.unit[-1]) == "Sc":  # a sign for money
        return f"−{target.unit}{said[1:]}" if said.startswith("−") else target.unit + said
    return f"{said}%" if target.unit == "%" else f"{said} {target.unit}".rstrip()


def without_unit(name: str, amounts: Amounts) -> str:
    """Beside an amount that carries its unit, `Salary ₹000` and `Weight g` can drop theirs."""
    bare, _, unit = name.rpartition(" ")
    return bare if bare and name in amounts and unit.strip("0") in amounts[name](0.0) else name


def opening(tree: Tree, skipped: int) -> list[str]:
    if not tree.depth:
        return [f"This tree asks no question. {sentences.why_leaf(tree.root)}"]
    if skipped:
        return [f"The way is long, so we leave out its first {count(skipped, 'question')}."]
    return []


def question(turn: Turn) -> str:
    return words.inquiry(turn.question, turn.node.tree.table)


def arrival(route: Route, noun: str, amounts: Amounts) -> str:
    table = route.leaf.tree.table
    answer = "The tree says:" if table.classes else f"For {without_unit(table.target.name, amounts)}, the tree says:"
    if route.leaf.question:
        return f"The {noun} has no branch to follow, and stops at this question. {answer}"
    return prose("The {} has reached a [[leaf]]. {}", noun, answer)


def reason(leaf: Node, amounts: Amounts) -> str:
    """Its vote, or its mean and what that comes to in the target's unit."""
    vote, in_full = sentences.vote(leaf), says(leaf, amounts)
    if leaf.tree.table.classes or words.prediction(leaf) in in_full.split():
        return vote
    return f"{vote.removesuffix('.')}, so {in_full}."


def never_asked(route: Route) -> list[str]:
    asked = {turn.question.feature for turn in route.turns}
    unread = [name for name in route.leaf.tree.table.columns if name not in asked]
    if not (unread and route.turns):
        return []
    return [f"To reach this answer, the tree never looked at {listing(unread, last='or')}."]


def second_opinions(route: Route, others: Sequence[Route], noun: str, amounts: Amounts | None = None) -> list[Block]:
    """`others` are the same case's ways through trees whose roots tied with this one's."""
    starts: dict[str, list[str]] = {}
    for other in others:
        if says(other.leaf) != says(route.leaf):
            asked = words.asks(other.turns[0].question, other.leaf.tree.table)
            starts.setdefault(says(other.leaf, amounts), []).append(f"“{asked}”")
    if not starts:
        return []
    said = [f"A tree that starts with {listing(asked, last='or')} would say {own}." for own, asked in starts.items()]
    return [
        Heading("Would every tree agree?"),
        " ".join(["No. There was a tie for the first question.", *said]),
        f"Tied questions sort the table's rows equally well, but they can still disagree about a new {noun}. "
        "Only more rows could show which is better.",
    ]


def on_the_plot(tree: Tree, noun: str) -> str:
    if tree.table.classes:
        return prose("The ring is the new {}. It gets the class of the [[region]] that it lies in.", noun)
    return prose("The ring is the new {}. It gets the [[mean]] of the step or [[region]] that it lies on.", noun)
