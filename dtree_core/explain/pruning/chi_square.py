"""Chi-square pruning, in words and sums."""

from dataclasses import replace
from itertools import islice

import numpy as np

from dtree_core.common.phrases import amount, count
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.figures import fixed, read, weight
from dtree_core.explain.prose import prose, term
from dtree_core.explain.pruning.turn import Turn, ending, places_apart, short_name
from dtree_core.explain.steps import Block, Grid, Step
from dtree_core.learn.prune import Pruned
from dtree_core.learn.prune.chi_square import LEVEL, Contingency
from dtree_core.model.tree import Node, Tree

MOST_BRANCHES, MOST_CLASSES = 8, 6
ORDER = "We start at the bottom of the tree and work up. A node is tested only if it has nothing but leaves below it."


def idea(_: Tree) -> str:
    return prose(
        "Even a useless question sorts the classes a little, by chance. The [[chi-square test]] measures how far a "
        "question is from chance, as a number χ². The question stays only if χ² is large."
    )


def turn(pruned: Pruned, at: int) -> Turn:
    decision, node = pruned.decisions[at], pruned.node(at)
    counts = Contingency.of(node)
    to = places_apart(decision.figure, decision.limit, words.places())
    statistic = _chi_square(node, counts, to)
    branches, classes = counts.observed.shape
    verdict = prose(
        "With ({} − 1) × ({} − 1) = {}, chance alone takes χ² past {} only {} of the time. Ours is {}, {}, {}",
        count(branches, "branch", "branches"),
        count(classes, "class", "classes"),
        term("degrees of freedom", count(counts.freedom, "degree of freedom", "degrees of freedom")),
        fixed(decision.limit, to),
        f"{LEVEL:.0%}",
        statistic.result,
        "which could well be chance" if decision.is_cut else "which is too large for chance",
        ending(decision),
    )
    opening = "Here is each count, and in brackets what we would expect if the question told us nothing."
    reason = f"χ² is {statistic.result}, and must pass {fixed(decision.limit, to)}"
    return Turn([opening, *_grid(node, counts), statistic], verdict, reason)


def _grid(node: Node, counts: Contingency) -> list[Block]:
    names = [node.tree.table.classes[at] for at in counts.classes[:MOST_CLASSES]]
    observed, expected = counts.observed[:, :MOST_CLASSES], counts.expected[:, :MOST_CLASSES]
    rows = [
        [short_name(child), *(f"{amount(o)} ({amount(e)})" for o, e in zip(observed[at], expected[at], strict=True))]
        for at, child in enumerate(node.children[:MOST_BRANCHES])
    ]
    return [
        Grid(["Branch", *names], rows),
        *sentences.cut_short(len(rows), len(observed), "branches"),
        *sentences.cut_short(len(names), len(counts.classes), "classes"),
    ]


def _chi_square(node: Node, counts: Contingency, to: int) -> Step:
    cells = islice(np.ndindex(counts.observed.shape), formulas.MOST_TERMS)
    parts = tuple(_term(node, counts, branch, column) for branch, column in cells)
    symbols = "Σ (count − expected)² ÷ expected"
    return replace(formulas.sum_of("χ²", symbols, parts, counts.observed.size, counts.chi_square, to), rows=node.rows)


def _term(node: Node, counts: Contingency, branch: int, column: int) -> Step:
    observed, value = float(counts.observed[branch, column]), float(counts.expected[branch, column])
    in_branch = weight(counts.observed[branch].sum())
    in_class = weight(counts.observed[:, column].sum())
    in_all = weight(counts.observed.sum())
    expected = Step(
        "expected",
        "rows in the branch × rows of the class ÷ all rows",
        f"{in_branch} × {in_class} ÷ {in_all}",
        value,
        by_hand=read(in_branch) * read(in_class) / read(in_all),
        places=words.places(min(value, 1.0)),
    )
    child, of_class = node.child(branch), int(counts.classes[column])
    return Step(
        f"{node.tree.table.classes[of_class]} ({short_name(child)})",
        "",
        f"({weight(observed)} − {expected.result})² ÷ {expected.result}",
        (observed - value) ** 2 / value,
        by_hand=(read(weight(observed)) - read(expected.result)) ** 2 / read(expected.result),
        of_class=of_class,
        parts=(expected,),
        rows=child.rows,
    )
