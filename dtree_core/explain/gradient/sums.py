"""Each sum of gradient boosting, with its numbers in. F is a row's total: its prediction, or its log-odds or score."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_core.analysis.gradient import Addition, Round, aims, head_start, losses, losses_nearby
from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.phrases import capital
from dtree_core.explain import figures, words
from dtree_core.explain.figures import bracketed, cell, fixed, read, weight
from dtree_core.explain.formulas.group import joined
from dtree_core.explain.steps import Step
from dtree_core.learn.gradient import LEAST_CURVATURE, GradientBoost, probabilities
from dtree_core.model.table import Table
from dtree_core.model.tree import Node

MOST_TERMS = 12


def total_name(table: Table) -> str:
    if not table.classes:
        return "prediction"
    return "log-odds" if len(table.classes) == 2 else "score"


def error_name(table: Table) -> str:
    return "log loss" if table.classes else "squared error"


def _places(value: float, table: Table, power: int = 1) -> int:
    """The same for every figure about one table, so that they can be added by hand; but a huge one is kept short."""
    usual = figures.places() if table.classes else figures.quantity_places(figures.spread_of(table) ** power)
    return min(usual, figures.places(value)) if table.classes and abs(value) > 1e6 else usual


def figure(value: float, table: Table) -> str:
    return fixed(value, _places(value, table))


def error_figure(value: float, table: Table) -> str:
    return fixed(value, _places(value, table, power=2))


def _weighed(terms: Sequence[str], weights: Numbers) -> str:
    """The first terms of a sum, each times its row's weight. There is a weight for every term, written or not."""
    written = (
        bracketed(term) if size == 1 else f"{weight(size)} × {bracketed(term)}"
        for term, size in zip(terms, weights.tolist(), strict=False)
    )
    return joined(" + ", written, len(weights), MOST_TERMS)


def _by_hand(values: Sequence[float], weights: Numbers) -> float | None:
    """What `_weighed` comes to, unless it was cut short."""
    if len(weights) > MOST_TERMS:
        return None
    return math.fsum(value * read(weight(size)) for value, size in zip(values, weights.tolist(), strict=True))


def _mean(name: str, letter: str, terms: Sequence[str], weights: Numbers, value: float, table: Table) -> Step:
    size, added = weight(weights.sum()), _by_hand([*map(read, terms)], weights)
    return Step(
        name,
        f"Σ {letter}ᵢ ÷ n" if (weights == 1).all() else f"Σ wᵢ × {letter}ᵢ ÷ Σ wᵢ",
        f"{_weighed(terms, weights)} ÷ 1" if weights.tolist() == [1] else f"({_weighed(terms, weights)}) ÷ {size}",
        value,
        None if added is None else added / read(size),
        places=_places(value, table),
    )


def start(model: GradientBoost, total: int | None = None) -> Step:
    """Every row's total before any tree. Of three or more classes, the first one's, unless told."""
    table, rows = model.table, model.table.counted_rows
    if not table.classes:
        terms = [words.observed(y, table) for y in table.y[rows[:MOST_TERMS]].tolist()]
        return _mean("Start: the mean", "y", terms, table.weights[rows], float(model.start[0]), table)

    counts = [weight(size) if size else f"{LEAST_CURVATURE * table.weights.sum():.6g}" for size in table.sums(rows)]
    counts = [size.replace("-", "−") for size in counts]  # a class with no rows is given next to none
    logs = [math.log(read(size)) for size in counts]
    if len(counts) == 2:
        name = f"Start: the log-odds of {table.classes[1]}"
        return Step(name, "", f"ln({counts[1]} ÷ {counts[0]})", float(model.start[1]), logs[1] - logs[0], of_class=1)
    total = total or 0
    all_logs = joined(" + ", (f"ln({size})" for size in counts), len(counts), MOST_TERMS)
    return Step(
        f"Start: the score of {table.classes[total]}",
        "",
        f"ln({counts[total]}) − ({all_logs}) ÷ {len(counts)}",
        float(model.start[total]),
        logs[total] - math.fsum(logs) / len(logs),
        of_class=total,
    )


def probability(name: str, totals: Floats, total: int, table: Table) -> Step:
    """From one row's totals."""
    shown = [figure(one, table) for one in totals.tolist()]
    exact, by_hand = probabilities(np.array([totals, [*map(read, shown)]]))[:, total].tolist()
    if len(totals) == 2:
        return Step(name, "1 ÷ (1 + exp(−F))", f"1 ÷ (1 + exp({figure(-totals[1], table)}))", exact, by_hand)
    below = joined(" + ", (f"exp({one})" for one in shown), len(shown), MOST_TERMS)
    return Step(name, "exp(F) ÷ Σ exp(Fₖ)", f"exp({shown[total]}) ÷ ({below})", exact, by_hand)


def _about(row: int) -> Ints:
    return np.array([row])


def row_probability(one: Round, row: int, after: bool = False) -> Step:
    table = one.model.table
    name = f"{'New probability' if after else 'Probability'} of {table.classes[one.total]}"
    totals = one.totals_after if after else one.totals_before
    return replace(probability(name, totals[row], one.total, table), rows=_about(row))


def residual(one: Round, row: int) -> Step:
    table, value = one.model.table, float(one.residuals[row])
    aim = words.observed(float(aims(table, one.total)[row]), table)
    predicted = figure(one.predicted[row], table)
    return Step(
        f"Residual of row {table.row_name(row)}",
        "y − p" if table.classes else "y − F",
        f"{aim} − {bracketed(predicted)}",
        value,
        read(aim) - read(predicted),
        places=_places(value, table),
        rows=_about(row),
    )


def where(node: Node) -> str:
    return words.address(node) if node.parent else "All rows"


def _leaf_name(node: Node) -> str:
    return f"Leaf ({where(node)})" if node.parent else "The only leaf"


def leaf(one: Round, index: int) -> Step:
    """What a leaf gives, before the rate."""
    table, node, value = one.model.table, one.tree.node(index), float(one.node_steps[index])
    if table.classes:
        return replace(_newton_step(one, node), rows=node.rows)
    parts = tuple(residual(one, row) for row in node.rows[:MOST_TERMS].tolist())
    mean = _mean(_leaf_name(node), "r", [part.result for part in parts], node.weights, value, table)
    return replace(mean, parts=parts, rows=node.rows)


def _newton_step(one: Round, node: Node) -> Step:
    table, value, weights = one.model.table, float(one.node_steps[node.index]), node.weights
    residuals, p = one.residuals[node.rows], one.predicted[node.rows]
    pull, doubt = float(weights @ residuals), float(weights @ (p * (1 - p)))
    if doubt < LEAST_CURVATURE * node.size:
        return Step(f"{_leaf_name(node)}, which is sure already", "", "0", value)

    # Where the rows are nearly sure, both sums are tiny, and need more decimals.
    to = max(figures.places(doubt), figures.places(doubt / node.size))
    misses = [fixed(r, to) for r in residuals[:MOST_TERMS].tolist()]
    pairs = [(fixed(each, to), fixed(1 - each, to)) for each in p[:MOST_TERMS].tolist()]
    products = [f"{yes} × {no}" for yes, no in pairs]
    above = Step("Σ r", "", _weighed(misses, weights), pull, _by_hand([*map(read, misses)], weights), places=to)
    by_hand = _by_hand([read(yes) * read(no) for yes, no in pairs], weights)
    below = Step("Σ p × (1 − p)", "", _weighed(products, weights), doubt, by_hand, places=to)

    numbers = f"{bracketed(above.result)} ÷ {below.result}"
    symbols = "(Σ r) ÷ (Σ p × (1 − p))"
    quotient = read(above.result) / read(below.result)
    if (classes := len(table.classes)) > 2:
        symbols = f"(K − 1) ÷ K × {symbols}"
        numbers = f"{classes - 1}/{classes} × {numbers}"
        quotient *= (classes - 1) / classes
    return Step(_leaf_name(node), symbols, numbers, value, quotient, places=_places(value, table), parts=(above, below))


def updated(one: Round, row: int) -> Step:
    table, rate, value = one.model.table, one.model.plan.rate, float(one.after[row])
    before, own = figure(one.before[row], table), leaf(one, int(one.leaves[row]))
    return Step(
        f"New {total_name(table)} of row {table.row_name(row)}",
        "F + rate × leaf",
        f"{before} + {cell(rate)} × {bracketed(own.result)}",
        value,
        read(before) + rate * read(own.result),
        places=_places(value, table),
        parts=(own,),
        rows=_about(row),
    )


def error(model: GradientBoost, totals: Floats) -> Step:
    """Of the table's own rows, when they have these totals."""
    table, rows = model.table, model.table.counted_rows
    weights, each = table.weights[rows], losses(table, totals)
    value, written = float(table.weights @ each), rows[:MOST_TERMS].tolist()
    times = "" if (weights == 1).all() else "wᵢ × "
    if table.classes:
        parts = [_row_loss(table, row, float(each[row])) for row in written]
        symbols, terms = f"Σ {times}(−ln(pᵢ))", [part.result for part in parts]
        values = [*map(read, terms)]
    else:
        parts = [_row_miss(table, row, float(totals[row, 0])) for row in written]
        symbols, terms = f"Σ {times}(yᵢ − Fᵢ)²", [f"{bracketed(part.result)}²" for part in parts]
        values = [read(part.result) ** 2 for part in parts]
    return Step(
        capital(error_name(table)),
        symbols,
        _weighed(terms, weights),
        value,
        _by_hand(values, weights),
        places=_places(value, table, power=2),
        parts=tuple(parts),
        rows=rows,
    )


def _row_miss(table: Table, row: int, predicted: float) -> Step:
    y, shown, value = words.observed(float(table.y[row]), table), figure(predicted, table), table.y[row] - predicted
    name, numbers = f"What is left of row {table.row_name(row)}", f"{y} − {bracketed(shown)}"
    return Step(name, "", numbers, value, read(y) - read(shown), places=_places(value, table), rows=_about(row))


def _row_loss(table: Table, row: int, loss: float) -> Step:
    name, to = f"Loss of row {table.row_name(row)}", _places(loss, table)
    p = fixed(math.exp(-loss), figures.places(math.exp(-loss)))
    if not read(p):  # too small for a float
        return Step(name, "", f"−ln(exp(−{fixed(loss, to)}))", loss, places=to, rows=_about(row))
    return Step(name, "", f"−ln({p})", loss, -math.log(read(p)), places=to, rows=_about(row))


def case_total(model: GradientBoost, total: int, additions: Sequence[Addition]) -> Step:
    table, rate, value = model.table, model.plan.rate, additions[-1].so_far
    first, steps = figure(model.start[total], table), [figure(one.step, table) for one in additions]
    name = capital(total_name(table)) + (f" of {table.classes[total]}" if table.classes else "")
    ones, exact = np.ones(len(steps)), math.fsum(one.step for one in additions)
    by_hand = _by_hand([*map(read, steps)], ones)
    leaves = Step("The leaves", "", _weighed(steps, ones), exact, by_hand, places=_places(exact, table))
    return Step(
        name,
        "start + rate × Σ leaves",
        f"{first} + {cell(rate)} × {bracketed(leaves.result)}",
        value,
        read(first) + rate * read(leaves.result),
        of_class=total if table.classes else None,
        places=_places(value, table),
        parts=(start(model, total), leaves),
    )


def leaf_from_zero(one: Round, index: int) -> Step:
    """A leaf, as a book has it that starts at 0."""
    table, own, extra = one.model.table, float(one.node_steps[index]), head_start(one.model, one.number)
    shown = [figure(own, table), figure(extra, table)]
    numbers, by_hand = f"{shown[0]} + {bracketed(shown[1])}", read(shown[0]) + read(shown[1])
    return Step(_leaf_name(one.tree.node(index)), "", numbers, own + extra, by_hand, places=_places(own + extra, table))


def slope(one: Round, row: int) -> Step:
    """Of a row's loss, measured across its total."""
    table = one.model.table
    to = _places(one.residuals[row], table)
    nudge = 10.0 ** (1 - to)
    higher, lower = losses_nearby(one, row, nudge).tolist()
    shown, across = [fixed(loss, 2 * to + 1) for loss in (higher, lower)], fixed(2 * nudge, to - 1)
    return Step(
        "Slope",
        "(loss above − loss below) ÷ distance",
        f"({shown[0]} − {shown[1]}) ÷ {across}",
        (higher - lower) / (2 * nudge),
        (read(shown[0]) - read(shown[1])) / read(across),
        places=to,
        rows=_about(row),
    )
