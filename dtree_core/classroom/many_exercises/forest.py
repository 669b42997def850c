"""A given sample, the rows that it leaves out, and the vote."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.analysis.forest import answers_to, sample_of, strangers_to
from dtree_core.classroom import posing
from dtree_core.classroom.exercises import HINTS
from dtree_core.classroom.longhand import Heap, HeapImpurity, Sum
from dtree_core.classroom.many_exercises.setting import grid, scale_of
from dtree_core.classroom.many_sums import Total
from dtree_core.classroom.marking import Exercise, Mark, slipped
from dtree_core.classroom.slips import Slip
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.phrases import capital, count, listing
from dtree_core.explain import formulas, words
from dtree_core.explain.forest import samples, votes
from dtree_core.explain.formulas import Group
from dtree_core.explain.prose import prose, term
from dtree_core.explain.steps import Block, Grid
from dtree_core.learn.forest import Forest, grow_forest
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table

TREES = 5
RIGHT = Mark(True, "Right.")


def exercises(table: Table, settings: Settings, seed: int) -> list[Exercise]:
    forest = grow_forest(table, settings, Plan("bagging", TREES, seed=seed))
    tree = next((at for at in range(TREES) if len(forest.bag.left_out(at))), 0)
    by_row = {row: answers_to(forest, table.case(row)) for row in table.counted_rows.tolist()}
    most_disputed = sorted(by_row, key=lambda row: -len(set(by_row[row])))
    return [
        _weight(forest, tree),
        _left_out(forest, tree),
        _impurity(forest, tree),
        *_vote(table, by_row[most_disputed[0]]),
        *_out_of_bag(forest, {row: by_row[row] for row in most_disputed}),
    ]


def _drawn(forest: Forest, tree: int) -> str:
    return ", ".join(forest.table.row_name(row) for row in sample_of(forest, tree).rows)


def _given(forest: Forest, tree: int) -> list[Block]:
    return [f"The sample is {_drawn(forest, tree)}.", grid(forest.table)]


def _weight(forest: Forest, tree: int) -> Exercise:
    times = sample_of(forest, tree).times
    row, most = int(times.argmax()), int(times.max())
    choices = {str(n): Mark(False, "Not quite. Count that row in the sample again.") for n in range(most + 3)}
    choices["1"] = slipped(Slip.DRAWN_ONCE)
    return Exercise(
        "A row's weight in a sample",
        f"A tree is grown on this sample. What weight does row {forest.table.row_name(row)} have in it?",
        "A row counts once for each time that it was drawn.",
        [samples.what_came(forest, tree, in_order=False)],
        str(most),
        choices=choices | {str(most): RIGHT},
        given=_given(forest, tree),
    )


def _left_out(forest: Forest, tree: int) -> Exercise:
    table, rows = forest.table, forest.table.counted_rows
    times = sample_of(forest, tree).times[rows]

    def named(some: Ints) -> str:
        return listing([table.row_name(row) for row in some], len(rows)) or "None of them"

    wrong = {
        named(rows[times > 1]): "Those are the rows that came more than once.",
        named(rows[times == 1]): "Those are the rows that came just once.",
        named(rows[times > 0]): "Those are the rows that are in the bag.",
        named(rows[times == 0][:-1]): "Go through the rows again: you have missed one.",
    }
    answer = named(rows[times == 0])
    choices = {names: Mark(False, f"Not quite. {why}") for names, why in wrong.items()} | {answer: RIGHT}
    return Exercise(
        "The rows that are out of bag",
        "Which rows are out of bag for this sample?",
        "They are the rows that were never drawn.",
        [samples.what_came(forest, tree, in_order=False)],
        answer,
        choices=dict(sorted(choices.items())),
        given=_given(forest, tree),
    )


def _impurity(forest: Forest, tree: int) -> Exercise:
    grown, table = forest.trees[tree], forest.table
    measure, group = grown.settings.impurity, Group.of(grown.root)
    steps = formulas.in_full(group, grown.settings.scoring)
    other_rows = {Slip.DRAWN_ONCE: group.rows, Slip.NOT_THE_SAMPLE: table.counted_rows}
    mistaken = {
        slip: [HeapImpurity(measure, Heap.each(table.sums(rows)[None], measure)[0])]
        for slip, rows in other_rows.items()
    }
    return Exercise(
        f"{capital(measure.name)} of a sample",
        prose("What is the {} at the root of the tree that is grown on this sample?", term(measure.name)),
        f"{HINTS[measure]} A row that was drawn twice counts twice.",
        [*steps],
        steps[-1].result,
        replace(posing.impurity(group, grown), mistaken=mistaken),
        given=_given(forest, tree),
        advice="Start by counting how often each row was drawn.",
    )


def _together(answers: Floats, table: Table, of_class: int) -> Total:
    """That class's share of the vote, or the mean."""
    terms = (answers == of_class).astype(float) if table.classes else answers
    return Total(tuple(terms.tolist()), len(answers), scale=scale_of(table))


def _written(task: Sum, table: Table) -> str:
    return words.fixed(task.truth) if table.classes else words.quantity(task.truth, table)


def _vote(table: Table, answers: Floats) -> Iterator[Exercise]:
    of_class = int(np.bincount(answers.astype(int)).argmax()) if table.classes else 0
    task = _together(answers, table, of_class)
    asked = f"What share of the vote does {table.classes[of_class]} get?" if table.classes else "What do they predict?"
    yield Exercise(
        "The vote" if table.classes else "The trees together",
        f"{count(len(answers), 'tree')} answer together about one case. {asked}",
        votes.how_they_answer(table),
        [*votes.sums(answers, table), votes.outcome(answers, table)],
        _written(task, table),
        replace(task, mistaken={Slip.VOTES_COUNTED: [replace(task, over=1)]}),
        given=[f"The trees say {listing([votes.said(answer, table) for answer in answers])}."],
    )


def _out_of_bag(forest: Forest, by_row: dict[int, Floats]) -> Iterator[Exercise]:
    """For the first row that some trees drew, and some did not."""
    table = forest.table
    for row, answers in by_row.items():
        is_stranger = np.isin(range(TREES), strangers_to(forest, int(forest.bag.rows.searchsorted(row))))
        if is_stranger.all() or not is_stranger.any():
            continue
        name, own = table.row_name(row), answers[is_stranger]
        of_class = int(np.bincount(own.astype(int)).argmax()) if table.classes else 0
        task = _together(own, table, of_class)
        mistaken = {
            Slip.ALL_TREES: [_together(answers, table, of_class)],
            Slip.IN_BAG: [_together(answers[~is_stranger], table, of_class)],
            Slip.VOTES_COUNTED: [replace(task, over=1)],
        }
        asked = f"What is the out-of-bag prediction for row {name}?"
        if table.classes:
            asked = f"What share of the out-of-bag vote on row {name} does {table.classes[of_class]} get?"
        lines = [[str(at + 1), _drawn(forest, at), votes.said(answers[at], table)] for at in range(TREES)]
        voters = listing([f"tree {at + 1}" for at in np.flatnonzero(is_stranger)])
        yield Exercise(
            "An out-of-bag answer",
            asked,
            f"Ask only the trees whose sample does not have row {name}.",
            [f"Row {name} was left out by {voters}.", *votes.sums(own, table)],
            _written(task, table),
            replace(task, mistaken=mistaken),
            given=[Grid(["Tree", "Its sample", f"Says of row {name}"], lines)],
            advice="Start by checking which trees did not draw that row.",
        )
        return
