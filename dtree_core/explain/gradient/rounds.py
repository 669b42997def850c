"""Gradient boosting as blocks: the start, one round, all the rounds in a table, and a new case."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_core.analysis import gradient
from dtree_core.analysis.gradient import Addition, Round
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats
from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.gradient import sums
from dtree_core.explain.gradient.sums import figure
from dtree_core.explain.journey import Amounts, with_unit, without_unit
from dtree_core.explain.prose import paragraph, prose
from dtree_core.explain.steps import Block, Cell, Grid, Heading, Label, Step
from dtree_core.learn.gradient import GradientBoost, boosted_totals
from dtree_core.model.ensemble import CLOSE
from dtree_core.model.table import Case, Table
from dtree_core.model.target import Quantity
from dtree_core.model.tree import Tree

# Written out; the rest are counted.
MOST_TREES, MOST_LEAVES, MOST_CLASSES, MOST_ADDITIONS, MOST_LISTED, MOST_VALUES = 9, 8, 8, 10, 200, 30
OTHER_ANSWERS = "A single tree may answer differently. Both are estimates, and only new rows show which is better."

ONE_CLASS = "Every row has the same class. The very first guess is right, so there is nothing for a tree to correct."


def leaves_in_order(tree: Tree) -> list[int]:
    """From left to right."""
    leaves = np.flatnonzero(tree.fanout == 0)
    return [*leaves[tree.records["start"][leaves].argsort()].tolist()]


def first_question(tree: Tree) -> str:
    return words.asks(tree.root.question, tree.table) if tree.root.question else "No question"


def the_start(model: GradientBoost, only: int | None = None) -> list[Block]:
    """For every class that has trees, or only for one."""
    table = model.table
    if not table.classes:
        return [
            prose(
                "Before any tree, every row gets the same prediction. The best single guess is the [[mean]] of {}. "
                "The formulas write a row's prediction as F{}.",
                table.target.name,
                ", which has nothing to do with row F" if "F" in map(table.row_name, drawn_rows(table)) else "",
            ),
            sums.start(model),
        ]
    totals = boosted_totals(table)[:MOST_CLASSES] if only is None else [only]
    if len(table.classes) == 2:
        said = prose(
            "Classes cannot be added up, so the trees add to a number instead: F, the [[log-odds]] of {}. At 0 both "
            "classes are equally likely, and above 0 {} is likelier. It starts from the number of rows in each class. "
            "Here ln is the natural [[logarithm]], and exp undoes it: they are a calculator's ln and eˣ keys.",
            table.classes[1],
            table.classes[1],
        )
    else:
        said = prose(
            "Classes cannot be added up, so each class has a score, F, and its own tree in every round. A score starts "
            "at the [[logarithm]] of the number of rows in its class, less the mean of all {} logarithms. "
            "Here ln is the natural logarithm, and exp undoes it: they are a calculator's ln and eˣ keys.",
            len(table.classes),
        )
    return [
        said,
        *(sums.start(model, total) for total in totals),
        prose("This gives every row the same [[probability]], p, to begin with."),
        *(sums.probability(f"Probability of {table.classes[total]}", model.start, total, table) for total in totals),
    ]


def about_residuals(one: Round) -> str:
    table = one.model.table
    if not table.classes:
        return prose(
            "A row's [[residual]], r, is its miss: its own {}, y, minus its prediction so far, F.", table.target.name
        )
    return prose(
        "Here y is 1 for a row of class {}, and 0 for any other. A row's [[residual]], r, is y minus the "
        "[[probability]] that it has so far.",
        table.classes[one.total],
    )


def residuals(one: Round, row: int) -> list[Block]:
    first: list[Block] = [sums.row_probability(one, row)] if one.model.table.classes else []
    return [about_residuals(one), *first, sums.residual(one, row)]


def the_tree(one: Round) -> list[Block]:
    classes, leaves = len(one.model.table.classes), leaves_in_order(one.tree)
    said = [prose("A [[regression tree]] is grown to predict the residuals.")]
    if classes:
        said.append(
            prose(
                "Its leaves first hold mean residuals. But those are differences of probability, and F is on another "
                "scale. So each leaf gives a [[Newton step]] instead, which turns its residuals into a change of F."
            )
        )
    else:
        said.append(prose("Each [[leaf]] gives the mean of the residuals that reach it."))
    if classes > 2:
        said.append(prose("All K = {} scores move at once, so each takes only a part of its step.", classes))
    steps = [sums.leaf(one, index) for index in leaves[:MOST_LEAVES]]
    blocks: list[Block] = [paragraph(said), steps[0], *(replace(step, symbols="") for step in steps[1:])]
    if more := len(leaves) - len(steps):
        blocks.append(f"The tree has {count(more, 'more leaf', 'more leaves')}, worked in the same way.")
    return blocks


def the_update(one: Round, row: int) -> list[Block]:
    table, rate = one.model.table, one.model.plan.rate
    said = prose("Each row's leaf is multiplied by the [[rate]], {}, and added to its F.", words.cell(rate))
    if not table.classes:
        return [said, sums.updated(one, row)]
    blocks: list[Block] = [said, sums.updated(one, row)]
    if len(table.classes) > 2:
        blocks.append("The trees of the other classes have moved their scores in this round too.")
    return [*blocks, sums.row_probability(one, row, after=True)]


def every_row(one: Round) -> list[Block]:
    table, rows = one.model.table, drawn_rows(one.model.table).tolist()
    name = sums.total_name(table)
    columns = {capital(name): one.before}
    if table.classes:
        columns["Probability"] = one.predicted
    columns |= {"Residual": one.residuals, "Leaf": one.steps, "Rate × leaf": one.added, f"New {name}": one.after}
    if table.classes:
        columns["New probability"] = one.predicted_after
    cells: list[list[Cell]] = [
        [table.row_name(row), _target(table, row), *(figure(column[row], table) for column in columns.values())]
        for row in rows
    ]
    grid = Grid(["Row", table.target.name, *columns], cells, about=rows)
    if len(rows) == (counted := len(table.counted_rows)):
        return [grid]
    return [grid, f"These are {len(rows)} of the {counted:,} rows. The leaves and the error count them all."]


def _target(table: Table, row: int) -> Cell:
    return Label(int(table.y[row])) if table.classes else words.observed(float(table.y[row]), table)


def the_error(model: GradientBoost, totals: Floats) -> list[Block]:
    table = model.table
    if not table.classes:
        return [prose("The [[squared error]] measures all that is still missed."), sums.error(model, totals)]
    return [
        prose(
            "The [[log loss]] measures all that is still missed. In this sum, p is the probability that a row gets "
            "for its own class, so a row that is sure and right costs nothing."
        ),
        sums.error(model, totals),
        f"Taking the likeliest class is right for {amount(gradient.weight_right(model, totals))} "
        f"of {count(table.weights.sum(), 'row')}.",
    ]


def every_round(model: GradientBoost, total: int, marked: int | None = None) -> list[Block]:
    table, errors = model.table, gradient.own_errors(model)
    rows = [["Start", "", figure(model.start[total], table), sums.error_figure(errors[0], table)]]
    for number in range(1, min(model.rounds, MOST_LISTED) + 1):
        tree, _, amounts = model.members[gradient.member_index(model, number, total)]
        leaves = [figure(amounts[leaf] / model.plan.rate, table) for leaf in leaves_in_order(tree)]
        error = sums.error_figure(errors[number], table)
        rows.append([str(number), first_question(tree), listing(leaves, MOST_LEAVES), error])
    leaves_title = f"Leaves for {table.classes[total]}" if table.classes else "Leaves"
    grid = Grid(["Round", "First question", leaves_title, capital(sums.error_name(table))], rows, marked)
    if model.rounds <= MOST_LISTED:
        return [grid]
    last = sums.error_figure(errors[-1], table)
    return [grid, f"After all {model.rounds:,} rounds, the {sums.error_name(table)} is {last}."]


def working(model: GradientBoost) -> list[Block]:
    """For paper and the terminal."""
    table, totals = model.table, boosted_totals(model.table)
    if len(table.classes) == 1:
        return [Heading("The start"), ONE_CLASS]
    blocks: list[Block] = [Heading("The start"), *the_start(model)]
    row, in_full = int(drawn_rows(table)[0]), min(model.rounds, max(1, MOST_TREES // len(totals)))
    for number in range(1, in_full + 1):
        blocks.append(Heading(f"Round {number}"))
        whole = gradient.round_of(model, number)
        for total in totals[:MOST_CLASSES]:
            one = replace(whole, total=total)
            if len(totals) > 1:
                blocks.append(Heading(f"The tree for {table.classes[total]}", 3))
            worked = [*residuals(one, row), *the_tree(one), *the_update(one, row)]
            is_first = (number, total) == (1, totals[0])
            blocks += [*(worked if is_first else _sums_alone(worked)), *every_row(one)]
        error = the_error(model, whole.totals_after)
        blocks += error if number == 1 else error[1:]
    blocks.append(Heading("All the rounds"))
    if in_full < model.rounds or len(totals) > MOST_CLASSES:
        blocks.append("The other trees are worked in the same way.")
    return [*blocks, *every_round(model, totals[0])]


def _sums_alone(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if isinstance(block, Step)]


def case(model: GradientBoost, case: Case) -> list[Block]:
    """For paper and the terminal."""
    blocks: list[Block] = [Heading("The case adds up its trees")]
    if case:
        values = [f"{name} = {words.cell(value)}" for name, value in case.items()]
        blocks.append(f"The case has {listing(values, MOST_VALUES)}.")
    return [*blocks, *sentences.surprises(case, model.table), *adding_up(model, case)]


def adding_up(model: GradientBoost, case: Case, amounts: Amounts | None = None) -> list[Block]:
    """A sentence and a grid of what the case collects, then the sums, and last the answer."""
    table, totals = model.table, boosted_totals(model.table)
    if len(table.classes) == 1:
        return [f"Gradient boosting predicts {table.target.name} = {table.classes[0]}, the only class."]

    additions = {total: gradient.additions(model, case, total) for total in totals}
    ends = model.start.copy()
    ends[totals] = [own[-1].so_far for own in additions.values()]
    answer = model.predictions(ends[None])[0]
    followed = int(answer) if len(totals) > 1 else totals[0]
    trees = f"the trees of {table.classes[followed]}, which ends highest" if len(totals) > 1 else "each tree"
    likeliest = sorted(totals, key=lambda total: -ends[total])[:MOST_CLASSES]
    blocks: list[Block] = [
        f"It has the same start as every row. Then it goes down {trees}, and collects rate × leaf.",
        _collected(model, followed, additions[followed]),
        *(sums.case_total(model, total, additions[total]) for total in likeliest),
    ]
    if isinstance(target := table.target, Quantity):
        name, said = without_unit(target.name, amounts or {}), with_unit(figure(answer, table), target, amounts)
        return [*blocks, OTHER_ANSWERS, f"Gradient boosting predicts {name} = {said}."]
    chosen, shares = int(answer), model.shares(ends[None])[0]
    is_tied = np.count_nonzero(ends >= ends.max() - CLOSE) > 1
    tie = " That is a tie, so the class that sorts first is taken." if is_tied else ""
    return [
        *blocks,
        sums.probability(f"Probability of {table.classes[followed]}", ends, followed, table),
        f"Gradient boosting predicts {table.target.name} = {table.classes[chosen]}, "
        f"with a probability of {words.fixed(shares[chosen])}.{tie}",
    ]


def _collected(model: GradientBoost, total: int, additions: Sequence[Addition]) -> Grid:
    table = model.table
    written = additions if len(additions) <= MOST_ADDITIONS + 1 else additions[:MOST_ADDITIONS]
    rows = [["Start", "", "", "", figure(model.start[total], table)]]
    for number, one in enumerate(written, 1):
        amounts = [figure(value, table) for value in (one.step, one.added, one.so_far)]
        rows.append([str(number), sums.where(one.leaf), *amounts])
    if rest := additions[len(written) :]:
        together = sum(one.step for one in rest), sum(one.added for one in rest), rest[-1].so_far
        amounts = [figure(value, table) for value in together]
        rows.append([f"{len(written) + 1} to {len(additions):,}", f"{len(rest):,} more trees, together", *amounts])
    header = ["Round", "Where it ends", "Leaf", "Rate × leaf", f"{capital(sums.total_name(table))} so far"]
    return Grid(header, rows, len(rows) - 1)
