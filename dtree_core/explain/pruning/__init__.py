"""Pruning in words and sums. Each method has a module that tells its idea, and one node's turn."""

from dataclasses import replace

from dtree_core.explain import sentences, words
from dtree_core.explain.pruning import cost_complexity
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.explain.pruning.outcome import what_is_left
from dtree_core.explain.steps import Block, Heading, Step
from dtree_core.learn.prune import Pruned

MOST_TURNS = 100  # written out; the rest are counted


def working(pruned: Pruned) -> list[Block]:
    """For the terminal and the handout. Of very many decisions, the last are shown, which are nearest the root."""
    method, total = METHODS[pruned.method], len(pruned.decisions)
    blocks: list[Block] = [Heading(f"{method.title} pruning"), method.idea(pruned.whole)]
    if total:
        blocks += [method.order, *cost_complexity.choice_of_alpha(pruned)]
    for turn in range(total)[-MOST_TURNS:]:
        told = method.turn(pruned, turn)
        blocks.append(Heading(f"Decision {turn + 1}: {words.address(pruned.node(turn))}", level=3))
        blocks += [*_for_paper(told.working), told.verdict]
    blocks += sentences.cut_short(MOST_TURNS, total, "decisions, the last ones")
    return [*blocks, Heading("What is left?", level=3), what_is_left(pruned)]


def _for_paper(blocks: list[Block]) -> list[Block]:
    """No figure opens there, so the sums that lead to a step come before it."""
    flat: list[Block] = []
    for block in blocks:
        if isinstance(block, Step):
            flat += [replace(part, symbols="") for part in block.parts]
        flat.append(block)
    return flat
