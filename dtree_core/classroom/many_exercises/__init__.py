"""Questions about forests and boosting. Each gives all that it needs, so none depends on the answer to another."""

from dataclasses import replace

from dtree_core.analysis.adaboost import class_count
from dtree_core.classroom.many_exercises import adaboost, forest, gradient
from dtree_core.classroom.many_exercises.setting import few_rows
from dtree_core.classroom.marking import Exercise
from dtree_core.explain import solution
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table

TOPICS = {"": "One tree", "forest": "Bagging and forests", "adaboost": "AdaBoost", "gradient": "Gradient boosting"}
ONLY_THESE = "Use only what this question gives: it is set on a few of the table's rows, without any counts."


def topics_for(table: Table) -> list[str]:
    """Boosting has nothing to learn from one class."""
    if not table.classes:
        return ["", "forest", "gradient"]
    return [*TOPICS] if class_count(few_rows(table)) > 1 else ["", "forest"]


def exercises_on(topic: str, table: Table, settings: Settings, seed: int, rate: float) -> list[Exercise]:
    plain = _plain(settings, table)
    rows = few_rows(table)
    if topic == "forest":
        found = forest.exercises(rows, plain, seed)
    elif topic == "adaboost":
        found = adaboost.exercises(rows, plain)
    else:
        found = gradient.exercises(rows, plain, rate)
    if (rows.weights == table.weights).all():
        return found
    return [replace(task, given=[*task.given, ONLY_THESE]) for task in found]


def method_on(topic: str, table: Table, settings: Settings, seed: int, rate: float) -> str:
    """What `exercises_on` goes by, in words."""
    plain = _plain(settings, table)
    if topic == "forest":
        return f"Bagging, {forest.TREES} trees from seed {seed}. Each tree: {solution.method(plain)}"
    if topic == "adaboost":
        return f"AdaBoost. Each stump: {solution.method(plain)}"
    stump = solution.method(replace(plain, criterion="variance"))
    return f"Gradient boosting, at a rate of {rate:g}. Each stump: {stump}"


def _plain(settings: Settings, table: Table) -> Settings:
    """The lesson's way of asking questions, but no limits, pruning or pieces of rows."""
    return Settings(settings.criterion, settings.splits).suited_to(table.target)
