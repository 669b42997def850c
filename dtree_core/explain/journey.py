"""Step 7 in words: a new case's way from the root to a leaf."""

from collections.abc import Sequence

from dtree_core.common.phrases import count, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Heading
from dtree_core.model.questions import Which
from dtree_core.model.routing import Route, Turn
from dtree_core.model.tree import Tree


def opening(tree: Tree, skipped: int) -> list[str]:
    if not tree.depth:
        return [f"This tree asks no question. {sentences.why_leaf(tree.root)}"]
    if skipped:
        return [f"The way is long, so we leave out its first {count(skipped, 'question')}."]
    return []


def question(turn: Turn) -> str:
    asked = words.asks(turn.question, turn.node.tree.table)
    return f"What is {asked}?" if isinstance(turn.question, Which) else f"Is {asked}?"


def arrival(noun: str) -> str:
    return prose("The {} has reached a [[leaf]]. The tree says:", noun)


def never_asked(route: Route) -> list[str]:
    asked = {turn.question.feature for turn in route.turns}
    unread = [name for name in route.leaf.tree.table.columns if name not in asked]
    if not unread:
        return []
    return [f"To reach this answer, the tree never looked at {listing(unread, last='or')}."]


def second_opinions(route: Route, others: Sequence[Route], noun: str) -> list[Block]:
    """`others` are the same case's ways through trees whose roots tied with this one's."""
    starts: dict[str, list[str]] = {}
    for other in others:
        if other.leaf.prediction != route.leaf.prediction:
            asked = words.asks(other.turns[0].question, other.leaf.tree.table)
            starts.setdefault(other.leaf.prediction, []).append(f"“{asked}”")
    if not starts:
        return []
    said = [f"A tree that starts with {listing(asked, last='or')} would say {says}." for says, asked in starts.items()]
    return [
        Heading("Would every tree agree?"),
        " ".join(["No. There was a tie for the first question.", *said]),
        f"Tied questions sort the table's rows equally well, but they can still disagree about a new {noun}. "
        "Only more rows could show which is better.",
    ]


def on_the_plot(noun: str) -> str:
    return prose("The ring is the new {}. It gets the class of the [[region]] that it lies in.", noun)
