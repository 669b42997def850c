"""How the trees of a forest come to one answer."""

from collections.abc import Sequence

import numpy as np

from dtree_core.analysis.forest import answers_to, tally, together
from dtree_core.common.arrays import Floats
from dtree_core.common.phrases import count, listing
from dtree_core.explain import words
from dtree_core.explain.formulas.group import Group
from dtree_core.explain.formulas.quantity import mean
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Cell, Grid, Label, Step
from dtree_core.learn.forest import Forest
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Table
from dtree_core.model.target import Quantity

QUESTION = "What happens as we add trees?"
DESCRIBED = "The answers of the trees together, and the table's rows"
MOST_LISTED, MOST_SHARES, MOST_TURNS = 10, 4, 4


def how_they_answer(table: Table) -> str:
    if table.classes:
        return prose("Each tree has one [[vote]], and the class with the most votes wins.")
    return prose("Each tree gives an amount, and together they answer with the [[mean]].")


def how_to_read(table: Table, are_steps: bool, noun: str) -> str:
    if table.classes:
        picture = "The colour is strong where the trees agree. It is faint where the vote is nearly a tie."
    elif are_steps:
        picture = "Each tree puts its steps in other places, so their mean has more steps, and smaller ones."
    else:
        picture = "Each tree puts its borders in other places, so their mean changes more gently."
    return f"{picture} We also ask about a new {noun}, described below. If it is on the plot, a ring marks it."


def about_held(noun: str) -> str:
    return f"That comes from the new {noun}, which you can change below."


def said(answer: float, table: Table) -> str:
    return table.classes[int(answer)] if table.classes else words.quantity(answer, table)


def as_cell(answer: float, table: Table) -> Cell:
    return Label(int(answer)) if table.classes else said(answer, table)


def outcome(answers: Floats, table: Table) -> str:
    """What some trees say together."""
    answer, trees = said(together(answers, table), table), len(answers)
    if trees == 1:
        return f"There is just one tree to ask, and it says {answer}."
    if not table.classes:
        return f"The mean of the {trees:,} answers is {answer}."
    votes = tally(answers, table)
    if votes.max() == trees:
        return f"{'Both' if trees == 2 else f'All {trees:,}'} trees vote for {answer}."
    tied = [name for name, own in zip(table.classes, votes, strict=True) if own == votes.max()]
    if len(tied) > 1:
        return (
            f"{listing(tied, 4)} tie, with {count(votes.max(), 'vote')} each. "
            f"A tie goes to the class that sorts first: {answer}."
        )
    return f"The answer is {answer}, with {votes.max():,} of the {trees:,} votes."


def sums(answers: Floats, table: Table) -> list[Step]:
    """The largest shares of the vote, or the mean."""
    if not table.classes:
        given = Table.of([], Quantity(table.target.name, answers))
        return [mean(Group(given, given.counted_rows, given.weights), "Mean of the trees")]
    votes, trees = tally(answers, table), len(answers)
    return [
        Step(table.classes[at], "its votes ÷ all the votes", f"{votes[at]}/{trees}", votes[at] / trees, of_class=at)
        for at in np.argsort(-votes, kind="stable")[:MOST_SHARES].tolist()
        if votes[at]
    ]


def ways(forest: Forest, case: Case, trees: Sequence[int]) -> list[Block]:
    """How the first of these trees each come to their answer."""
    table, rows = forest.table, []
    for index in trees[:MOST_LISTED]:
        tree = forest.trees[index]
        route = trace(tree, case)
        turns = [words.arrival(node) for node in route.leaf.lineage[1:]]
        if route.leaf.question:
            turns.append(f"no branch for its {route.leaf.question.feature}")
        way = listing(turns, MOST_TURNS) or "(it asks nothing)"
        rows.append([str(index + 1), way, as_cell(tree.predictions[route.leaf.index], table)])
    more = [f"These are the first {MOST_LISTED} of the {len(trees):,} trees."] if len(trees) > MOST_LISTED else []
    return [Grid(["Tree", "Branches taken", "Says"], rows), *more]


def case(forest: Forest, case: Case) -> list[Block]:
    answers, table = answers_to(forest, case), forest.table
    return [
        how_they_answer(table),
        *ways(forest, case, range(forest.rounds)),
        *sums(answers, table),
        outcome(answers, table),
    ]
