"""From a lesson's choices to its forest and its boosted trees. Its pruning and its tie picks play no part."""

from dataclasses import replace
from typing import NamedTuple

from dtree_core.classroom.choices import MOST_TREES, Family
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.typed_samples import SampleReader
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.forest import Bag
from dtree_core.learn.many import grow_many
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.plan import Kind, Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.tables.sheet import Sheet

MOST_WORK = 20_000_000  # trees × cells; less than a program may ask for, since a server is shared
# A saved lesson that makes no choice means these, so to change one is to change what it shows.
USUAL_TREES: dict[Kind, int] = {"bagging": 100, "forest": 100, "adaboost": 10, "gradient": 50}
FAMILIES: dict[str, Family] = {"bagging": "forest", "forest": "forest", "adaboost": "boosting", "gradient": "boosting"}


class TooManyTreesError(InputError):
    def __init__(self, plan: Plan, room: int) -> None:
        self.family = FAMILIES[plan.kind]
        self.room = room
        self.fitting = in_words(plan.kind, room)
        advice = f"There is room for {self.fitting}." if room else "The dtree command can do more."
        super().__init__(
            f"This table is too large for {in_words(plan.kind, plan.trees)} here: "
            f"the limit is {MOST_WORK:,} trees × cells. {advice}"
        )


class Recipe(NamedTuple):
    """All that an ensemble depends on."""

    sheet: Sheet
    settings: Settings
    plan: Plan
    samples: tuple[str, ...] = ()

    def grow(self, progress: Progress = untold) -> Ensemble:
        table, plan = self.sheet.table, self.plan
        if plan.trees > (room := most_trees(table, plan.kind)):
            raise TooManyTreesError(plan, room)
        return grow_many(table, self.settings, plan, given=self.read_samples()[0], progress=progress)

    def read_samples(self) -> tuple[list[list[int]], list[str]]:
        """Each one's tickets, and what is wrong with any. An edit may mend it, so till then its tree draws as usual."""
        bag = Bag(self.sheet.table, self.plan.seed)
        reader = SampleReader(bag)
        given, problems = [], []
        for tree, typed in enumerate(self.samples):
            try:
                tickets = reader.tickets(typed) if typed.strip() else []
            except InputError as problem:
                tickets = []
                problems.append(f"Your sample for tree {tree + 1} is not used, so one was drawn by chance. {problem}")
            given.append(tickets or bag.draw(tree)[0].tolist())
        return given, problems


def recipe(lesson: Lesson, family: Family) -> Recipe:
    table = lesson.sheet.table
    settings = replace(lesson.settings.suited_to(table.target), prune=None, alpha=None)
    kind = kind_of(lesson, family)
    trees = trees_chosen(lesson, family) or max(1, min(USUAL_TREES[kind], most_trees(table, kind)))
    if family == "forest":
        forest = lesson.forest
        features = min(forest.features, len(table.features)) if kind == "forest" and forest.features else 0
        plan = Plan(kind, trees, seed=forest.seed, features=features or None)
        return Recipe(lesson.sheet, settings, plan, forest.samples[:trees])
    settings = replace(settings, max_depth=lesson.boosting.depth or 1)
    if kind == "adaboost":
        return Recipe(lesson.sheet, settings, Plan(kind, trees))
    if table.classes:  # a least gain that was meant for classes says nothing of residuals
        settings = replace(settings, min_gain=0.0)
    return Recipe(lesson.sheet, settings, Plan(kind, trees, lesson.boosting.rate))


def kind_of(lesson: Lesson, family: Family) -> Kind:
    if family == "forest":
        return lesson.forest.kind
    return "gradient" if lesson.sheet.is_quantity else lesson.boosting.kind or "adaboost"


def trees_chosen(lesson: Lesson, family: Family) -> int | None:
    return lesson.forest.trees if family == "forest" else lesson.boosting.rounds


def with_trees(lesson: Lesson, family: Family, trees: int) -> Lesson:
    if family == "forest":
        return replace(lesson, forest=replace(lesson.forest, trees=trees))
    return replace(lesson, boosting=replace(lesson.boosting, rounds=trees))


def most_trees(table: Table, kind: Kind) -> int:
    """Or rounds. It is 0 if not even one fits."""
    return min(MOST_TREES, MOST_WORK // Plan(kind, 1).work(table))


def in_words(kind: Kind, trees: int) -> str:
    return count(trees, "tree" if FAMILIES[kind] == "forest" else "round")


def member_name(ensemble: Ensemble, index: int) -> str:
    """For an address: “adaboost.3” is the third tree."""
    return f"{ensemble.plan.kind}.{index + 1}"


def member_named(lesson: Lesson) -> tuple[Family, int] | None:
    """Where the tree that the lesson has open should be, if the lesson still has an ensemble of that kind."""
    kind, _, number = lesson.member.partition(".")
    family = FAMILIES.get(kind)
    if family and kind_of(lesson, family) == kind and number.isdecimal() and len(number) < 10 and int(number):
        return family, int(number) - 1
    return None
