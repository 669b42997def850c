"""While one tree of an ensemble is the tree of steps 2 to 7: saying so, and bringing that to an end."""

from contextlib import suppress

import streamlit as st

from dtree_core.classroom.ensembles import FAMILIES
from dtree_core.common.errors import InputError
from dtree_core.explain import members
from pages.ui import course, state, widgets
from pages.ui.contents import STEPS

PAGES = {*(step.path for step in STEPS[1:7]), "Glossary"}  # to look up a word is not to leave


def close() -> None:
    state.update(member="", node=())


def keep_to(page: str) -> None:
    """Every other page has the lesson's own tree."""
    if not state.lesson().member:
        return
    if page not in PAGES:
        close()
        return
    with suppress(InputError):  # while a typo leaves no tree, the place is held
        if not state.member() and state.keeper().restored:  # before then, the lesson's choices may be on their way
            close()
            state.session().notices.append(
                "The tree that you had open is no longer one of this lesson's many trees, so this is its own tree."
            )


def tell_above() -> None:
    """Always one element, so that what follows keeps its place."""
    with st.empty(), suppress(InputError):
        if opened := state.member():
            page = FAMILIES[opened.ensemble.plan.kind].capitalize()
            with st.container(key="member-note", horizontal=True, vertical_alignment="center"):
                widgets.say(members.which(*opened))
                course.link(page, f"Back to {page}", tree="", node="")
                st.button("Close this tree", type="tertiary", on_click=close)
