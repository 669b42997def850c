"""Reduced-error pruning, in words and sums."""

from dataclasses import replace

import numpy as np

from dtree_core.analysis.validation import Answered, both_ways
from dtree_core.common.phrases import amount, count
from dtree_core.explain import formulas, words
from dtree_core.explain.figures import bracketed, observed, quantity_places, read, weight
from dtree_core.explain.prose import prose
from dtree_core.explain.pruning.turn import (
    Turn,
    by_cost,
    places_apart,
    places_of_count,
    short_name,
    the_choice,
    wrong,
)
from dtree_core.explain.steps import Block, Grid, Step
from dtree_core.learn.prune import Decision, Pruned
from dtree_core.model.tree import Tree

MOST_LISTED = 8  # validation rows


def idea(tree: Tree) -> str:
    return prose(
        "We try the tree on [[validation rows]]: other rows with known answers, which it did not learn from. "
        "A branch stays only if it {} on them than one leaf would.",
        "makes fewer errors" if tree.table.classes else prose("has a smaller [[squared error]]"),
    )


def turn(pruned: Pruned, at: int) -> Turn:
    decision = pruned.decisions[at]
    by_leaf, by_branch = both_ways(pruned, at)
    if not len(by_leaf.rows):
        return Turn(
            [f"{the_choice(pruned, at)} No validation row comes this way."],
            "Nothing shows that the branch helps. On a tie the smaller tree wins, so we cut the branch off.",
            "No validation row comes this way",
        )
    compare = _by_errors if pruned.whole.table.classes else _by_squared_error
    opening = f"{the_choice(pruned, at)} {_arrivals(by_branch)}"
    return by_cost(decision, [opening, *_listed(by_leaf, by_branch)], *compare(decision, by_leaf, by_branch))


def _arrivals(answered: Answered) -> str:
    weights = answered.validation.weights[answered.rows]
    said = f"The node is reached by {count(len(weights), 'validation row')}"
    return f"{said}, with a weight of {amount(weights.sum())}." if (weights != 1).any() else f"{said}."


def _listed(by_leaf: Answered, by_branch: Answered) -> list[Block]:
    if len(by_leaf.rows) > MOST_LISTED:
        return []
    table = by_leaf.validation
    header = ["Row", f"True {table.target.name}", "One leaf says", "The branch says"]
    lines = [
        [table.row_name(row), _truth(by_leaf, row), _said(by_leaf, at), _said(by_branch, at)]
        for at, row in enumerate(by_leaf.rows)
    ]
    if ((weights := table.weights[by_leaf.rows]) != 1).any():
        header.append("Weight")
        lines = [[*line, amount(one)] for line, one in zip(lines, weights, strict=True)]
    return [Grid(header, lines)]


def _truth(answered: Answered, row: int) -> str:
    table = answered.validation
    return table.classes[table.y[row]] if table.classes else observed(table.y[row], answered.tree.table)


def _said(answered: Answered, at: int) -> str:
    prediction = words.prediction(answered.tree.node(answered.nodes[at]))
    if not answered.validation.classes:
        return prediction
    return f"{prediction} {'✗' if answered.misses[at] else '✓'}"


def _by_errors(decision: Decision, by_leaf: Answered, by_branch: Answered) -> tuple[Step, Step, str]:
    to = places_apart(decision.figure, decision.limit, places_of_count(decision.figure, decision.limit))
    as_leaf = replace(_errors_at(decision.node, by_leaf), name="Errors as a leaf", places=to)
    nodes = np.unique(by_branch.nodes).tolist()
    parts = tuple(_errors_at(node, by_branch) for node in nodes[: formulas.MOST_TERMS])
    as_branch = replace(parts[0], name="Errors as a branch", symbols="", places=to)
    if len(nodes) > 1:
        as_branch = formulas.sum_of(as_branch.name, "", parts, len(nodes), decision.limit, to)
    return as_leaf, as_branch, "number of validation errors"


def _errors_at(index: int, answered: Answered) -> Step:
    node, is_here = answered.tree.node(index), answered.nodes == index
    weights = answered.validation.weights[answered.rows]
    right = weights[is_here & (answered.misses == 0)].sum()
    return wrong(f"Errors ({short_name(node)})", float(weights[is_here].sum()), float(right))


def _by_squared_error(decision: Decision, by_leaf: Answered, by_branch: Answered) -> tuple[Step, Step, str]:
    to = places_apart(decision.figure, decision.limit, quantity_places(max(decision.figure, decision.limit)))
    as_leaf = _squared_error("Squared error as a leaf", by_leaf, decision.figure, to)
    as_branch = replace(_squared_error("Squared error as a branch", by_branch, decision.limit, to), symbols="")
    return as_leaf, as_branch, "squared error"


def _squared_error(name: str, answered: Answered, value: float, to: int) -> Step:
    rows = len(answered.rows)
    parts = tuple(_square(answered, at, to) for at in range(min(rows, formulas.MOST_TERMS)))
    is_weighted = (answered.validation.weights[answered.rows] != 1).any()
    symbols = "Σ weight × (true − predicted)²" if is_weighted else "Σ (true − predicted)²"
    return formulas.sum_of(name, symbols, parts, rows, value, to)


def _square(answered: Answered, at: int, to: int) -> Step:
    row = answered.rows[at]
    truth, said, size = _truth(answered, row), _said(answered, at), answered.validation.weights[row]
    square = f"({truth} − {bracketed(said)})²"
    return Step(
        f"Validation row {answered.validation.row_name(row)}",
        "",
        square if size == 1 else f"{weight(size)} × {square}",
        float(size * answered.misses[at]),
        by_hand=read(weight(size)) * (read(truth) - read(said)) ** 2,
        places=to,
    )
