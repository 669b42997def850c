"""The same node under other methods: the criteria side by side, and why a book or a tool may disagree."""

from dataclasses import replace

from dtree_core.explain import contest, words
from dtree_core.explain.differences import figures, methods, tools
from dtree_core.explain.differences.comparison import (
    Comparison,
    Reason,
    Switch,
)
from dtree_core.explain.methods import criteria_like
from dtree_core.explain.steps import Grid
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question

__all__ = ["Reason", "Switch", "reasons", "side_by_side"]

CAUSES = (  # the likeliest first
    methods.tie,
    methods.least_leaf,
    tools.least_gain,
    methods.by_id3,
    tools.one_hot,
    methods.sets_of_values,
    methods.blanks,
    tools.no_gain,
    tools.close_numbers,
    figures.rounding,
    figures.logarithm,
    figures.divisor,
    figures.sums_of_squares,
    tools.by_default,
    methods.by_gain_ratio,
    tools.threshold,
    methods.by_error,
    tools.j48,
    tools.rpart,
)


def side_by_side(working: Working, question: Question | None = None) -> Grid:
    """Each feature's score under each criterion, and the question that each would ask."""
    features = [split.question.feature for split in contest.leading(working, question)]
    columns = [[*features, "Would ask"]]
    titles = criteria_like(working.settings)
    for criterion in titles:
        other = working.under(replace(working.settings, criterion=criterion))
        own = question if other is working else None
        scores = {
            split.question.feature: contest.score(split, other)
            for split in contest.leading(other, own, most=len(other.candidates))
        }
        asked = contest.taken(other, own)
        assert asked
        columns.append([*(scores[feature] for feature in features), words.asks(asked.question, working.whole)])
    return Grid(["Feature", *titles.values()], list(zip(*columns, strict=True)), marked=len(features))


def reasons(working: Working, question: Question | None = None) -> list[Reason]:
    """What could make another source differ at this node. Whatever would change the tree comes first."""
    ours = contest.taken(working, question)
    if not ours:
        return []
    here = Comparison(working, ours)
    found = [reason for cause in CAUSES for reason in cause(here)]
    return sorted(found, key=lambda reason: not reason.changes_the_tree)
