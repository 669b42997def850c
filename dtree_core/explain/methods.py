"""What the methods and their settings are called, where a learner chooses among them."""

from dataclasses import replace

from dtree_core.common.phrases import capital
from dtree_core.model.settings import DEFAULT_METHOD, METHODS, SCORINGS, Blanks, Criterion, Settings, Splits

SPLITS: dict[Splits, str] = {
    "binary": "One value against the rest",
    "multiway": "A branch for each value",
    "subsets": "A set of values against the rest",
}
BLANKS: dict[Blanks, str] = {"together": "Go down one branch together", "shared": "Are shared between the branches"}

_BRIEF_SPLITS: dict[Splits, str] = {"binary": "yes/no", "multiway": "multiway", "subsets": "sets"}
_BRIEF_CRITERIA: dict[Criterion, str] = {
    "entropy": "entropy",
    "gini": "Gini",
    "gain-ratio": "gain ratio",
    "error": "error rate",
    "variance": "variance",
    "sd": "SD",
}


def criteria_like(settings: Settings) -> dict[Criterion, str]:
    """Those for the same kind of target, each with the name of its score."""
    return {
        criterion: capital(scoring.score_name)
        for criterion, scoring in SCORINGS.items()
        if scoring.impurity.is_for_quantity == settings.impurity.is_for_quantity
    }


def on_offer(settings: Settings) -> list[Settings]:
    """The named methods, then each other criterion, and last these very settings if they are none of those."""
    named = [one.settings(settings.impurity.is_for_quantity, settings) for one in (DEFAULT_METHOD, *METHODS.values())]
    others = [
        replace(named[0], criterion=criterion, splits=splits)
        for splits in ("binary", "multiway")
        for criterion in criteria_like(settings)
    ]
    return list(dict.fromkeys([*named, *others, settings]))


def title(settings: Settings) -> str:
    if settings == DEFAULT_METHOD.settings(settings.impurity.is_for_quantity, settings):
        return "Yes/no questions"
    choices = f"{_BRIEF_CRITERIA[settings.criterion]}, {_BRIEF_SPLITS[settings.splits]}"
    if settings.method:
        return f"{settings.method}: {choices}"
    return capital(choices) + (", shared blanks" if settings.shares_blanks else "")
