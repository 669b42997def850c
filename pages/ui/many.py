"""What the Forest and Boosting pages share: the lesson's ensembles, its choices for them, and the ways out."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from dtree_core.classroom import ensembles
from dtree_core.classroom.choices import Family
from dtree_core.common.errors import InputError
from dtree_core.explain import many_keys
from dtree_core.explain.prose import paragraph
from dtree_core.explain.steps import Block
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.learn.forest import Forest
from dtree_core.learn.gradient import GradientBoost
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.plan import Kind, Plan
from dtree_core.render import html
from pages.ui import course, pictures, state, testing, widgets

T = TypeVar("T")

DOWNLOADS = "Download these trees, or use them on a file of cases"


def heading(question: str, lead: str) -> None:
    """The table is put away on these pages, so it also says what the rows are."""
    lesson = state.lesson()
    with suppress(InputError):
        lead = paragraph([lead, many_keys.the_rows(lesson.sheet.table, lesson.story.noun)])
    course.heading(question, lead)


def forest() -> Forest:
    grown = state.many("forest").ensemble
    assert isinstance(grown, Forest)
    return grown


def boosting() -> AdaBoost | GradientBoost:
    grown = state.many("boosting").ensemble
    assert isinstance(grown, AdaBoost | GradientBoost)
    return grown


def forest_plan() -> Plan:
    return ensembles.recipe(state.lesson(), "forest").plan


def boosting_plan() -> Plan:
    return ensembles.recipe(state.lesson(), "boosting").plan


def boosting_kind() -> Kind:
    return ensembles.kind_of(state.lesson(), "boosting")


def most_trees(kind: Kind) -> int:
    """Or rounds, that a control may offer for this table."""
    return ensembles.most_trees(state.lesson().sheet.table, kind)


def change(family: Family, **changes: Any) -> None:
    """One thing that Undo can take back. A choice that cannot be is refused above the page."""
    with state.reporting():
        state.update(**{family: replace(getattr(state.lesson(), family), **changes)})


def remember(function: Callable[..., T], *arguments: Hashable) -> T:
    """As `state.remember`, until an ensemble is next grown."""
    return state.recall(state.session().about_many, function, *arguments)


def show(model: Ensemble, *blocks: Block, kind: str = "") -> None:
    """As `widgets.show`, which would grow the lesson's single tree."""
    if blocks:
        widgets.html(html.blocks(blocks, model.table), kind)


def tell(model: Ensemble) -> None:
    """Wherever the ensemble is not quite what the learner might expect."""
    kind, trees = model.plan.kind, model.plan.trees
    family = ensembles.FAMILIES[kind]
    notes = []
    if not ensembles.trees_chosen(state.lesson(), family) and trees < ensembles.USUAL_TREES[kind]:
        notes.append(f"This table is large, so we stop at {ensembles.in_words(kind, trees)}: no more will fit here.")
    widgets.say(*remember(ensembles.Recipe.read_samples, state.many(family).recipe)[1][:3], kind="warning")
    widgets.say(*notes, kind="note")


def open_tree(model: Ensemble, index: int, label: str = "Work through this tree") -> None:
    """A link that makes one of `model.members` the tree of steps 2 to 7."""
    course.link("Parent_entropy", label, ":material/calculate:", tree=ensembles.member_name(model, index), node="")


def downloads(model: Ensemble) -> None:
    if part := widgets.section(DOWNLOADS):
        with part:
            pictures.downloads(model)
            widgets.html(widgets.subheading(testing.cases_title(model)))
            testing.predict_for_a_file(model, remember)
