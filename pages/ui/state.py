"""All that a learner's session holds. Only inputs are stored; the tree and its working are derived.

Nothing derived from a learner's table is cached outside the session, so no one else can be shown it, and
its memory goes when the session does.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from dtree_core.analysis import typical
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.library import DEFAULT, library
from dtree_core.classroom.marking import Slip
from dtree_core.common.errors import InputError
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.table import Case, Value
from dtree_core.model.tree import Node, Tree
from dtree_core.tables import cases
from dtree_core.tables.sheet import column_names

T = TypeVar("T")
MOST_REMEMBERED, MOST_UNDOS, MOST_OWN = 48, 100, 20
MOST_CELLS = 30_000_000  # in one learner's open tables, and again in one table's undo history
SLOW_CELLS = 100_000  # work on a larger table shows a spinner


@dataclass
class Work:
    """One lesson, as opened and as it is now."""

    original: Lesson
    lesson: Lesson
    undos: list[dict[str, Any]] = field(default_factory=list)  # the fields that each edit replaced
    controls: dict[str, Any] = field(default_factory=dict)  # where sliders and the like were left


@dataclass
class Derived:
    """The current tree, and what has been worked out from it."""

    inputs: Hashable
    tree: Tree
    remembered: dict[Hashable, Any] = field(default_factory=dict)
    progress: dict[str, Any] = field(default_factory=dict)  # the learner's, with this very tree


class Watched(NamedTuple):
    key: str
    lesson: str
    value: Any
    store: Callable[[Any], object]


@dataclass
class Session:
    current: str = DEFAULT
    works: dict[str, Work] = field(default_factory=dict)
    derived: Derived | None = None
    before_edit: Tree | None = None
    address: dict[str, str] = field(default_factory=dict)  # as last read or written
    link: str | None = None  # the shared link that was last opened
    restored: bool = False  # whether the browser has handed back what it kept
    watched: dict[str, Watched] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    slips: Counter[Slip] = field(default_factory=Counter)
    parts: dict[str, Any] = field(default_factory=dict)  # see `part`
    shelf: dict[str, Any] = field(default_factory=dict)  # the editor's and the pages' own odds and ends


_this_run = threading.local()  # Streamlit never lends a thread to two sessions


def session() -> Session:
    """Streamlit may cut a run short whenever its state is touched. Touching it once keeps each change whole."""
    if not hasattr(_this_run, "session"):
        _this_run.session = st.session_state.setdefault("session", Session())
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


def work(name: str | None = None) -> Work:
    works, name = session().works, name or session().current
    if name not in works:
        works[name] = Work(library().lessons[name], library().lessons[name])
    return works[name]


def lesson() -> Lesson:
    return work().lesson


def lessons() -> dict[str, Lesson]:
    """Every lesson that can be chosen, by name."""
    return library().lessons | {name: one.lesson for name, one in session().works.items()}


def switch_to(name: str) -> None:
    if name != session().current and name in lessons():
        session().current, session().before_edit = name, None


def open_own(opened: Lesson) -> None:
    """Beside the others: a new table never replaces one."""
    own = [one.sheet.grid.size for name, one in lessons().items() if name not in library().lessons]
    if len(own) >= MOST_OWN or sum(own) + opened.sheet.grid.size > MOST_CELLS:
        raise InputError("You have too many tables open. Choose one that you are done with, and close it.")
    name = f"own-{secrets.token_hex(4)}"
    opened = _titled(opened, name, opened.story.title)
    session().works[name] = Work(opened, opened)
    switch_to(name)


def rename_own(name: str, title: str) -> None:
    if name in session().works and name not in library().lessons and title.strip():
        one = work(name)
        one.lesson = _titled(one.lesson, name, title)
        one.original = _titled(one.original, name, title)


def _titled(one: Lesson, name: str, title: str) -> Lesson:
    taken = [other.story.title for key, other in lessons().items() if key != name]
    return replace(one, story=replace(one.story, title=column_names([*taken, title])[-1]))


def close_own(name: str | None = None) -> None:
    """Does nothing if that table is closed already."""
    name = name or session().current
    if name in session().works and name not in library().lessons:
        if name == session().current:
            switch_to(DEFAULT)
        del session().works[name]


def update(**changes: Any) -> None:
    """Change anything but the table."""
    work().lesson = replace(lesson(), **changes)
    if changes.keys() - {"node"}:
        session().before_edit = None


def edit(name: str | None = None, **changes: Any) -> None:
    """Change the table, in a way that can be undone."""
    one = work(name)
    replaced = {part: getattr(one.lesson, part) for part in changes}
    replaced["sheet"] = replace(one.lesson.sheet)  # a copy, without the typed table that it has cached
    one.undos.append(replaced)
    del one.undos[: -min(MOST_UNDOS, 1 + MOST_CELLS // (1 + 4 * one.lesson.sheet.grid.size))]
    _change(one, changes)


def undo() -> None:
    if work().undos:
        _change(work(), work().undos.pop())


def reset() -> None:
    edit(**vars(work().original))
    work().controls.clear()
    session().before_edit = None


def _change(one: Work, changes: dict[str, Any]) -> None:
    derived = session().derived
    is_shown = one is work() and derived and derived.inputs == _inputs(one.lesson)
    session().before_edit = derived.tree if derived and is_shown else None
    one.lesson = replace(one.lesson, **changes)


def _inputs(one: Lesson) -> Hashable:
    return one.sheet, one.settings, tuple(one.picks.items())


def derived() -> Derived:
    now, one = session(), lesson()
    if not now.derived or now.derived.inputs != _inputs(one):
        now.derived = None
        with _spinner("Growing the tree…"):
            now.derived = Derived(_inputs(one), grow_tree(one.sheet.table, one.settings, one.picks))
    return now.derived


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
    return remember(typical.typical_case, tree().table) | _read_case()[0]


def case_problems() -> list[str]:
    """A message for each field of the case that cannot be read."""
    return _read_case()[1]


def _read_case() -> tuple[dict[str, Value], list[str]]:
    values: dict[str, Value] = {}
    problems = []
    table = tree().table
    for name, typed in lesson().case.items():
        try:
            values |= cases.read_case({name: typed}, table, lesson().sheet.decimal)
        except InputError as problem:
            problems.append(str(problem))
    return values, problems


def remember(function: Callable[..., T], *arguments: Hashable) -> T:
    """`function(*arguments)`, worked out once for as long as the tree stays the same."""
    remembered, key = derived().remembered, (function.__code__, *arguments)
    if key not in remembered:
        with _spinner("Working it out…"):
            remembered[key] = function(*arguments)
    result: T = remembered.pop(key)
    remembered[key] = result
    if len(remembered) > MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
    return result


def _spinner(text: str) -> Any:
    return st.spinner(text, show_time=True) if lesson().sheet.grid.size > SLOW_CELLS else nullcontext()


@contextmanager
def reporting() -> Iterator[None]:
    """For callbacks: a refusal is shown above the page, and changes nothing."""
    try:
        yield
    except InputError as problem:
        session().notices.append(str(problem))
