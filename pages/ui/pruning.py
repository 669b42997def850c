"""Turning the lesson's pruning on and off, and saying on every page that it is on."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from dtree_core.common.errors import InputError
from dtree_core.explain.pruning import outcome
from dtree_core.model.settings import Prune
from pages.ui import course, state, widgets

LESSON = "tomatoes"  # on which pruning matters


def use(method: Prune | None, alpha: float | None = None) -> None:
    state.update(settings=replace(state.lesson().settings, prune=method, alpha=alpha))


def tell_above(page: str) -> None:
    """Always one element, so that what follows keeps its place. The Pruning page tells it beside its own button."""
    with st.empty(), suppress(InputError):
        if page != "Pruning" and not state.member():
            tell()


def tell() -> None:
    if not (method := state.lesson().settings.prune):
        return
    now = state.derived()
    with st.container(key="pruned-note", horizontal=True, vertical_alignment="center"):
        if now.pruned:
            widgets.say(outcome.in_use(now.pruned), kind="note")
        else:
            widgets.say(outcome.held_up(method, now.obstacle), kind="warning")
        st.button("Turn pruning off", type="tertiary", on_click=use, args=(None,))


def offer_the_lesson() -> None:
    if state.session().current != LESSON:
        course.link("Pruning", "See a tree that needs pruning", lesson=LESSON, node="")
