"""The same node under other methods: the three criteria side by side, and why a book or a tool may disagree."""

from dataclasses import replace

from dtree_core.explain import contest, words
from dtree_core.explain.differences import figures, methods, tools
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
)
from dtree_core.explain.steps import Grid
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.settings import Criterion

__all__ = ["Reason", "Switch", "reasons", "side_by_side"]

TITLES: dict[Criterion, str] = {"entropy": "Information gain", "gini": "Gini gain", "gain-ratio": "Gain ratio"}
CAUSES = (  # the likeliest first
    methods.tie,
    methods.least_leaf,
    tools.least_gain,
    methods.by_id3,
    tools.one_hot,
    methods.sets_of_values,
    tools.no_gain,
    tools.close_numbers,
    figures.rounding,
    figures.logarithm,
    tools.by_gini,
    methods.by_gain_ratio,
    tools.threshold,
    figures.blanks,
    tools.j48,
)


def side_by_side(working: Working, question: Question | None = None) -> Grid:
    """Each feature's score under each criterion, and the question that each would ask."""
    features = [split.question.feature for split in contest.leading(working, question)]
    columns = [[*features, "Would ask"]]
    for criterion in TITLES:
        other = working.under(replace(working.settings, criterion=criterion))
        own = question if other is working else None
        scores = {
            split.question.feature: contest.score(split, other)
            for split in contest.leading(other, own, most=len(other.candidates))
        }
        asked = contest.taken(other, own)
        assert asked
        columns.append([*(scores[feature] for feature in features), words.asks(asked.question, working.whole)])
    return Grid(["Feature", *TITLES.values()], list(zip(*columns, strict=True)), marked=len(features))


def reasons(working: Working, question: Question | None = None) -> list[Reason]:
    """What could make another source differ at this node. Whatever would change the tree comes first."""
    ours = contest.taken(working, question)
    if not ours:
        return []
    here = Comparison(working, ours)
    found = [reason for cause in CAUSES for reason in cause(here)]
    return sorted(found, key=lambda reason: not reason.changes_the_tree)
