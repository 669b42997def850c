"""The controls of the Forest page."""

import streamlit as st

from dtree_core.classroom.choices import MOST_TYPED
from dtree_core.explain.forest import samples
from dtree_core.learn.forest import Forest, features_drawn
from dtree_core.model.plan import TITLES, Kind
from dtree_core.render import canvas, stage_plots
from pages.ui import many, state, widgets

KINDS: list[Kind] = ["bagging", "forest"]


def choose_sample() -> int:
    """Which tree to look at, and its sample. It gives the tree's position in the forest."""
    lesson, controls, plan = state.lesson(), state.work().controls, many.forest_plan()
    index: int = min(controls.get("forest-tree", 1), plan.trees) - 1
    typed = lesson.forest.samples[index] if index < len(lesson.forest.samples) else ""

    def store(text: str) -> None:
        many.change("forest", samples=_with_sample(index, text))

    def draw_again() -> None:
        many.change("forest", seed=(state.lesson().forest.seed + 1) % 2**31, samples=_with_sample(index, ""))

    with st.container(key="forest-sample", horizontal=True, vertical_alignment="bottom"):
        key = state.watch("forest-tree", index + 1, lambda number: controls.update({"forest-tree": number}))
        st.number_input("Tree", 1, plan.trees, index + 1, key=key, width=140)
        st.button("Draw again", on_click=draw_again, icon=":material/casino:", type="primary")
        st.text_input(
            "Or type the sample that your exercise gives",
            typed,
            max_chars=MOST_TYPED,
            key=state.watch(f"forest-sample-{index}", typed, store),
            placeholder=samples.example(lesson.sheet.table),
        )
    return index


def _with_sample(index: int, text: str) -> tuple[str, ...]:
    given = [*state.lesson().forest.samples]
    given += [""] * (index + 1 - len(given))
    given[index] = text.strip()
    while given and not given[-1]:
        given.pop()
    return tuple(given)


def choose_kind(forest: Forest) -> None:
    table, plan = forest.table, forest.plan
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.choose(
            "The kind of forest",
            KINDS,
            plan.kind,
            lambda kind: many.change("forest", kind=kind),
            "forest-kind",
            TITLES.__getitem__,
            st.segmented_control,
            label_visibility="collapsed",
        )
        if plan.kind == "forest" and len(table.features) > 1:
            _number("Features for each node", "features", features_drawn(table, plan), len(table.features))


def choose_trees(forest: Forest) -> None:
    _number("Trees in all", "trees", forest.plan.trees, many.most_trees(forest.plan.kind))


def _number(label: str, choice: str, value: int, most: int) -> None:
    key = state.watch(f"forest-{choice}", value, lambda new: many.change("forest", **{choice: new}))
    st.number_input(label, 1, most, value, key=key, width=170)


def choose_axes(forest: Forest) -> list[str]:
    """The one or two features to plot, or none if none can be."""
    table, names, usual = forest.table, stage_plots.drawable(forest), stage_plots.axes_of(forest)
    if len(names) < 2:
        return usual
    upward = names if table.classes else [table.target.name, *names]
    if len(upward) == 2:
        return usual
    across = widgets.control("Across", names, usual[0], "forest-across", width=170)
    up = table.target.name if canvas.has_target_up(table, usual) else usual[-1]
    upward = [name for name in upward if name != across]
    up = widgets.control("Up", upward, up if up in upward else usual[0], "forest-up", width=170)
    return [name for name in (across, up) if name in names]
