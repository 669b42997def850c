"""The button that adds a lesson's awkward rows."""

import streamlit as st

from dtree_core.classroom import awkward
from dtree_core.classroom.library import library
from dtree_core.explain import weighting
from pages.ui import state, widgets


def offer(why: str) -> bool:
    """Draws nothing, and gives False, if the lesson has no such rows left to add."""
    lesson = state.lesson()
    if state.member():
        return False  # they were chosen for its own tree
    if rows := awkward.still_to_add(library().awkward_rows.get(state.session().current, []), lesson.sheet):
        with st.container(horizontal=True, vertical_alignment="center"):
            label = weighting.offer_of_awkward_rows(len(rows), lesson.story.noun)
            st.button(widgets.literal(label), on_click=_add, args=(rows,), type="primary")
            widgets.say(why, kind="note reveal")
    return bool(rows)


def _add(rows: awkward.Rows) -> None:
    with state.reporting():
        sheet = state.lesson().sheet
        state.update(sheet=awkward.added(awkward.still_to_add(rows, sheet), sheet))
