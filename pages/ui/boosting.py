"""What the two halves of the Boosting page share: their controls, and the film of the rounds."""

from typing import Any

import streamlit as st

from dtree_core.classroom.choices import MOST_DEPTH, MOST_TREES
from dtree_core.explain import many_keys
from dtree_core.model.plan import TITLES, Kind
from dtree_core.model.tree import Tree
from dtree_core.render import folding
from dtree_core.render.axes import Trace
from dtree_core.render.film import Film
from pages.ui import assets, many, pictures, state, widgets

KINDS: list[Kind] = ["adaboost", "gradient"]
LEAVES_SHOWN = 4
_player = assets.component("boosting")


def controls() -> Any:
    """One row, to which a half may add its own: `with controls(): …`."""
    lesson, row = state.lesson(), st.container(key="boosting-controls", horizontal=True, vertical_alignment="center")
    with row:
        if not lesson.sheet.is_quantity:
            widgets.choose(
                "The kind of boosting",
                KINDS,
                many.boosting_kind(),
                lambda kind: many.change("boosting", kind=kind),
                "boosting-kind",
                TITLES.__getitem__,
                st.segmented_control,
                label_visibility="collapsed",
            )
        _number("Rounds", "rounds", many.boosting_plan().trees, MOST_TREES)
        _number("Tree depth", "depth", lesson.boosting.depth or 1, MOST_DEPTH)
    return row


def _number(label: str, choice: str, value: int, most: int) -> None:
    key = state.watch(f"boosting-{choice}", value, lambda new: many.change("boosting", **{choice: new}))
    with st.container(width="content"):
        st.number_input(label, 1, most, value, key=key)


def tree_card(tree: Tree) -> Any:
    """A round's tree. It gives the place beside it, for the words."""
    window = folding.window(tree, tree.root, LEAVES_SHOWN)
    with st.container(key="card-small-tree"):
        picture, beside = st.columns([2, 3], gap="medium", vertical_alignment="center")
    with picture:
        pictures.tree(tree, window, key="boosted", on_click=None)
        widgets.say(many_keys.the_boxes(tree, window), kind="note")
    return beside


def play(film: Film, plot: Trace | None = None, first: int = 1) -> int:
    """Frame k is after k rounds. It gives the one that the film rests on, which is `first` until it is moved."""
    kind, controls, last = many.boosting_kind(), state.work().controls, len(film.frames) - 1
    name, key = f"round-{kind}", f"rounds-{kind}-{state.session().current}"

    def rested() -> None:
        if isinstance(frame := state.event(key, "frame"), int) and 0 <= frame <= last:
            controls[name] = frame

    at: int = min(controls.get(name, 0 if state.is_presenting() else first), last)
    # Streamlit does not send the same data twice, so a browser that is there already is not told where to be.
    is_there = state.event(key, "frame") == at
    data = {"film": film.data, "at": None if is_there else at, "reports": True, "plot": plot}
    _player(key=key, data=data, on_frame_change=rested)
    return at
