"""Pessimistic pruning, in words and sums. Costs are told as rates, as Witten and Frank tell them."""

import math
from dataclasses import replace

from dtree_core.explain import formulas, words
from dtree_core.explain.figures import read, read_share, share, weight
from dtree_core.explain.prose import prose
from dtree_core.explain.pruning.turn import Turn, by_cost, places_apart, short_name, the_choice
from dtree_core.explain.steps import Step
from dtree_core.learn.prune import Pruned
from dtree_core.learn.prune.costs import Z, upper_bound
from dtree_core.model.tree import Node, Tree

FORMULA = "(f + z²÷(2n) + z×√(f×(1−f)÷n + z²÷(4n²))) ÷ (1 + z²÷n)"
LETTERS = f"A leaf has n rows, and gets a share f of them wrong. The number z = {Z} says how careful we are."


def idea(_: Tree) -> str:
    return prose(
        "A leaf with few rows may be right by luck, so we are [[pessimistic pruning|pessimistic]]: we raise each "
        "leaf's [[error rate]], most of all a small leaf's. A branch stays only if it still beats one leaf.",
    )


def turn(pruned: Pruned, at: int) -> Turn:
    decision, node, leaves = pruned.decisions[at], pruned.node(at), pruned.branch(at)[1]
    to = places_apart(decision.figure / node.size, decision.limit / node.size, words.places())
    as_leaf = replace(_bound("Estimate as a leaf", node), places=to)
    shown = leaves[: formulas.MOST_TERMS]
    bounds = tuple(_bound(f"Estimate ({short_name(leaf)})", leaf) for leaf in shown)
    terms = (f"{share(leaf.size, node.size)} × {bound.result}" for leaf, bound in zip(shown, bounds, strict=True))
    by_hand = sum(read_share(leaf.size, node.size) * read(one.result) for leaf, one in zip(shown, bounds, strict=True))
    as_branch = Step(
        "Estimate as a branch",
        "",
        formulas.joined(" + ", terms, len(leaves)),
        decision.limit / node.size,
        by_hand=by_hand if len(shown) == len(leaves) else None,
        places=to,
        parts=bounds,
    )
    return by_cost(decision, [f"{the_choice(pruned, at)} {LETTERS}"], as_leaf, as_branch, "estimated error")


def _bound(name: str, leaf: Node) -> Step:
    size, errors = float(leaf.counts.sum()), float(leaf.counts.sum() - leaf.counts.max())
    f = Step("f", "", share(errors, size), errors / size, read_share(errors, size))
    n, rate = weight(size), f.result
    small = Step("z²÷(2n)", "", f"{Z}² ÷ (2 × {n})", Z**2 / (2 * size), Z**2 / (2 * read(n)))
    margin = Step(
        "z×√(…)",
        "",
        f"{Z} × √({rate} × (1 − {rate}) ÷ {n} + {Z}² ÷ (4 × {n}²))",
        _margin(f.value, size),
        _margin(read(rate), read(n)),
    )
    divisor = Step("1 + z²÷n", "", f"1 + {Z}² ÷ {n}", 1 + Z**2 / size, 1 + Z**2 / read(n))
    return Step(
        name,
        FORMULA,
        f"({rate} + {small.result} + {margin.result}) ÷ {divisor.result}",
        float(upper_bound(f.value, size)),
        by_hand=(read(rate) + read(small.result) + read(margin.result)) / read(divisor.result),
        parts=(f, small, margin, divisor),
        rows=leaf.rows,
    )


def _margin(f: float, n: float) -> float:
    return Z * math.sqrt(n * f * (1 - f) + Z**2 / 4) / n
