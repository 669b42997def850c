"""Format version 2 of a saved lesson: everything but its cells.

These classes are the format. They repeat much of `Lesson` on purpose, so that the code can change while
the links that people hold still open.

A field can be added to `Head` or `SavedSettings` without a new version, if its default means what lessons meant without
it. Defaults are not written, so a lesson that does not use the field opens in older releases too, and one that does is
refused there as newer. Any other change, even to a default, needs a new `VERSION` and a step in `migrations`.
"""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
import pandas as pd
from msgspec import NODEFAULT, UNSET, Meta, Struct, UnsetType

from dtree_core.classroom import migrations
from dtree_core.classroom.choices import BoostingChoices, ForestChoices
from dtree_core.classroom.lesson import Challenge, Lesson, Story, Unit
from dtree_core.common.errors import InputError
from dtree_core.model.questions import NO, NO_BRANCH, YES, AtMost, Equals, OneOf, Question, Trail, Which
from dtree_core.model.settings import Settings
from dtree_core.tables import limits
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.sheet import Sheet

VERSION = 2


class SavedUnit(Struct):
    prefix: str = ""
    suffix: str = ""
    scale: float = 1.0


class SavedChallenge(Struct):
    text: str
    most_leaves: int
    avoid: tuple[str, ...] = ()


class SavedSettings(Struct, forbid_unknown_fields=True):
    criterion: Literal["entropy", "gini", "gain-ratio", "error", "variance", "sd"] = "entropy"
    splits: Literal["binary", "multiway", "subsets"] = "binary"
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0
    blanks: Literal["together", "shared"] = "together"
    prune: Literal["reduced-error", "pessimistic", "leaf-penalty", "chi-square", "cost-complexity"] | None = None
    alpha: float | None = None


class SavedForest(Struct, forbid_unknown_fields=True):
    kind: Literal["bagging", "forest"] = "bagging"
    trees: int | None = None
    seed: int = 0
    features: int | None = None
    samples: tuple[str, ...] = ()

    def choices(self) -> ForestChoices:
        return ForestChoices(self.kind, self.trees, self.seed, self.features, self.samples)


class SavedBoosting(Struct, forbid_unknown_fields=True):
    kind: Literal["adaboost", "gradient"] | None = None
    rounds: int | None = None
    rate: float = 0.3
    depth: int | None = None

    def choices(self) -> BoostingChoices:
        return BoostingChoices(self.kind, self.rounds, self.rate, self.depth)


class SavedQuestion(Struct, forbid_unknown_fields=True):
    """It has a `threshold`, or `categories`, or a set that it is `among`, or else a `category`."""

    node: tuple[int, ...]
    feature: str
    threshold: float | UnsetType = UNSET
    blanks: Literal["yes", "no"] | UnsetType = UNSET
    categories: tuple[str | None, ...] | UnsetType = UNSET
    among: tuple[str | None, ...] | UnsetType = UNSET
    category: str | UnsetType | None = UNSET


class SavedHeldOut(Struct, forbid_unknown_fields=True):
    columns: list[str]
    decimal: Literal[".", ","]
    length: Annotated[int, Meta(gt=0)]  # in bytes, of the CSV that holds these rows; it comes last

    def __post_init__(self) -> None:
        _check_names(self.columns)


class Versioned(Struct):
    version: Annotated[int, Meta(ge=1)]


class Head(Versioned, kw_only=True, forbid_unknown_fields=True):
    title: str = "Your table"
    about: str = ""
    source: str = ""
    noun: str = "case"
    units: dict[str, SavedUnit] = msgspec.field(default_factory=dict)
    first_guesses: dict[str, float] = msgspec.field(default_factory=dict)
    challenge: SavedChallenge | UnsetType = UNSET
    columns: list[str]
    kinds: dict[str, Literal["number", "text", "names", "ignore"]] = msgspec.field(default_factory=dict)
    target: str
    quantity: bool = False  # whether the target is one
    counts: tuple[str, ...] = ()  # the column that weighs the rows, or one for each class
    decimal: Literal[".", ","] = "."
    header: bool = True
    settings: SavedSettings = msgspec.field(default_factory=SavedSettings)
    node: tuple[int, ...] = ()
    case: dict[str, str] = msgspec.field(default_factory=dict)
    picks: tuple[SavedQuestion, ...] = ()
    built: tuple[SavedQuestion, ...] = ()
    held_out: SavedHeldOut | None = None
    forest: SavedForest = msgspec.field(default_factory=SavedForest)
    boosting: SavedBoosting = msgspec.field(default_factory=SavedBoosting)
    member: str = ""

    def __post_init__(self) -> None:
        _check_names(self.columns)
        if unknown := {self.target, *self.kinds, *self.counts} - set(self.columns):
            raise InputError(f"The lesson speaks of a column “{min(unknown)[:60]}”, which it does not have.")


def _check_names(columns: list[str]) -> None:
    limits.check_shape(0, len(columns))
    if not columns or len(set(columns)) < len(columns) or "" in columns:
        raise InputError("Each of a lesson's columns needs a name of its own.")


def without_defaults(saved: Struct) -> dict[str, Any]:
    """msgspec's own `omit_defaults` goes by identity, so it would still write most strings and floats."""
    defaults = _defaults(type(saved))
    return {
        name: without_defaults(value) if isinstance(value, Struct) else value
        for name, value in msgspec.structs.asdict(saved).items()
        if value != defaults[name]
    }


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }


def head_of(lesson: Lesson, held_out: SavedHeldOut | None = None) -> Head:
    story = lesson.story
    sheet = lesson.sheet
    goal = lesson.story.challenge
    try:
        settings = msgspec.convert(lesson.settings, SavedSettings, from_attributes=True)
    except msgspec.ValidationError as error:
        raise InputError(f"A saved lesson cannot hold these settings: {error}.") from None
    return Head(
        version=VERSION,
        title=story.title,
        about=story.about,
        source=story.source,
        noun=story.noun,
        units={name: SavedUnit(unit.prefix, unit.suffix, unit.scale) for name, unit in story.units.items()},
        first_guesses=dict(story.first_guesses),
        challenge=SavedChallenge(goal.text, goal.most_leaves, goal.avoid) if goal else UNSET,
        columns=sheet.names,
        kinds=dict(sheet.kinds),
        target=sheet.target,
        quantity=sheet.is_quantity,
        counts=sheet.counts,
        decimal=sheet.decimal,
        header=sheet.had_header,
        settings=settings,
        node=lesson.node,
        case=dict(lesson.case),
        picks=_saved_questions(lesson.picks),
        built=_saved_questions(lesson.built),
        held_out=held_out,
        forest=SavedForest(**asdict(lesson.forest)),
        boosting=SavedBoosting(**asdict(lesson.boosting)),
        member=lesson.member,
    )


def lesson_of(head: Head, grid: pd.DataFrame, held_out: HeldOut | None) -> Lesson:
    goal = head.challenge
    story = Story(
        title=head.title,
        about=head.about,
        source=head.source,
        noun=head.noun,
        units={name: Unit(unit.prefix, unit.suffix, unit.scale) for name, unit in head.units.items()},
        first_guesses=head.first_guesses,
        challenge=None if goal is UNSET else Challenge(goal.text, goal.most_leaves, goal.avoid),
    )
    settings: dict[str, Any] = msgspec.structs.asdict(head.settings)
    sheet = Sheet(
        grid,
        head.target,
        head.kinds,
        decimal=head.decimal,
        had_header=head.header,
        is_quantity=head.quantity,
        counts=head.counts,
    )
    return Lesson(
        story,
        migrations.sheet_up_to_date(sheet, head.version),
        Settings(**settings),
        head.node,
        head.case,
        picks={saved.node: _question(saved) for saved in head.picks},
        built={saved.node: _question(saved) for saved in head.built},
        held_out=held_out,
        forest=head.forest.choices(),
        boosting=head.boosting.choices(),
        member=head.member,
    )


def _saved_questions(questions: Mapping[Trail, Question]) -> tuple[SavedQuestion, ...]:
    return tuple(_saved_question(node, question) for node, question in questions.items())


def _saved_question(node: Trail, question: Question) -> SavedQuestion:
    if isinstance(question, Which):
        return SavedQuestion(node, question.feature, categories=question.categories)
    if isinstance(question, OneOf):
        return SavedQuestion(node, question.feature, among=question.categories)
    if isinstance(question, Equals):
        return SavedQuestion(node, question.feature, category=question.category)
    if question.blanks == NO_BRANCH:
        return SavedQuestion(node, question.feature, question.threshold)
    return SavedQuestion(node, question.feature, question.threshold, "yes" if question.blanks == YES else "no")


def _question(saved: SavedQuestion) -> Question:
    if saved.threshold is not UNSET:
        return AtMost(saved.feature, saved.threshold, {"yes": YES, "no": NO, UNSET: NO_BRANCH}[saved.blanks])
    if saved.categories is not UNSET:
        return Which(saved.feature, saved.categories)
    if saved.among is not UNSET:
        return OneOf(saved.feature, saved.among)
    return Equals(saved.feature, None if saved.category is UNSET else saved.category)
