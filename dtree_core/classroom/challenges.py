"""How a tree that a learner has built does: beside the greedy tree, and in a lesson's challenge."""

import math
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.analysis import testing
from dtree_core.classroom.lesson import Challenge
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import figures, formulas
from dtree_core.explain.prose import prose, term
from dtree_core.explain.steps import Step
from dtree_core.model.records import Role
from dtree_core.model.tree import Tree
from dtree_core.tables.sheet import Sheet


class Verdict(NamedTuple):
    outcome: Literal["open", "met", "missed"]
    said: list[str]


def error_left(tree: Tree) -> Step:
    """On the table's own rows, with a term for each leaf."""
    found = testing.results(tree, tree.table)
    if isinstance(found, testing.ClassResults):
        name, symbols = "Error rate", "Σ rows wrong in a leaf ÷ n"
        errors = (found.predictions != tree.table.y).astype(float)
    else:
        name, symbols = "Mean squared error", "Σ squared errors in a leaf ÷ n"
        errors = found.errors**2
    by_leaf = np.bincount(found.leaves, tree.table.weights * errors, len(tree))[tree.fanout == 0]
    value = by_leaf.sum() / found.size
    places = figures.places_of(tree.settings.impurity, value)
    terms = formulas.joined(" + ", (figures.trimmed(error, places) for error in by_leaf), len(by_leaf))
    total, size = figures.trimmed(by_leaf.sum(), places), figures.weight(found.size)
    by_hand = figures.read(total) / figures.read(size)
    return Step(name, symbols, f"({terms}) ÷ {size}", value, by_hand, places=places, terms=f"{total} ÷ {size}")


def how_it_does(tree: Tree) -> str:
    leaves = count(tree.leaf_count, "leaf", "leaves")
    if tree.table.classes:
        rows = count(tree.root.size, "row")
        return f"The tree has {leaves}, and it gets {amount(tree.rows_right)} of the {rows} right."
    return prose(
        "The tree has {}, and its [[mean squared error]] on these rows is {}.", leaves, error_left(tree).result
    )


def beside(own: Tree, greedy: Tree) -> str:
    """A fair match: the greedy tree may go only as deep as the learner's."""
    rival = greedy.keeping(greedy.depths < own.depth)
    yours, its = error_left(own), error_left(rival)
    outcome, places = "That is a draw.", max(yours.places, its.places)
    if not math.isclose(yours.value, its.value, rel_tol=1e-10):
        outcome = "Yours does better on these rows!" if yours.value < its.value else "It does better on these rows."
        while figures.rounded(yours.value, places) == figures.rounded(its.value, places):
            places += 1
    if greedy.depth < own.depth:
        which = f"The greedy tree ends at depth {greedy.depth}, and its"
    else:
        which = f"Stopped at the same depth, {own.depth}, the greedy tree's"
    its_error, your_error = (figures.fixed(step.value, places) for step in (its, yours))
    return prose("{} {} is {}, against your {}. {}", which, term(its.name.lower()), its_error, your_error, outcome)


def why_finished(own: Tree) -> str:
    """For a tree with no leaf left to split."""
    if (own.role[own.fanout == 0] == Role.PURE).all():
        return prose("Every leaf is [[pure]], so there is nothing to split. Your tree is finished!")
    return prose(
        "Your tree is finished. Some leaves are not [[pure]], but no question is left that can separate their rows."
    )


def is_as_set(sheet: Sheet, original: Sheet) -> bool:
    """A challenge is about these very rows and this target."""
    asks_the_same = all(getattr(sheet, part) == getattr(original, part) for part in ("target", "is_quantity", "counts"))
    return asks_the_same and sheet.grid.equals(original.grid)


def judge(challenge: Challenge, own: Tree, greedy: Tree) -> Verdict:
    """A challenge stays open until the tree is right on every row, or has no leaf left to split."""
    leaves = count(own.leaf_count, "leaf", "leaves")
    if challenge.is_met(own):
        praise = f"Well done! You met the challenge with {leaves}. The greedy tree has {greedy.leaf_count:,}."
        return Verdict("met", [praise])
    task = f"Here is your challenge. {challenge.text}"
    wrong = own.table.weights[testing.results(own, own.table).wrong_rows].sum().item()
    if wrong and np.any(own.role == Role.UNSPLIT):
        return Verdict("open", [task])

    faults = []
    if wrong:
        faults.append(f"gets {count(wrong, 'row')} wrong")
    if forbidden := [f"“{name}”" for name in challenge.forbidden_in(own)]:
        faults.append(f"asks about {listing(forbidden)}, which the challenge rules out")
    if own.leaf_count > challenge.most_leaves:
        faults.append(f"has {leaves}, and the challenge allows at most {challenge.most_leaves:,}")
    said = ["The challenge is not met yet."] if wrong else ["Every row is right, but the challenge is not met."]
    said += [f"Your tree {fault}." for fault in faults]
    return Verdict("missed", [" ".join([*said, "You can undo a split, or start again."]), task])
