"""An experiment with held-out rows, in words."""

from collections.abc import Callable
from typing import NamedTuple

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.common.phrases import amount, count
from dtree_core.explain import words
from dtree_core.explain.figures import percent_places, trimmed
from dtree_core.explain.prose import paragraph, prose
from dtree_core.model.table import Table

HOW_TO_MEND = prose(
    "We can stop the tree early, with the limits under Settings. That is [[pre-pruning]]. "
    "Or we can grow the whole tree, and then cut off the branches that help least. That is [[pruning]]."
)


class Telling(NamedTuple):
    """What is said one way of classes, and another way of a quantity."""

    score: str
    ticks: str  # of its axis
    printed: Callable[[float], str]
    does: str
    worse: str
    true_rule: str  # of the made-up sample
    noisy_answer: str


FOR_CLASSES = Telling(
    score="Accuracy",
    ticks=".0%",
    printed=lambda accuracy: f"{words.fixed(100 * accuracy, percent_places(accuracy))}%",
    does="is right on {} of its {} [[training rows]], and on {} of the {} [[held-out rows]].",
    worse="down",
    true_rule="inside a circle, or outside",
    noisy_answer="a class",
)
FOR_A_QUANTITY = Telling(
    score="Root mean squared error",
    ticks="",
    printed=lambda error: trimmed(error, words.places(error)),
    does="has a [[root mean squared error]] of {} on its {} [[training rows]], and of {} on the {} [[held-out rows]].",
    worse="up",
    true_rule="one smooth wave",
    noisy_answer="a value",
)


def telling(table: Table) -> Telling:
    return FOR_CLASSES if table.classes else FOR_A_QUANTITY


def too_small(rows: int) -> str:
    return (
        f"Your table is too small to hold rows out: it has {rows}, and a test needs at least {overfitting.LEAST_ROWS}. "
        "You can add rows, bring test rows of your own on step 7, or use the made-up sample."
    )


def about_the_sample(experiment: Experiment, noise: int) -> str:
    rows, rule = len(experiment.train) + len(experiment.test), telling(experiment.train).true_rule
    said = f"These are {rows:,} made-up points, not your table. The true rule is “{rule}”."
    return paragraph([said, _about_noise(experiment, noise)])


def about_the_table(experiment: Experiment, table: Table, noise: int) -> str:
    rows = len(experiment.train) + len(experiment.test)
    said = f"These are the {rows:,} rows of your table."
    if rows != len(table.counted_rows):
        which = "all" if rows == table.weights.sum() else "a sample of"
        said = f"We wrote out {which} the rows that your table counts, one by one: {rows:,} rows."
    return paragraph([said, _about_noise(experiment, noise)])


def about_own_test(experiment: Experiment) -> str:
    rows = count(len(experiment.test), "held-out row")
    return f"The tree learns from the whole table, and is tested on this lesson's {rows}."


def _about_noise(experiment: Experiment, noise: int) -> str:
    answer = telling(experiment.train).noisy_answer
    return prose("To add [[noise]], we gave {}% of them {} at random.", noise, answer) if noise else ""


def at_depth(experiment: Experiment, depth: int) -> list[str]:
    told = telling(experiment.train)
    training, held_out = experiment.by_depth
    now = prose(
        "At [[depth]] {}, the tree " + told.does,
        depth,
        told.printed(training[depth]),
        amount(experiment.train.weights.sum()),
        told.printed(held_out[depth]),
        amount(experiment.test.weights.sum()),
    )
    peak = int(experiment.is_best.argmax())
    best = f"On the held-out rows, it does best at depth {peak}, with {told.printed(held_out[peak])}."
    if experiment.is_best[-1]:
        return [now, f"{best} Here, growing the whole tree does no harm."]
    if told.printed(held_out[-1]) == told.printed(held_out[peak]):
        return [now, f"{best} The whole tree does very nearly as well."]
    fall = prose(
        "By depth {} it is {} to {}, because it has learned accidents as if they were rules. That is [[overfitting]].",
        experiment.tree.depth,
        told.worse,
        told.printed(held_out[-1]),
    )
    return [now, paragraph([best, fall])]
