"""The column beside every page: lesson, method, table, and what the last edit did."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.library import library
from dtree_core.classroom.merging import changed
from dtree_core.common.errors import InputError
from dtree_core.explain import changes, solution
from dtree_core.render.scenery import folded
from pages.ui import editor, method, state, widgets

BEFORE_ANY_TREE = ("", "Dataset")  # the pages that come before entropy and the root are taught


def draw(page: str) -> None:
    _choices()
    editor.draw()
    _buttons()
    with st.empty(), suppress(InputError):
        if said := _last_edit():
            if page in BEFORE_ANY_TREE:
                widgets.html(folded("What did this edit do to the tree?", said), "last-edit")
            else:
                widgets.say(said, kind="last-edit")
    _keeping()
    notes = list(library().problems)
    with suppress(InputError):
        notes += [*state.remember(solution.rows_left_out, state.lesson().sheet), *changes.chosen_rows(state.node())]
    widgets.say(*notes, kind="note")


def _choices() -> None:
    on_offer = state.lessons()
    with st.container(key="choices", horizontal=True, wrap=False, gap="xsmall"):
        widgets.choose(
            "Lesson",
            list(on_offer),
            state.session().current,
            state.switch_to,
            "lesson",
            lambda name: on_offer[name].story.title,
        )
        method.choose()


def _buttons() -> None:
    session = state.session()
    work = state.work()
    button = partial(st.button, type="tertiary", on_click=_last)
    with st.container(key="history", horizontal=True, wrap=False):
        button("Undo", key="undo", args=(state.undo,), disabled=not work.undos)
        button("Redo", key="redo", args=(state.redo,), disabled=not work.redos)
        is_as_opened = not changed(work.original, work.lesson) and work.lesson.place == work.original.place
        button("Reset", args=(session.reset, session.current), disabled=is_as_opened)
        for title, fill in ("Settings", method.details), ("Share", _share):
            popover = st.popover(title, key=title, on_change="rerun", type="tertiary")
            if popover.open:
                with popover:
                    fill()


def _last(action: Callable[..., object], *arguments: object) -> None:
    """A click comes after whatever was typed just before it, though both arrive together."""
    editor.take_edits()
    state.take_changes()
    action(*arguments)


def _keeping() -> None:
    """Whatever the learner must know, or choose, about the work that the browser keeps."""
    session = state.session()
    keeper = state.keeper()
    name = session.current
    if problem := keeper.problem(name):
        widgets.say(
            f"This browser is not keeping your work on this lesson, so a reload would lose it. {problem} "
            "To be safe, press Share and save it as a file.",
            kind="warning",
        )
    if session.is_outdated(name):
        widgets.say("The author has changed this table since you edited it. Which one would you like?", kind="warning")
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Take the new table", on_click=_last, args=(session.choose_table, name, True), type="primary")
            st.button("Keep my table", on_click=_last, args=(session.choose_table, name, False))
    for other, why in keeper.unreadable().items():
        widgets.say(f"A lesson that this browser has kept cannot be opened. {why}", kind="warning")
        st.button("Remove it from this browser", key=f"discard-{other}", on_click=keeper.discard, args=(other,))


def _last_edit() -> str:
    edit = state.last_edit()
    if not edit or state.member():
        return ""
    tree = state.tree()
    said = [changes.what_changed(edit.tree, tree)]
    old_case, old_problems = state.read_case(edit.before, edit.tree.table)
    if old_case == state.case() and not old_problems and not state.case_problems():
        said.append(changes.verdict(edit.tree, tree, old_case, edit.after.story.noun))
    return " ".join(said).strip()


@dataclass
class Shared:
    """The lesson that was last packed, since packing a large one takes a moment."""

    lesson: Lesson | None = None
    file: bytes = b""


def _share() -> None:
    shared = state.part(Shared)
    if shared.lesson is not state.lesson():
        try:
            with st.spinner("Packing the lesson…"):
                shared.file = saving.to_bytes(state.lesson())
                shared.lesson = state.lesson()
        except InputError as problem:
            widgets.say(f"This lesson cannot be saved. {problem}", kind="warning")
            return
    file = shared.file
    if len(file) <= saving.MOST_LINK and len(link := saving.as_link(file)) <= saving.MOST_LINK:
        widgets.say(
            "Send this link to show someone your table and your choices. Anyone who has the link can read them.",
            kind="note",
        )
        with st.container(width=340):
            widgets.code(f"{st.context.url or ''}?shared={link}", key="link")
    else:
        widgets.say(
            "This table is too large for a link, but you can save it as a file. To open the file, go to step 1 and "
            "choose “Use your own table”.",
            kind="note",
        )
    st.download_button("Save as a lesson file", lambda: file, "lesson.dtree", on_click="ignore")
