"""All that a learner's session holds. Only inputs are stored; the tree and its working are derived.

Nothing derived from a learner's table is cached outside the session, so no one else can be shown it, and
its memory goes when the session does.
"""

import secrets
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from dtree_core.analysis import members, typical
from dtree_core.classroom import ensembles
from dtree_core.classroom.choices import Family
from dtree_core.classroom.desk import Desk
from dtree_core.classroom.keeping import Keeper
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.library import DEFAULT, library
from dtree_core.classroom.merging import changed
from dtree_core.classroom.work import Work
from dtree_core.common.errors import InputError
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.prune import Pruned, prune
from dtree_core.learn.working import Working
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.settings import Prune, Settings
from dtree_core.model.table import Case, Table, Value
from dtree_core.model.tree import Node, Tree
from dtree_core.tables import cases
from dtree_core.tables.held_out import HeldOut
from pages.ui.cache_keys import key_of

T = TypeVar("T")
MOST_REMEMBERED, MOST_PRUNINGS = 48, 6
SLOW_CELLS = 100_000  # work on a larger table shows a spinner
SLOW_WORK = 500_000  # trees × cells; more shows its progress


@dataclass
class Grown:
    """The tree before any pruning, and the last few ways in which it was pruned."""

    inputs: Hashable
    tree: Tree
    prunings: dict[Hashable, Pruned] = field(default_factory=dict)


@dataclass
class Derived:
    """The current tree, and what has been worked out from it."""

    inputs: Hashable
    tree: Tree
    pruned: Pruned | None = None  # how it came about, if the lesson's tree is pruned
    obstacle: str = ""  # why it is not pruned, though the lesson asks for that
    remembered: dict[Hashable, Any] = field(default_factory=dict)
    progress: dict[str, Any] = field(default_factory=dict)  # the learner's, with this very tree


class Many(NamedTuple):
    recipe: ensembles.Recipe
    ensemble: Ensemble


class Opened(NamedTuple):
    """The tree of an ensemble that the steps show."""

    ensemble: Ensemble
    position: int  # among its members


class Watched(NamedTuple):
    key: str
    lesson: str
    value: Any
    store: Callable[[Any], object]


class LastEdit(NamedTuple):
    tree: Tree  # as it was before
    before: Lesson
    after: Lesson


@dataclass
class Session(Desk):
    keeper: Keeper = field(init=False)
    presenting: bool = False
    grown: Grown | None = None
    derived: Derived | None = None
    derived_from_member: Derived | None = None
    many: dict[Family, Many] = field(default_factory=dict)
    about_many: dict[Hashable, Any] = field(default_factory=dict)  # what has been worked out from those
    last_edit: LastEdit | None = None
    watched: dict[str, Watched] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)  # see `part`

    def __post_init__(self) -> None:
        super().__post_init__()
        self.keeper = Keeper(self)


_this_run = threading.local()  # Streamlit never lends a thread to two sessions


def session() -> Session:
    """Streamlit may cut a run short whenever its state is touched. Touching it once keeps each change whole."""
    if not hasattr(_this_run, "session"):
        _this_run.session = st.session_state.setdefault("session", Session(library().lessons, DEFAULT))
    current: Session = _this_run.session
    return current


def part(kind: type[T]) -> T:
    """This session's one `kind()`: for a page or a widget to declare, as a dataclass, what it needs between runs."""
    parts, name = session().parts, f"{kind.__module__}.{kind.__qualname__}"
    if name not in parts:
        parts[name] = kind()
    found: T = parts[name]
    return found


def widget_value(key: str) -> Any:
    return st.session_state.get(key)


def event(key: str, name: str) -> Any:
    """What a component has sent. Streamlit may have forgotten it, if a change of page arrived in the same moment."""
    return (widget_value(key) or {}).get(name)


def watch(name: str, value: T, store: Callable[[T], object]) -> str:
    """The key for a widget that shows `value`, and hands `store` whatever the learner changes it to.

    A value that was changed by anything else gets a new key. Otherwise the browser could report the old
    value, from before it heard, and that would look like the learner changing it back.
    """
    now = session()
    one = now.watched.get(name)
    key = one.key if one and (one.lesson, one.value) == (now.current, value) else f"widget-{secrets.token_hex(4)}"
    if key not in st.session_state:
        st.session_state[key] = value
    now.watched[name] = Watched(key, now.current, value, store)
    return key


def take_changes() -> None:
    """Unlike a callback, this catches up with a change whose own run was cut short."""
    now = session()
    for name, one in reversed([*now.watched.items()]):  # a page's widgets first, while their lesson is still current
        if one.key not in st.session_state:
            del now.watched[name]
        elif one.lesson == now.current and (value := st.session_state[one.key]) != one.value:
            with reporting():
                one.store(value)
            now.watched[name] = one._replace(lesson=now.current, value=value)


def is_presenting() -> bool:
    return session().presenting


def keeper() -> Keeper:
    return session().keeper


def work(name: str | None = None) -> Work:
    return session().work(name)


def lesson() -> Lesson:
    return work().lesson


def lessons() -> dict[str, Lesson]:
    """Every lesson that can be chosen, by name."""
    return session().lessons()


def switch_to(name: str) -> None:
    session().switch_to(name)


def open_own(opened: Lesson) -> None:
    """Beside the others, under a title that none of them has."""
    session().open(opened)


def rename_own(name: str, title: str) -> None:
    session().rename(name, title)


def close_own(name: str) -> None:
    """Does nothing if that table is closed already."""
    session().close(name)


def update(**changes: Any) -> None:
    """Change parts of the current lesson, as one thing that Undo can take back."""
    edit(None, **changes)


def edit(name: str | None = None, **changes: Any) -> None:
    """As `update`, for a lesson that may no longer be the current one."""
    one = work(name)
    with noting_edit():
        one.change(replace(one.lesson, **changes))


def undo() -> None:
    with noting_edit():
        work().undo()


def redo() -> None:
    with noting_edit():
        work().redo()


@contextmanager
def noting_edit() -> Iterator[None]:
    """If the table changes, keep the tree that was on show, so as to say what the edit did to it."""
    now, before = session(), lesson()
    yield
    if "sheet" in changed(before, lesson()):
        shown = now.derived
        now.last_edit = LastEdit(shown.tree, before, lesson()) if shown and shown.inputs == _inputs(before) else None


def last_edit() -> LastEdit | None:
    """Until anything else is changed."""
    now = session()
    if now.last_edit and replace(now.last_edit.after, node=lesson().node) != lesson():
        now.last_edit = None
    return now.last_edit


def settings() -> Settings:
    """The lesson's, with a criterion that suits its target, if its table can be read."""
    try:
        return lesson().settings.suited_to(lesson().sheet.table.target)
    except InputError:
        return lesson().settings


def tree_settings() -> Settings:
    """Those of `tree()`, even while a typo leaves no tree."""
    with suppress(InputError):
        if member():
            return tree().settings
    return settings()


def _unpruned(of: Settings) -> Settings:
    return replace(of, prune=None, alpha=None)


def _rows_to_prune_with(one: Lesson, method: Prune | None) -> HeldOut | None:
    return one.held_out if method == "reduced-error" else None


def _inputs(one: Lesson) -> Hashable:
    return one.sheet, one.settings, tuple(one.picks.items()), _rows_to_prune_with(one, one.settings.prune)


def _grown() -> Grown:
    now, one = session(), lesson()
    inputs = one.sheet, _unpruned(one.settings), tuple(one.picks.items())
    if not now.grown or now.grown.inputs != inputs:
        now.grown = None
        with _spinner("Growing the tree…"):
            now.grown = Grown(inputs, grow_with_picks(one.sheet.table, _unpruned(settings()), one.picks))
    return now.grown


def derived() -> Derived:
    now, opened = session(), member()
    if not opened:
        return _derived_from_own_tree()
    if not now.derived_from_member or now.derived_from_member.inputs != opened:
        now.derived_from_member = Derived(opened, members.to_work_through(*opened))
    return now.derived_from_member


def _derived_from_own_tree() -> Derived:
    """If the pruning that the lesson asks for cannot be done, the tree is whole, and the lesson goes on asking."""
    now, one = session(), lesson()
    if not now.derived or now.derived.inputs != _inputs(one):
        now.derived = None
        found = Derived(_inputs(one), whole_tree())
        if one.settings.prune:
            try:
                found.pruned = pruning(one.settings.prune, one.settings.alpha)
                found.tree = found.pruned.tree
            except InputError as problem:
                found.obstacle = str(problem)
        now.derived = found
    return now.derived


def whole_tree() -> Tree:
    """As it was grown, even while the lesson's tree is pruned."""
    return _grown().tree


def pruning(method: Prune, alpha: float | None = None) -> Pruned:
    """What a method makes of the whole tree, whether or not that is the lesson's tree."""
    grown, held_out = _grown(), _rows_to_prune_with(lesson(), method)
    key = method, alpha, held_out
    if key not in grown.prunings:
        with _spinner("Pruning the tree…"), _progress("Cross-validation", _is_slow()) as progress:
            validation = held_out.matched(grown.tree, lesson().sheet).table if held_out else None
            grown.prunings[key] = prune(grown.tree, method, validation, alpha, progress)
    found = grown.prunings[key] = grown.prunings.pop(key)
    if len(grown.prunings) > MOST_PRUNINGS:
        del grown.prunings[next(iter(grown.prunings))]
    return found


def many(family: Family) -> Many:
    """The lesson's forest, or its boosted trees."""
    now, recipe = session(), ensembles.recipe(lesson(), family)
    if family not in now.many or now.many[family].recipe != recipe:
        now.many = {
            other: one for other, one in now.many.items() if other != family and one.recipe.sheet is recipe.sheet
        }
        now.about_many.clear()
        now.derived_from_member = None
        is_slow = recipe.plan.work(recipe.sheet.table) > SLOW_WORK
        with _progress(recipe.plan.title, is_slow, "trees grown" if family == "forest" else "rounds done") as progress:
            now.many[family] = Many(recipe, recipe.grow(progress))
    return now.many[family]


def member() -> Opened | None:
    """None if the steps show the lesson's own tree, as they do when the one that was opened is no longer there."""
    if not (named := ensembles.member_named(lesson())):
        return None
    family, position = named
    try:
        ensemble = many(family).ensemble
    except ensembles.TooManyTreesError:
        return None
    return Opened(ensemble, position) if position < len(ensemble.members) else None


def pruned() -> Pruned | None:
    """How the lesson's tree was pruned, if it was."""
    return derived().pruned


def tree() -> Tree:
    return derived().tree


def node() -> Node:
    return tree().at(lesson().node)


def working(at: Node) -> Working:
    return remember(_solved, at)


def _solved(at: Node) -> Working:
    solved = Working.of(at)
    _ = solved.tied  # the slow part, done while the spinner shows
    return solved


def case() -> Case:
    """What was typed, and a typical value for whatever was not, or cannot be read."""
    return read_case(lesson(), lesson().sheet.table)[0]


def case_problems() -> dict[str, str]:
    """A message for each field of the case that cannot be read, by the field's name."""
    return read_case(lesson(), lesson().sheet.table)[1]


def read_case(of: Lesson, table: Table) -> tuple[Case, dict[str, str]]:
    values: dict[str, Value] = dict(remember(typical.typical_case, table))
    problems = {}
    for name, typed in of.case.items():
        try:
            values |= cases.read_case({name: typed}, table, of.sheet.decimal)
        except InputError as problem:
            problems[name] = str(problem)
    return values, problems


def remember(function: Callable[..., T], *arguments: Hashable) -> T:
    """`function(*arguments)`, worked out once while the tree, and all that the function can see, stay the same."""
    return recall(derived().remembered, function, *arguments)


def recall(remembered: dict[Hashable, Any], function: Callable[..., T], *arguments: Hashable) -> T:
    key = (key_of(function), *arguments)
    if key not in remembered:
        with _spinner("Working it out…"):
            remembered[key] = function(*arguments)
    result: T = remembered.pop(key)
    remembered[key] = result
    if len(remembered) > MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
    return result


def _is_slow() -> bool:
    return bool(lesson().sheet.grid.size > SLOW_CELLS)


def _spinner(text: str) -> Any:
    return st.spinner(text, show_time=True) if _is_slow() else nullcontext()


@contextmanager
def _progress(text: str, is_slow: bool, parts: str = "trees grown") -> Iterator[Progress]:
    if not is_slow:
        yield untold
        return
    bar = st.empty()
    yield lambda done, total: bar.progress(done / total, f"{text}: {done} of {total} {parts}")
    bar.empty()


@contextmanager
def reporting() -> Iterator[None]:
    """For callbacks: a refusal is shown above the page, and changes nothing."""
    try:
        yield
    except InputError as problem:
        session().notices.append(str(problem))
