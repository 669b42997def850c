"""The sums of cost-complexity pruning."""

from collections.abc import Sequence
from dataclasses import replace

from dtree_core.explain.figures import fixed, share
from dtree_core.explain.formulas.group import MOST_TERMS, joined
from dtree_core.explain.formulas.nodes import impurity
from dtree_core.explain.steps import Step
from dtree_core.learn.prune import Pruning
from dtree_core.model.tree import Node

COST_PLACES = 5  # a leaf is a small share of the rows


def alpha(pruning: Pruning, collapses: int) -> Step:
    """Of the link that goes next."""
    link = pruning.links[collapses]
    as_leaf = _cost("Cost as a leaf", [pruning.tree.node(link.node)], link.cost_as_leaf)
    as_branch = _cost("Cost as a branch", pruning.leaves_lost(collapses), link.cost_as_branch)
    return Step(
        "α",
        "(cost as a leaf − cost as a branch) ÷ (leaves − 1)",
        f"({as_leaf.result} − {as_branch.result}) ÷ ({link.leaves} − 1)",
        link.alpha,
        by_hand=(float(as_leaf.result) - float(as_branch.result)) / (link.leaves - 1),
        places=COST_PLACES,
        parts=(as_leaf, as_branch),
    )


def _cost(name: str, leaves: Sequence[Node], value: float) -> Step:
    """Each leaf's share of all the rows × its impurity."""
    tree = leaves[0].tree
    scoring, total = tree.settings.scoring, tree.root.size
    shown = leaves[:MOST_TERMS]
    parts = tuple(
        replace(impurity(leaf.counts, scoring, symbols=False), written=fixed(leaf.impurity, COST_PLACES))
        for leaf in shown
    )
    terms = (f"{share(leaf.size, total)} × {part.written}" for leaf, part in zip(shown, parts, strict=True))
    by_hand = sum(leaf.size / total * float(fixed(leaf.impurity, COST_PLACES)) for leaf in leaves)
    return Step(name, "", joined(" + ", terms, len(leaves)), value, by_hand, places=COST_PLACES, parts=parts)
