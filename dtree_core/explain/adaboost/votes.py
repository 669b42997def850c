"""The weighted vote, on a new case and on the table's own rows."""

import numpy as np

from dtree_core.analysis.adaboost import Vote, vote_on_case, votes_on_rows
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.phrases import capital, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.adaboost import story, sums
from dtree_core.explain.steps import Block, Grid, Label
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.model.ensemble import CLOSE
from dtree_core.model.routing import Route, trace
from dtree_core.model.table import Case

MOST_BALLOTS, MOST_CLASSES, MOST_WRITTEN = 20, 6, 5
RULE = "Each tree votes for one class, and its vote counts for as much as its say. The highest total wins."
SAME_QUESTION = (
    "The same question can lead to different choices. A leaf chooses the class whose rows weigh the most, and the "
    "weights change in every round."
)


def ballots(model: AdaBoost, case: Case) -> list[Block]:
    if not model.played:
        return []
    lines: list[list[str | Label]] = []
    for number, one in enumerate(model.played[:MOST_BALLOTS], 1):
        route = trace(one.tree, case)
        lines.append([str(number), _way(route), Label(int(one.tree.votes[route.leaf.index])), sums.figure(one.say)])
    grid = Grid([capital(story.noun(model)), "What it finds", "Its choice", "Its say"], lines)
    blocks: list[Block] = [grid, *sentences.cut_short(len(lines), model.rounds, "trees")]
    if len({(way, choice) for _, way, choice, _ in lines}) > len({way for _, way, _, _ in lines}):
        blocks.append(SAME_QUESTION)
    return blocks


def _way(route: Route) -> str:
    found = []
    for turn in route.turns:
        if turn.had_no_branch:
            found.append(f"no branch for {turn.question.feature} = {words.cell(turn.value)}")
        else:
            found.append(words.condition(turn.question, turn.branch, turn.node.tree.table))
    return listing(found, 4) or "It asks nothing"


def counted(model: AdaBoost, case: Case) -> list[Block]:
    vote = vote_on_case(model, case)
    if not vote.choices:
        return [_verdict(model, vote)]
    leading = np.sort(np.argsort(-vote.totals, kind="stable")[:MOST_CLASSES]).tolist()
    said: list[Block] = [f"For each class, add up the say of every {story.noun(model)} that chose it."]
    said += [sums.says_for(model, vote, of_class) for of_class in leading]
    said += sentences.cut_short(len(leading), len(vote.totals), "classes")
    if len(vote.totals) == 2:
        first, second = model.table.classes
        said += [f"Many books write this as one number, which is above 0 for “{second}” and below 0 for “{first}”:"]
        said += [sums.signed(vote)]
    return [*said, _verdict(model, vote)]


def _verdict(model: AdaBoost, vote: Vote) -> str:
    table = model.table
    answer = f"AdaBoost predicts {table.target.name} = {table.classes[vote.winner]}"
    if not vote.choices:
        return f"No tree has a say, so {answer}, the class that sorts first."
    if np.count_nonzero(vote.totals >= vote.totals.max() - CLOSE) > 1:
        return f"The vote is tied, so {answer}, the first of the tied classes."
    return f"{answer}."


def on_rows(model: AdaBoost, rounds: int) -> list[Block]:
    """With many classes, only each row's own and its strongest rival are counted out."""
    table = model.table
    rows = drawn_rows(table)
    is_few = len(table.classes) <= 3
    titles = [f"Total say for {name}" for name in (table.classes if is_few else ("its class", "the strongest rival"))]
    lines: list[list[str | Label]] = []
    for row, vote in zip(rows, votes_on_rows(model, rows, rounds), strict=True):
        own = int(table.y[row])
        rival = int(np.where(np.arange(len(vote.totals)) == own, -1, vote.totals).argmax())
        counts = [_says(model, vote, at) for at in (range(len(table.classes)) if is_few else (own, rival))]
        result = "right" if vote.winner == own else "✗ wrong"
        lines.append([table.row_name(row), Label(own), *counts, Label(vote.winner), result])
    grid = Grid(["Row", "Class", *titles, "The vote", "Result"], lines, about=rows.tolist())
    return [grid, *sentences.cut_short(len(rows), len(table.counted_rows), "rows")]


def _says(model: AdaBoost, vote: Vote, of_class: int) -> str:
    voters = vote.choices.count(of_class)
    if not 1 < voters <= MOST_WRITTEN:
        return sums.figure(vote.totals[of_class]) if voters else "0"
    step = sums.says_for(model, vote, of_class)
    return f"{step.numbers} {step.relation} {step.result}"
