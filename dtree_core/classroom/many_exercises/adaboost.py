"""A round's error, say and new weights, and the weighted vote."""

from collections.abc import Iterator

import numpy as np

from dtree_core.analysis.adaboost import Vote, changes_weights, class_count, tried, votes_on_rows, wrong_rows
from dtree_core.classroom.many_exercises.setting import grid, in_words
from dtree_core.classroom.many_sums import NewWeight, Say, Total
from dtree_core.classroom.marking import Exercise, Mark, slipped
from dtree_core.classroom.slips import Slip
from dtree_core.common.phrases import listing
from dtree_core.explain import words
from dtree_core.explain.adaboost import sums
from dtree_core.explain.adaboost.votes import RULE
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Grid
from dtree_core.learn.adaboost import AdaBoost, adaboost
from dtree_core.model.ensemble import CLOSE
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table

ROUNDS_WORKED, ROUNDS_THAT_VOTE = 2, 3


def exercises(table: Table, settings: Settings) -> list[Exercise]:
    model = adaboost(table, settings, Plan("adaboost", ROUNDS_THAT_VOTE))
    found = [task for number in range(1, len(tried(model)[:ROUNDS_WORKED]) + 1) for task in one_round(model, number)]
    return [*found, *_vote(model)]


def one_round(model: AdaBoost, number: int) -> list[Exercise]:
    one = tried(model)[number - 1]
    if not changes_weights(one):
        return [_error(model, number)]
    right = np.flatnonzero(~one.is_wrong & (one.weights > 0))
    heaviest = (int(rows[one.weights[rows].argmax()]) for rows in (wrong_rows(one), right))
    return [_error(model, number), _say(model, number), *(_new_weight(model, number, row) for row in heaviest)]


def _error(model: AdaBoost, number: int) -> Exercise:
    one, table = tried(model)[number - 1], model.table
    wrong, rows = wrong_rows(one), len(table.counted_rows)
    mistaken = {
        Slip.ACCURACY: [Total((1.0, -one.error))],
        Slip.ERRORS_COUNTED: [Total((len(wrong),))],
        Slip.EQUAL_WEIGHTS: [Total((len(wrong),), rows)],
    }
    missed = listing([table.row_name(row) for row in wrong], rows)
    working: list[Block] = [f"It is wrong about {missed or 'no row'}.", sums.error(model, number)]
    if not changes_weights(one):
        why = "It is no better than a guess" if one.error else "There is no mistake to learn from"
        working.append(f"{why}, so AdaBoost stops here. For more questions, add some rows or take a fresh table.")
    return Exercise(
        f"Round {number}: the error",
        f"In round {number} of AdaBoost, what is the weighted error, ε?",
        "Find the rows that it gets wrong, and add up their weights.",
        working,
        words.fixed(one.error),
        Total(tuple(one.weights[wrong].tolist()), mistaken=mistaken),
        given=[in_words(one.tree), grid(table, one.tree, {"Weight": lambda row: sums.brief(one.weights[row])})],
        advice="Start by checking which rows it gets wrong.",
    )


def _say(model: AdaBoost, number: int) -> Exercise:
    one, step, classes = model.played[number - 1], sums.say(model, number), class_count(model.table)
    return Exercise(
        f"Round {number}: the say",
        prose("What is the [[say]], α, of the stump of round {}?", number),
        f"α = {step.symbols}, where ln is the natural logarithm.",
        [step],
        words.fixed(one.say),
        Say(one.error, classes),
        given=[f"Its weighted error is ε = {sums.brief(one.error)}, and there are K = {classes} classes."],
        advice="Start by finding (1 − ε) ÷ ε again.",
    )


def _new_weight(model: AdaBoost, number: int, row: int) -> Exercise:
    one, name, step = model.played[number - 1], model.table.row_name(row), sums.new_weight(model, number, row)
    result = "wrong" if one.is_wrong[row] else "right"
    return Exercise(
        f"Round {number}: a {result} row's new weight",
        f"What does row {name} weigh after round {number}, when the weights again add up to 1?",
        "Multiply the wrong rows by exp(α), and the right ones by exp(−α). Then divide by the sum of them all. "
        "Before that, the wrong rows weigh ε together, and the right ones 1 − ε.",
        [step],
        words.fixed(step.value),
        NewWeight(float(one.weights[row]), bool(one.is_wrong[row]), one.error, one.say),
        given=[
            f"Row {name} weighs {sums.brief(one.weights[row])}, and the stump gets it {result}. "
            f"The stump's error is ε = {sums.brief(one.error)}, and its say is α = {sums.brief(one.say)}."
        ],
        advice="Start by checking the sum that you divided by.",
    )


def _vote(model: AdaBoost) -> Iterator[Exercise]:
    """On a row that the stumps disagree about: if there is one, where a count of heads would mislead."""
    table = model.table
    disputed = [
        vote
        for vote in (votes_on_rows(model, table.counted_rows, model.rounds) if model.played else [])
        if len(set(vote.choices)) > 1 and np.count_nonzero(vote.totals > vote.totals.max() - CLOSE) == 1
    ]
    if not disputed:
        return
    vote = min(disputed, key=lambda one: one.choices.count(one.winner))
    ballots = list(zip(vote.choices, (one.say for one in model.played), strict=True))
    lines = [[str(number), table.classes[at], sums.brief(say)] for number, (at, say) in enumerate(ballots, 1)]
    given = [Grid(["Stump", "Its choice", "Its say"], lines)]
    chosen = sorted(set(vote.choices))
    commonest = max(chosen, key=vote.choices.count)
    says = tuple(say for at, say in ballots if at == commonest)
    yield Exercise(
        "The says for a class",
        f"AdaBoost's stumps vote on one case. How much does {table.classes[commonest]} collect?",
        RULE,
        [sums.says_for(model, vote, commonest)],
        words.fixed(sum(says)),
        Total(says, mistaken={Slip.EQUAL_SAYS: [Total((len(says),)), Total((len(says),), len(ballots))]}),
        given=given,
    )
    yield Exercise(
        "The weighted vote",
        "AdaBoost's stumps vote on one case. Which class wins?",
        RULE,
        [sums.says_for(model, vote, at) for at in chosen],
        table.classes[vote.winner],
        choices={table.classes[at]: _mark(vote, at) for at in chosen},
        given=given,
    )


def _mark(vote: Vote, of_class: int) -> Mark:
    if of_class == vote.winner:
        return Mark(True, "Right.")
    if vote.choices.count(of_class) > vote.choices.count(vote.winner):
        return slipped(Slip.EQUAL_SAYS)
    return Mark(False, "Not quite. Add up the says for each class again.")
