"""The editable table. `assets/table.js` draws it, and `classroom/actions.py` tells how no edit is lost."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import streamlit as st

from dtree_core.classroom.actions import Batch, Ledger
from dtree_core.common.errors import InputError
from dtree_core.render.window import Span, window
from dtree_core.tables.sheet import Sheet
from pages.ui import assets, state

KEY = "table"


class Message(msgspec.Struct):
    """What the browser last said. Streamlit repeats it with every run."""

    session: str
    lesson: str  # the one that `span` is of
    span: Span
    batch: Batch | None = None


@dataclass
class Editor:
    ledger: Ledger = field(default_factory=Ledger)
    spans: dict[str, Span] = field(default_factory=dict)
    drawn_from: tuple[object, ...] = ()
    drawn: object = None


def take_edits() -> None:
    """Safe to call on every run, so an edit survives even if the run that brought it was cut short."""
    editor = state.part(Editor)
    try:
        message = msgspec.convert(state.event(KEY, "message"), Message)
    except msgspec.ValidationError:
        return
    editor.spans = {message.lesson: message.span}
    if not message.batch or message.session != editor.ledger.session:
        return
    name = message.batch.lesson
    for action in editor.ledger.new_actions(message.batch, state.session()):
        if name in state.lessons():
            with state.reporting(), state.noting_edit():
                editor.ledger.carry_out(action, state.work(name))


def change(how: Callable[[Sheet], Sheet]) -> None:
    """Change the table by some other way than the grid, after any edit that the grid has just sent."""
    take_edits()
    with state.reporting():
        state.edit(sheet=how(state.lesson().sheet))


def draw() -> None:
    name, ledger = state.session().current, state.part(Editor).ledger
    place = st.container()  # a spinner must not push the table from its place
    view = {
        "session": ledger.session,
        "ready": state.keeper().restored,
        "lesson": name,
        "stamp": ledger.show(name, state.lesson().sheet.grid),
        "taken": {"stamp": ledger.stamp, "count": ledger.taken},
        "window": _window(),
    }
    with place:
        assets.component("table")(key=KEY, data=view, on_message_change=lambda: None)


def _window() -> object:
    editor, lesson = state.part(Editor), state.lesson()
    span = editor.spans.get(state.session().current, Span())
    node = member = None
    with suppress(InputError):
        node = state.node() if lesson.node else None
        member = state.member()
    if editor.drawn_from != (lesson.sheet, span, node, member):
        editor.drawn = msgspec.to_builtins(window(lesson.sheet, span, node, member))
        editor.drawn_from = lesson.sheet, span, node, member
    return editor.drawn
