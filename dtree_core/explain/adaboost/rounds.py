"""One round of AdaBoost, figure by figure, and all of them at a glance."""

import math

import numpy as np

from dtree_core.analysis.adaboost import changes_weights, class_count, still_wrong, tried, weights_after, wrong_rows
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.phrases import amount, capital
from dtree_core.explain import sentences
from dtree_core.explain.adaboost import story, sums
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Grid, Label
from dtree_core.learn.adaboost import AdaBoost

MOST_LISTED = 500  # rounds


def judged(model: AdaBoost, number: int) -> list[Block]:
    """The tree's error, and its say or the reason to stop."""
    one = tried(model)[number - 1]
    if one is model.dropped:
        return [sums.error(model, number), story.no_better(model)]
    return [sums.error(model, number), sums.say(model, number)] if one.error else [story.perfect(model)]


def in_brief(model: AdaBoost, number: int) -> list[Block]:
    """As `judged`, for a reader who has seen nothing else yet."""
    blocks = judged(model, number)
    if not changes_weights(tried(model)[number - 1]):
        return blocks
    error, say = blocks
    meaning = prose("Its [[say]] is how much its vote counts. The smaller its error, the greater its say.")
    if (classes := class_count(model.table)) > 2:
        meaning = prose("{} K is the number of classes, {}.", meaning, classes)
    return [*([story.beginning(model)] if number == 1 else []), error, meaning, say]


def about_the_tree(model: AdaBoost, number: int) -> list[Block]:
    one = tried(model)[number - 1]
    weights = "the starting weights" if number == 1 else f"the weights that round {number - 1} left"
    said = [f"This {story.noun(model)} was grown on {weights}: where a tree would count rows, it adds up weights."]
    if not np.isclose(whole := one.tree.root.size, 1):
        said.append(f"Your method has a rule that counts rows, so here every weight is multiplied by {amount(whole)}.")
    return [" ".join(said), _rule_and_mistakes(model, number)]


def _rule_and_mistakes(model: AdaBoost, number: int) -> str:
    one = tried(model)[number - 1]
    return f"{story.rule(one.tree)} It gets {story.mistakes(one, model.table)} wrong."


def judged_in_full(model: AdaBoost, number: int) -> list[Block]:
    """Of a round that changes the weights."""
    return [
        f"The {story.noun(model)}'s error, written ε (epsilon), is the weight of the rows that it gets wrong.",
        sums.error_in_full(model, number),
        about_the_say(model),
        sums.say(model, number),
    ]


def about_the_say(model: AdaBoost) -> str:
    classes = class_count(model.table)
    meaning = prose(
        "A tree's [[say]], written α (alpha), is how much its vote counts. The smaller its error, the greater its say. "
        "Here ln is the natural [[logarithm]]: use a calculator's ln key, not log₂."
    )
    if classes == 2:
        return prose("{} A blind guess has ε = 0.5, and so no say at all.", meaning)
    return prose(
        "{} With K = {} classes, a blind guess is wrong more often than right. The term ln(K − 1) allows for that: "
        "any tree that beats such a guess gets a say above 0.",
        meaning,
        classes,
    )


def reweighed(model: AdaBoost, number: int) -> list[Block]:
    """Worked for one wrong row and one right one."""
    one, classes = model.played[number - 1], class_count(model.table)
    wrong = int(wrong_rows(one)[0])
    right = int(np.flatnonzero(~one.is_wrong & (model.table.weights > 0))[0])
    share = "half" if classes == 2 else f"{classes - 1} parts in {classes}"
    return [
        f"Each wrong row's weight w grows: multiply it by exp(α), which is about {sums.brief(math.exp(one.say))}. "
        f"Each right row's shrinks: multiply it by exp(−α), which is about {sums.brief(math.exp(-one.say))}. "
        f"Here exp undoes ln; on a calculator it is the eˣ key. Row {model.table.row_name(wrong)} was wrong, and "
        f"row {model.table.row_name(right)} was right:",
        sums.multiplied(model, number, wrong),
        sums.multiplied(model, number, right),
        "Add up all the multiplied weights. Then divide each by that sum, so that they add up to 1 again.",
        sums.total(model, number),
        sums.new_weight(model, number, wrong),
        sums.new_weight(model, number, right),
        f"The wrong rows now hold {share} of all the weight. On these weights the same {story.noun(model)} would be "
        "no better than a blind guess, so the next one must differ, in its question or in its answers.",
    ]


def weights(model: AdaBoost, number: int) -> list[Block]:
    """Row by row."""
    one, table = tried(model)[number - 1], model.table
    rows = drawn_rows(table)
    header = ["Row", "Class", "Weight w", story.name(model, number)]
    is_wrong = one.is_wrong
    lines: list[list[str | Label]] = [
        [table.row_name(row), Label(int(table.y[row])), sums.figure(weight), "✗ wrong" if is_wrong[row] else "right"]
        for row, weight in zip(rows, one.weights[rows].tolist(), strict=True)
    ]
    if changes_weights(one):
        header += ["Multiplied", f"New weight (÷ {sums.total(model, number).result})"]
        for line, *own in zip(lines, one.multiplied[rows], weights_after(model, number)[rows], strict=True):
            line += map(sums.figure, own)
    return [Grid(header, lines, about=rows.tolist()), *sentences.cut_short(len(rows), len(table.counted_rows), "rows")]


def one_round(model: AdaBoost, number: int) -> list[Block]:
    one = tried(model)[number - 1]
    said: list[Block] = [_rule_and_mistakes(model, number), *judged(model, number)]
    if changes_weights(one):
        said += [block for block in reweighed(model, number) if number == 1 or not isinstance(block, str)]
    return [*said, *weights(model, number)]


def at_a_glance(model: AdaBoost) -> list[Block]:
    header = ["Round", capital(story.noun(model)), "Error ε", "Its say α", "Rows that the vote gets wrong"]
    lines = [
        [str(number), story.asks(one.tree), sums.figure(one.error), sums.figure(one.say), amount(wrong)]
        for number, (one, wrong) in enumerate(zip(model.played[:MOST_LISTED], still_wrong(model)[1:], strict=False), 1)
    ]
    return [Grid(header, lines), *sentences.cut_short(len(lines), model.rounds, "rounds")] if lines else []
