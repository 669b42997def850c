"""The pictures that several pages show: the tree, the partition, and a curve to run the pointer along."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup

from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree
from dtree_core.render import dot, plots
from dtree_core.render.axes import drawable
from dtree_core.render.curves import Curve
from dtree_core.render.exports import EXPORTS
from pages.ui import state, widgets

T = TypeVar("T")
_figure = st.components.v2.component("figure", js=widgets.asset("figure.js"), isolate_styles=False)
_tree_tools = st.components.v2.component("tree_tools", js=widgets.asset("tree.js"), isolate_styles=False)


def choose_node(node: Node) -> None:
    state.update(node=node.trail)


def tree(
    shown: Tree,
    window: dot.Window,
    focus: Node | None = None,
    lit: bool = False,
    key: str = "main",
    on_click: Callable[[Node], object] | None = choose_node,
) -> None:
    def clicked() -> None:
        index = state.widget_value(f"tools-{key}").get("node")
        if on_click and isinstance(index, int) and 0 <= index < len(shown):
            on_click(shown.node(index))

    with st.container(key=f"tree-{key}", gap=None):
        st.graphviz_chart(dot.source(shown, window, focus, lit))
        _tree_tools(key=f"tools-{key}", data={"clickable": bool(on_click)}, on_node_change=clicked)


def downloads(whole: Tree) -> None:
    """A button for each export. A file is written only on a click, too late to say why it cannot be."""
    lesson, problem = state.lesson(), ""
    try:
        dot.load_graphviz()
    except dot.CannotDrawError as error:
        problem = str(error)
        widgets.say(problem, kind="warning")
    with st.container(horizontal=True, gap="xsmall"):
        for kind, export in EXPORTS.items():
            st.download_button(
                export.label,
                partial(export.write, whole, lesson.sheet, lesson.story.title),
                export.file_name,
                export.mime,
                on_click="ignore",
                type="primary" if kind == "html" else "secondary",
                disabled=export.is_drawn and bool(problem),
            )


def svg(drawing: Markup, key: str) -> None:
    _figure(key=key, data={"svg": str(drawing)})


def curve(drawn: Curve, options: Sequence[T], value: T, key: str) -> None:
    """A click on it sets the control with this key, whose options are the curve's stops."""
    controls, name = state.work().controls, f"curve-{key.replace('_', '-')}"

    def picked() -> None:
        at = state.widget_value(name).get("stop")
        if isinstance(at, int) and 0 <= at < len(options):
            controls[key] = options[at]

    _figure(
        key=name, data={"svg": str(drawn.svg), "stops": drawn.stops, "at": options.index(value)}, on_stop_change=picked
    )


def axes_of(whole: Tree) -> list[str]:
    """The features to plot: the learner's choice, or else the two that matter most, in the table's order."""
    names = state.remember(drawable, whole)
    chosen = [state.work().controls.get(axis) for axis in ("across", "up")]
    default = [name for name in whole.table.columns if name in names[:2]]
    axes = [own if own in names else usual for own, usual in zip(chosen, default, strict=False)]
    return list(dict.fromkeys(axes))


def choose_axes(whole: Tree) -> None:
    names, axes = state.remember(drawable, whole), axes_of(whole)
    if len(names) <= 2:
        return
    for label, default in zip(("Across", "Up"), [*axes, *axes], strict=False):
        widgets.control(label, names, default, label.lower())


def partition(
    shown: Tree,
    axes: list[str],
    held: Case,
    key: str,
    on_click: Callable[[float, float], object] | None = None,
    **marks: Any,
) -> None:
    if not axes:
        widgets.say("The table has no feature that can be plotted.", kind="note")
        return

    def clicked() -> None:
        for point in state.widget_value(key)["selection"]["points"][:1]:
            if on_click:
                on_click(point["x"], point["y"])

    figure, notes = plots.partition(shown, axes, held, clickable=bool(on_click), **marks)
    chart(
        figure,
        key,
        "The regions of the tree, and the table's rows",
        on_select=clicked if on_click else "ignore",
        selection_mode="points",
    )
    widgets.say(" ".join(notes), kind="note")


def chart(figure: Any, key: str, described: str, **extra: Any) -> None:
    st.plotly_chart(figure, key=key, config={"displayModeBar": False}, alt=described, **extra)
