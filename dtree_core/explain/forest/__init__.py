"""Bagging and random forests: the samples, the vote, and whether it is worth it."""

from dtree_core.analysis.forest import match
from dtree_core.common.phrases import count
from dtree_core.explain.forest import samples, scores, votes
from dtree_core.explain.forest.votes import case
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.forest import Forest

__all__ = ["case", "samples", "scores", "votes", "working"]

MOST_WORKED = 5  # trees


def working(forest: Forest) -> list[Block]:
    """For paper and the terminal."""
    blocks: list[Block] = [
        Heading(f"{forest.plan.title}: {count(forest.rounds, 'tree')}"),
        samples.how_drawn(forest),
        samples.chance_of_missing(forest),
        samples.what_a_node_may_ask(forest),
        votes.how_they_answer(forest.table),
    ]
    for tree in range(min(forest.rounds, MOST_WORKED)):
        blocks += [Heading(f"Tree {tree + 1}", 3), samples.what_came(forest, tree), *samples.nodes(forest, tree)]
    if forest.rounds > MOST_WORKED:
        blocks.append(f"The forest has {count(forest.rounds - MOST_WORKED, 'more tree')}, grown in the same way.")
    blocks.append(Heading(scores.QUESTION))
    if found := match(forest):
        blocks += [*scores.how_marked(forest, found), *scores.sums(found), *scores.row_by_row(forest, found)]
        blocks += [scores.verdict(forest, found), *scores.one_row(forest, int(found.tickets[0]))]
    else:
        blocks.append(scores.NONE_LEFT_OUT)
    return [*blocks, Heading(scores.WHICH_MATTER), *scores.importances_on_paper(forest)]
