"""Leaf-penalty pruning, in words and sums."""

from collections.abc import Sequence
from dataclasses import replace

from dtree_core.explain import formulas
from dtree_core.explain.figures import read
from dtree_core.explain.prose import prose
from dtree_core.explain.pruning.turn import Turn, by_cost, places_apart, places_of_count, short_name, the_choice, wrong
from dtree_core.explain.steps import Step
from dtree_core.learn.prune import Pruned
from dtree_core.learn.prune.costs import LEAF_PENALTY
from dtree_core.model.tree import Node, Tree


def idea(_: Tree) -> str:
    return prose(
        "We count the errors on the [[training rows]], and add a [[leaf penalty|penalty]] of {} for each leaf. "
        "A branch stays only if it costs less than one leaf would.",
        LEAF_PENALTY,
    )


def turn(pruned: Pruned, at: int) -> Turn:
    decision = pruned.decisions[at]
    usual = max(1, places_of_count(2 * decision.figure, 2 * decision.limit))
    to = places_apart(decision.figure, decision.limit, usual)
    as_leaf = _cost("Cost as a leaf", [pruned.node(at)], decision.figure, to)
    as_branch = replace(_cost("Cost as a branch", pruned.branch(at)[1], decision.limit, to), symbols="")
    return by_cost(decision, [the_choice(pruned, at)], as_leaf, as_branch, "cost")


def _cost(name: str, leaves: Sequence[Node], value: float, to: int) -> Step:
    parts = tuple(
        replace(wrong(f"Errors ({short_name(leaf)})", leaf.size, leaf.counts.max()), rows=leaf.rows)
        for leaf in leaves[: formulas.MOST_TERMS]
    )
    errors = formulas.joined(" + ", (part.result for part in parts), len(leaves))
    by_hand = sum(read(part.result) + LEAF_PENALTY for part in parts)
    return Step(
        name,
        f"errors + {LEAF_PENALTY} × leaves",
        f"{errors} + {LEAF_PENALTY} × {len(leaves)}",
        value,
        by_hand=by_hand if len(parts) == len(leaves) else None,
        places=to,
        parts=parts,
    )
