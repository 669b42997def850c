"""The three measures of a mix side by side, and what the error rate cannot see."""

from dtree_core.analysis.blind_spot import MEASURES, blind_spot
from dtree_core.analysis.picking import commonest
from dtree_core.common.phrases import capital, count
from dtree_core.explain import words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Cell, Grid, Heading, Mix
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working

TITLE = "Compare entropy, Gini impurity and error rate"
LEAD = prose(
    "There are three common ways to measure a mix: [[entropy]], [[Gini impurity]] and [[error rate]]. All are 0 for "
    "one class, and highest for an even mix. But two of them are curved, and the error rate is made of straight lines."
)


def case(working: Working) -> list[Block]:
    question, counts = blind_spot(working)
    table, before = working.whole, counts.sum(axis=0)
    if question:
        opening = f"Ask these rows “{words.asks(question, table)}”."
        names = [words.answer(question, branch) for branch in range(len(counts))]
    else:
        opening = f"Suppose that a question divided {count(before.sum(), 'row')} like this."
        names = ["YES", "NO"]

    rows: list[list[Cell]] = [
        [name, Mix(mix), *(fixed(measure.of(mix)) for measure in MEASURES)]
        for name, mix in zip(["Before", *names], [before, *counts], strict=True)
    ]
    shares = " and ".join(words.share(size, before.sum()) for size in counts.sum(axis=1))
    rows.append(["After", f"Branches weighted {shares}", *(fixed(measure.left_by(counts)) for measure in MEASURES)])
    rows.append(["Gain", "Before − after", *(fixed(measure.gain(counts)) for measure in MEASURES)])
    vote = commonest(before)
    return [
        Heading("A question that the error rate cannot see", 3),
        opening,
        Grid(["", "Rows", *(capital(measure.name) for measure in MEASURES)], rows, len(rows) - 1),
        f"{table.classes[vote]} is still a best guess in every branch, so you are wrong just as often as before: for "
        f"{count(before.sum() - before[vote], 'row')}. The error rate gains nothing. Yet the question has sorted the "
        "rows a little, which may help the next question. Entropy and Gini impurity both reward that, "
        "and so trees are usually grown with one of them.",
    ]
