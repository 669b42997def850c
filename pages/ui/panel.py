"""The column beside every page: lesson, method, table, and what the last edit did."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from dtree_core.common.errors import InputError
from dtree_core.explain import changes, solution
from dtree_core.model.routing import trace
from dtree_core.model.settings import METHODS, Criterion, Splits
from dtree_core.model.tree import Tree
from pages.ui import browser, editor, state, widgets

CHOICES: dict[tuple[Criterion, Splits], str] = {
    ("entropy", "binary"): "Entropy, yes/no",
    METHODS["ID3"]: "ID3: entropy, multiway",
    METHODS["C4.5"]: "C4.5: gain ratio, multiway",
    METHODS["CART"]: "CART: Gini, yes/no",
    ("gain-ratio", "binary"): "Gain ratio, yes/no",
    ("gini", "multiway"): "Gini, multiway",
}


def change_settings(**changes: Any) -> None:
    state.update(settings=replace(state.lesson().settings, **changes))


def draw() -> None:
    lesson, on_offer = state.lesson(), state.lessons()
    with st.container(horizontal=True, wrap=False):
        widgets.choose(
            "Lesson",
            list(on_offer),
            state.session().current,
            state.switch_to,
            "lesson",
            lambda name: on_offer[name].story.title,
        )
        method = lesson.settings.criterion, lesson.settings.splits
        widgets.choose(
            "Method",
            list(CHOICES),
            method,
            lambda new: change_settings(criterion=new[0], splits=new[1]),
            "method",
            CHOICES.__getitem__,
        )
    editor.draw()
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", icon=":material/undo:", on_click=_undo, disabled=not state.work().undos)
        st.button("Reset", on_click=_reset, disabled=lesson == state.work().original)
        for title, fill in ("Limits", _limits), ("Share", _share):
            popover = st.popover(title, key=title, on_change="rerun")
            if popover.open:
                with popover:
                    fill()
    with st.empty(), suppress(InputError):
        widgets.say(*_last_edit(), kind="key")
    notes = [*library().problems, *browser.not_kept()]
    with suppress(InputError):
        notes += [*state.remember(solution.rows_left_out, lesson.sheet), *editor.chosen_rows()]
    widgets.say(*notes, kind="note")


def _undo() -> None:
    editor.take_edits()
    state.undo()


def _reset() -> None:
    editor.take_edits()
    state.reset()


def _last_edit() -> list[str]:
    before, after = state.session().before_edit, state.tree()
    if not before:
        return []
    return [f"{changes.what_changed(before, after)} {_verdict(before, after)}"]


def _verdict(before: Tree, after: Tree) -> str:
    kinds = [[(column.name, column.is_number) for column in tree.table.features] for tree in (before, after)]
    if kinds[0] != kinds[1]:
        return ""
    with suppress(InputError):
        old, new = (trace(tree, state.case()).leaf.prediction for tree in (before, after))
        return f"Your {state.lesson().story.noun} is " + (f"still {new}." if old == new else f"now {new}, not {old}.")
    return ""


def _limits() -> None:
    settings = state.lesson().settings
    widgets.say("A node stays a leaf when it meets one of these.", kind="note")
    depth = state.watch("max-depth", settings.max_depth, lambda new: change_settings(max_depth=new))
    st.number_input("Greatest depth", 0, None, None, placeholder="No limit", key=depth)
    leaf = state.watch("min-leaf", settings.min_leaf, lambda new: change_settings(min_leaf=new))
    st.number_input("Least rows in a leaf", 1, None, settings.min_leaf, key=leaf)
    gain = state.watch("min-gain", float(settings.min_gain), lambda new: change_settings(min_gain=new))
    st.number_input("Least gain", 0.0, None, float(settings.min_gain), 0.01, format="%.3f", key=gain)


def _share() -> None:
    lesson = state.lesson()
    link = browser.packed(lesson)
    if link and len(link) <= saving.MOST_LINK:
        widgets.say(
            "This link holds your table, settings, node and case. Anyone who has it can read them.", kind="note"
        )
        with st.container(width=340):
            widgets.code(f"{st.context.url or ''}?shared={link}")
    else:
        widgets.say(
            "This table is too large for a link. Save it as a file, and open that on the Table page.", kind="note"
        )
    st.download_button("Save as a lesson file", lambda: saving.to_bytes(lesson), "lesson.dtree", on_click="ignore")
