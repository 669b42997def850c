"""What happens in AdaBoost, in sentences."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dtree_core.analysis.adaboost import chance, class_count, still_wrong, tried, wrong_rows
from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.adaboost.sums import brief
from dtree_core.explain.prose import paragraph, prose
from dtree_core.learn.adaboost import AdaBoost, Round
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

QUESTION = "Can small trees learn from each other's mistakes?"
LEAD = prose(
    "In [[AdaBoost]], the rows that one tree gets wrong become heavier, so the next tree looks harder at them."
)
DESCRIBED = "The vote so far, and the table's rows, each as large as its weight"
MISTAKES = "Rows that the vote gets wrong, after each round"
HARDER = "They give it work to do."
MOST_NAMES = 6


def noun(model: AdaBoost) -> str:
    return "stump" if model.settings.max_depth == 1 else "tree"


def asks(tree: Tree) -> str:
    """In a few words."""
    if not (question := tree.root.question):
        return "no question"
    more = len(tree) - tree.leaf_count - 1
    return words.asks(question, tree.table) + (f" and {count(more, 'more question')}" if more else "")


def is_one_sided(tree: Tree) -> bool:
    """Whether it asks a question, and yet always gives the same answer."""
    return tree.depth > 0 and not np.ptp(tree.votes[tree.fanout == 0])


def one_sided(one: Round) -> list[str]:
    if one.say and is_one_sided(one.tree):
        return [f"Every branch says {one.tree.root.prediction}, its heaviest class. That still tips the vote."]
    return []


def rule(tree: Tree) -> str:
    """A stump's whole rule. A larger tree is only named."""
    root = tree.root
    if not root.question:
        return f"It asks no question, and answers {root.prediction} for every row. {sentences.why_leaf(root)}"
    if tree.depth > 1 or len(root.children) > MOST_NAMES:
        return f"It asks {asks(tree)}, and has {tree.leaf_count:,} leaves."
    if is_one_sided(tree):
        return f"It asks {asks(tree)}, but {root.children[0].prediction} is the heaviest class on every branch."
    return f"It answers {listing([f'{child.prediction} if {words.arrival(child)}' for child in root.children])}."


def beginning(model: AdaBoost) -> str:
    table = model.table
    whole = amount(table.weights.sum())
    if np.ptp(table.weights[table.counted_rows]):
        return prose("At the start, each row's [[row weight|weight]] is its count ÷ {}, so they add up to 1.", whole)
    rows = len(table.counted_rows)
    return prose("At the start, every row has the same [[row weight|weight]]: 1 ÷ {} = {}.", rows, _about(1 / rows))


def the_plan(model: AdaBoost) -> list[str]:
    """What every round does."""
    small = prose("a [[stump]], a tree of one question,") if noun(model) == "stump" else "a small tree"
    return [
        prose("Each [[round]] grows {} on the weighted rows.", small),
        prose("The less weight it gets wrong, the greater its [[say]] in the final vote."),
        "Then the rows that it got wrong are made heavier, and the others lighter.",
    ]


def mistakes(one: Round, table: Table) -> str:
    """`rows 7, 8 and 9`, or `52 rows`."""
    wrong = wrong_rows(one)
    if not len(wrong):
        return "no row"
    if len(wrong) > MOST_NAMES or (table.weights[wrong] != 1).any():
        return count(table.weights[wrong].sum().item(), "row")
    return f"{'rows' if len(wrong) > 1 else 'row'} {listing([table.row_name(row) for row in wrong])}"


def headline(model: AdaBoost, number: int) -> str:
    if not number:
        return beginning(model)
    one = tried(model)[number - 1]
    opening = f"Round {number}: the {noun(model)}"
    if number == 1 and noun(model) == "stump":
        opening += " (a tree of one question)"
    if one is model.dropped:
        return f"{opening} is no better than a blind guess, so it is dropped."
    if not one.error:
        return f"{opening} gets every row right, so no weight changes."
    grow = "that row grows" if model.table.weights[wrong_rows(one)].sum() == 1 else "they grow"
    return f"{opening} gets {mistakes(one, model.table)} wrong, so {grow} and the others shrink."


def perfect(model: AdaBoost) -> str:
    """Of the last round."""
    earlier = ", which is 1 more than all the earlier says together" if model.rounds > 1 else ""
    return (
        f"No row is wrong, so the error ε is 0, and the formula would make the say infinite. So this {noun(model)} "
        f"decides alone, and boosting stops. We write its say as {brief(model.played[-1].say)}{earlier}."
    )


def no_better(model: AdaBoost) -> str:
    classes = class_count(model.table)
    return (
        f"A blind guess among {classes} classes has an error of 1 − 1 ÷ {classes} = {_about(chance(model.table))}. "
        f"This {noun(model)} does no better, so its say would be 0. No weight would change, and the next round would "
        f"grow the same {noun(model)} again. So boosting stops."
    )


def _about(value: float) -> str:
    return brief(value) if float(brief(value)) == value else f"about {brief(value)}"


def score(wrong: float, table: Table) -> str:
    """`3 of 10 rows wrong`."""
    return f"{amount(wrong)} of {count(table.weights.sum().item(), 'row')} wrong" if wrong else "no row wrong"


def standing(model: AdaBoost, rounds: int, wrong: Sequence[float]) -> str:
    voters = f"The vote of {rounds:,} {noun(model)}s" if rounds > 1 else f"Alone, the first {noun(model)}"
    return f"{voters} gets {score(wrong[rounds], model.table)}."


def outcome(model: AdaBoost, wrong: Sequence[float]) -> str:
    table, tree = model.table, noun(model)
    if not model.played:
        return (
            f"The very first {tree} is no better than a blind guess, so boosting cannot begin. "
            f"With no votes, the answer is always {table.classes[0]}, the class that sorts first."
        )
    if not model.played[0].error:
        return f"The very first {tree} gets every row right, so boosting has nothing to mend, and stops."
    said = [standing(model, 1, wrong)]
    if model.rounds > 1:
        said.append(standing(model, model.rounds, wrong))
    if not wrong[-1] and (first := wrong.index(0, 1)) < model.rounds:
        said.append(f"It first got them all right after round {first}.")
    if any(later > earlier for earlier, later in pairwise(wrong[1:])):
        said.append(f"The count can rise, when a new {tree} tips a close vote.")
    if model.dropped:
        said.append(f"Boosting stops there, as {tree} {model.rounds + 1} is no better than a blind guess.")
    elif not model.played[-1].error:
        said.append(f"Boosting stops there, as {tree} {model.rounds} makes no mistake.")
    return paragraph(said)


def on_held_out(model: AdaBoost, held_out: Table) -> str:
    wrong = still_wrong(model, held_out)
    return prose(
        "Those are the rows that it learned from. "
        "Of the [[held-out rows]], the first {} gets {}, and the vote gets {}.",
        noun(model),
        score(wrong[1], held_out),
        score(wrong[-1], held_out),
    )


def deeper(depth: int) -> str:
    return f"Let each tree have a depth of {depth}"


def about_the_plot(model: AdaBoost, number: int, has_rings: bool) -> str:
    said = ["A heavier row is a larger dot."]
    if has_rings:
        said.append(f"Rings mark the mistakes of {noun(model)} {number}.")
    if number and model.played:
        said.append("Colours show the vote so far, and are faint where it is nearly a tie.")
    return " ".join(said)


def name(model: AdaBoost, number: int) -> str:
    return f"{capital(noun(model))} {number}"
