"""Gradient boosting's start, a residual, a leaf and the new prediction."""

from collections.abc import Callable
from dataclasses import replace

from dtree_core.analysis.gradient import Round, aims, round_of
from dtree_core.classroom.longhand import Sum
from dtree_core.classroom.many_exercises.setting import grid, scale_of, target_of
from dtree_core.classroom.many_sums import LogOdds, NewtonStep, Probability, Total, Update
from dtree_core.classroom.marking import Exercise
from dtree_core.classroom.slips import Slip
from dtree_core.explain import words
from dtree_core.explain.gradient import sums
from dtree_core.explain.prose import prose
from dtree_core.learn.gradient import GradientBoost, gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.target import Classes


def exercises(table: Table, settings: Settings, rate: float) -> list[Exercise]:
    model = gradient_boost(_of_two_classes(table), replace(settings, max_depth=1), Plan("gradient", 2, rate))
    first = round_of(model, 1)
    row = _telling_row(first)
    found = [_start(model), _residual(first, row), _leaf(first, row), _updated(first, row)]
    if model.table.classes:
        found.append(_probability(first, row))
    return [*found, _residual(round_of(model, 2), row)]


def _of_two_classes(table: Table) -> Table:
    """Of more, it is the first against the rest."""
    if len(table.classes) <= 2:
        return table
    first = table.y[table.counted_rows].min()
    name = table.classes[first]
    y = (table.y == first).astype(table.y.dtype)
    return replace(table, target=Classes(name=table.target.name, y=y, classes=(f"not {name}", name)))


def _telling_row(one: Round) -> int:
    """One whose leaf moves it, and by something other than its own residual, if there is such a row."""
    rows = one.model.table.counted_rows
    return int(rows[(abs(one.steps) * abs(one.steps - one.residuals))[rows].argmax()])


def _start(model: GradientBoost) -> Exercise:
    table, rows = model.table, model.table.counted_rows
    step = replace(sums.start(model), of_class=None)
    task: Sum
    if table.classes:
        no, yes = table.sums(rows).tolist()
        task = LogOdds(yes, no)
        asked = f"Gradient boosting starts every row at the same log-odds of {table.classes[1]}. What are they?"
        hint = f"Divide the number of rows that are {table.classes[1]} by the number that are not, and take ln."
    else:
        values = tuple(table.y[rows].tolist())
        task = Total(values, len(rows), scale=scale_of(table), mistaken={Slip.NOT_AVERAGED: [Total(values)]})
        asked = f"Before any tree, what {table.target.name} does gradient boosting predict for every row?"
        hint = "It starts at the mean."
    return Exercise("The start", asked, hint, [step], step.result, task, given=[grid(table)])


def _residual(one: Round, row: int) -> Exercise:
    table, step = one.model.table, sums.residual(one, row)
    name, aim, predicted = table.row_name(row), float(aims(table, one.total)[row]), float(one.predicted[row])
    shown = sums.figure(predicted, table)
    start = float(one.model.start[one.total])
    mistaken = {Slip.BACKWARDS: [Total((predicted, -aim))]}
    if table.classes:
        mistaken[Slip.ODDS_FOR_SHARE] = [Total((aim, -float(one.before[row])))]
        given = (
            f"Row {name} is {target_of(table, row)}. Its log-odds of {table.classes[1]} are "
            f"{sums.figure(one.before[row], table)}, which is a probability of {shown}."
        )
        hint = f"Take 1 if the row is {table.classes[1]}, and 0 if not. Then subtract the probability."
    else:
        mistaken[Slip.OLD_PREDICTION] = [Total((aim, -start))]
        given = (
            f"Its {table.target.name} is {target_of(table, row)}. Its prediction started at {sums.figure(start, table)}"
        )
        given += f", and is now {shown}." if one.number > 1 else "."
        hint = "Take the true value, and subtract the latest prediction."
    return Exercise(
        f"Round {one.number}: a residual",
        prose("In round {}, what is the [[residual]] of row {}?", one.number, name),
        hint,
        [step],
        step.result,
        Total((aim, -predicted), scale=scale_of(table), mistaken=mistaken),
        given=[given],
    )


def _leaf(one: Round, row: int) -> Exercise:
    table, rate, leaf = one.model.table, one.model.plan.rate, one.tree.node(one.leaves[row])
    step, size = sums.leaf(one, leaf.index), len(leaf.rows)
    too_soon = [Total((step.value * rate,))]
    task: Sum
    columns: dict[str, Callable[[int], str]] = {"Residual": lambda at: sums.figure(one.residuals[at], table)}
    if table.classes:
        columns["Probability, p"] = lambda at: sums.figure(one.predicted[at], table)
        yes = int(table.y[leaf.rows].sum())
        task = NewtonStep(yes, size, float(one.predicted[row]), mistaken={Slip.RATE_TOO_SOON: too_soon})
        hint = "Add up the residuals of the leaf's rows. Divide by the sum of p × (1 − p) for the same rows."
    else:
        residuals = tuple(one.residuals[leaf.rows].tolist())
        mistaken = {
            Slip.NOT_AVERAGED: [Total(residuals)],
            Slip.TARGETS_AVERAGED: [Total(tuple(table.y[leaf.rows].tolist()), size)],
            Slip.RATE_TOO_SOON: too_soon,
        }
        task = Total(residuals, size, scale=scale_of(table), mistaken=mistaken)
        hint = "Take the mean of the residuals of the leaf's rows."
    rows = f"the rows where {words.arrival(leaf)}" if leaf.parent else "all the rows"
    return Exercise(
        f"Round {one.number}: a leaf",
        prose("The tree of round {} has a [[leaf]] for {}. What is its value, before the rate?", one.number, rows),
        hint,
        [step],
        step.result,
        task,
        given=[grid(table, one.tree, columns)],
        advice="Start by checking which rows reach that leaf.",
    )


def _updated(one: Round, row: int) -> Exercise:
    table, rate, step = one.model.table, one.model.plan.rate, sums.updated(one, row)
    before, leaf, residual = float(one.before[row]), float(one.steps[row]), float(one.residuals[row])
    total, shown = sums.total_name(table), [sums.figure(figure, table) for figure in (before, residual, leaf)]
    return Exercise(
        f"Round {one.number}: the new {total}",
        f"After round {one.number}, what is the new {total} of row {table.row_name(row)}?",
        f"Multiply the leaf by the rate, and add that to the old {total}.",
        [step],
        step.result,
        Update(
            before, rate, leaf, scale=scale_of(table), mistaken={Slip.OWN_RESIDUAL: [Update(before, rate, residual)]}
        ),
        given=[
            f"It stood at {shown[0]}, with a residual of {shown[1]}. "
            f"Its leaf's value is {shown[2]}, and the rate is {words.cell(rate)}."
        ],
    )


def _probability(one: Round, row: int) -> Exercise:
    table, step = one.model.table, sums.row_probability(one, row, after=True)
    return Exercise(
        f"Round {one.number}: the new probability",
        f"After round {one.number}, what is the probability that row {table.row_name(row)} is {table.classes[1]}?",
        f"p = {step.symbols}, where F is the log-odds.",
        [step],
        step.result,
        Probability(float(one.after[row])),
        given=[f"Its log-odds are now {sums.figure(one.after[row], table)}."],
    )
