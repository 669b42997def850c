"""An experiment with held-out rows, in words."""

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.common.phrases import count
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.explain.steps import Block, Cell, Grid, Label
from dtree_core.model.table import Table

MOST_CLASSES = 12


def too_small(table: Table) -> str:
    return (
        f"Your table is too small to hold rows out: it has {len(table)}, and a test needs at least "
        f"{overfitting.LEAST_ROWS}. You can add rows, or use the made-up sample."
    )


def about_the_rows(experiment: Experiment, is_sample: bool, noise: int) -> str:
    rows = len(experiment.train) + len(experiment.test)
    said = [f"These are the {rows:,} rows of your table."]
    if is_sample:
        said = [f"These are {rows:,} made-up points, not your table. The true rule is “inside a circle, or outside”."]
    if noise:
        said.append(prose("To add [[noise]], we gave {}% of them a class at random.", noise))
    return paragraph(said)


def at_depth(experiment: Experiment, depth: int) -> list[str]:
    training, held_out = experiment.by_depth
    peak, deepest = int(held_out.argmax()), experiment.tree.depth
    now = prose(
        "At [[depth]] {}, the tree is right on {} of its {} [[training rows]], and on {} of the {} [[held-out rows]].",
        depth,
        f"{training[depth]:.1%}",
        f"{len(experiment.train):,}",
        f"{held_out[depth]:.1%}",
        f"{len(experiment.test):,}",
    )
    best = f"On the held-out rows, it does best at depth {peak}, with {held_out[peak]:.1%}."
    if held_out[-1] == held_out[peak]:
        return [now, f"{best} Here, growing the whole tree does no harm."]
    fall = prose(
        "By depth {} it is down to {}, because it has learned accidents as if they were rules. "
        "That is [[overfitting]].",
        deepest,
        f"{held_out[-1]:.1%}",
    )
    return [now, paragraph([best, fall])]


def mistakes(experiment: Experiment, depth: int) -> list[Block]:
    classes = experiment.test.classes
    counts = overfitting.confusion(experiment.cut_at(depth), experiment.test)[:MOST_CLASSES, :MOST_CLASSES]
    lines: list[list[Cell]] = [[Label(at), *(f"{n:,}" for n in line)] for at, line in enumerate(counts)]
    return [
        f"Each line takes the held-out rows of one class, and counts what the tree of depth {depth} says about them. "
        "Books call this a confusion matrix.",
        Grid(["True class", *(f"Tree says {name}" for name in classes[:MOST_CLASSES])], lines),
        *sentences.cut_short(len(counts), len(classes), "classes"),
    ]


WHY_PRUNE = prose(
    "We can grow the whole tree, and then cut off the branches that help least. That is [[pruning]]. "
    "For each branch, [[alpha|α]] asks whether it is worth its extra leaves. The branch with the smallest α goes first."
)


def next_to_go(experiment: Experiment, done: int) -> list[Block]:
    pruning = experiment.pruning
    if done == len(pruning.links):
        return ["Only one leaf is left, so there is nothing more to cut."]
    place = words.place(experiment.tree.node(pruning.links[done].node), 2)
    return [
        f"The tree now has {experiment.leaf_counts[done]:,} leaves. The next branch to go starts at {place}.",
        prose(
            "A leaf's cost is its share of the rows × its {}, and a branch's cost is the total for its leaves.",
            term(experiment.settings.impurity.name),
        ),
        formulas.alpha(pruning, done),
    ]


def when_to_stop(experiment: Experiment) -> str:
    leaves, tested, best = experiment.leaf_counts, experiment.by_collapse, experiment.chosen
    return prose(
        "When should we stop? Looking at the held-out rows would be cheating, so we use [[cross-validation]]. "
        "It chooses {}. That tree gets {} of the held-out rows right, and the whole tree, with {} leaves, gets {}.",
        count(leaves[best], "leaf", "leaves"),
        f"{tested[best]:.1%}",
        f"{leaves[0]:,}",
        f"{tested[0]:.1%}",
    )
