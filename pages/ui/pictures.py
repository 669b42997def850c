"""The pictures that several pages show: the tree and the partition."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.analysis import parts
from dtree_core.common.errors import InputError
from dtree_core.learn.prune import Pruned
from dtree_core.model.predictor import Model
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree
from dtree_core.render import canvas, dot, exports, folding, plots, tree_films
from dtree_core.render.axes import Trace
from dtree_core.render.film import Film
from pages.ui import assets, plane, state, widgets

LEAVES_BESIDE_THE_TABLE = 5
Events = dict[str, Callable[[Any], object]]
_tree = assets.component("tree")
_plot = assets.component("plot")


def needs_a_wide_page(whole: Tree) -> bool:
    """Decided once for a lesson, so that the table does not vanish in the middle of an edit."""
    key = f"wide-tree{state.lesson().member}"
    is_wide: bool = state.work().controls.setdefault(key, whole.leaf_count > LEAVES_BESIDE_THE_TABLE)
    return is_wide


def choose_node(node: Node) -> None:
    state.update(node=node.trail)


def tree(
    shown: Tree,
    window: folding.Window,
    focus: Node | None = None,
    key: str = "main",
    on_click: Callable[[Node], object] | None = choose_node,
) -> None:
    tree_film(lambda: tree_films.still(window, focus, bool(on_click)), key, _chooser(shown, on_click))


def tree_film(make: Callable[[], Film], key: str, events: Events | None = None, plot: Trace | None = None) -> None:
    """Each of the `events` is handed what the browser sent with it."""
    name = f"tree-{key}"

    def handle(event: str, handler: Callable[[Any], object]) -> None:
        if (sent := state.event(name, event)) is not None:
            handler(sent)

    try:
        film = make()
    except dot.CannotDrawError as problem:
        widgets.say(str(problem), kind="warning")
        return
    callbacks = {f"on_{event}_change": partial(handle, event, handler) for event, handler in (events or {}).items()}
    _tree(key=name, data={"film": film.data, "plot": plot}, **callbacks)


def _chooser(shown: Tree, on_click: Callable[[Node], object] | None) -> Events:
    def chosen(index: int) -> None:
        if on_click and index in range(len(shown)):
            on_click(shown.node(index))

    return {"node": chosen}


def growing(whole: Tree, chosen: Node) -> None:
    """The tree, its regions and its program, stage by stage."""
    window = tree_films.beside_the_plot(chosen)
    stages = state.remember(parts.stages, whole, tuple(node for node, children in window.items() if children))
    events, plot = _chooser(whole, choose_node), None
    if axes := plane.axes_of(whole):
        plot = {
            "figure": state.remember(plots.partition, stages, tuple(axes), None, chosen),
            "key": str(canvas.legend(whole.table)),
            "described": plane.DESCRIBED,
            "canAdd": False,
        }
    if plot and not state.member():  # a new row would have no residual, and might not be drawn
        adding = plots.adding_key(whole.table, axes, plane.can_take_back(), plane.can_turn(whole))
        plot |= {"key": str(adding), "canAdd": True}
        events |= {
            "point": partial(plane.add_point, whole, axes),
            "undo": lambda _: state.undo(),
            "turn": lambda _: plane.turn(whole),
        }
    key = f"growing-{state.session().current}{state.lesson().member}"  # another tree does not open part-way through
    tree_film(lambda: state.remember(_growing_film, stages, chosen), key, events, plot)


def _growing_film(stages: Sequence[parts.Stage], chosen: Node) -> Film:
    return tree_films.growing(tree_films.beside_the_plot(chosen), stages, chosen)


def downloads(model: Model, pruned: Pruned | None = None) -> None:
    """A button for each export. A file is written only on a click, too late to say why it cannot be."""
    lesson = state.lesson()
    can_draw = _can(dot.load_graphviz)
    can_program = _can(partial(exports.for_a_program, model))
    with st.container(horizontal=True, gap="xsmall"):
        for kind, export in exports.suited_to(model).items():
            st.download_button(
                export.label,
                partial(export.write, model, lesson.sheet, lesson.story.title, pruned),
                export.file_name,
                export.mime,
                on_click="ignore",
                type="primary" if kind == "html" else "secondary",
                disabled=not (can_draw if export.is_drawn else can_program),
            )


def _can(check: Callable[[], object]) -> bool:
    """If not, it says why."""
    try:
        check()
    except InputError as problem:
        widgets.say(str(problem), kind="warning")
        return False
    return True


def partition(shown: Tree, axes: Sequence[str], key: str, case: Case | None = None) -> None:
    """With one axis, a quantity is drawn as steps."""
    if not axes:
        widgets.say("The table has no feature that can be plotted.", kind="note")
        return
    chart(plots.partition([parts.Stage(shown, None)], axes, case), key, plane.DESCRIBED, canvas.legend(shown.table))


def chart(figure: Trace, key: str, described: str, legend: str = "") -> None:
    _plot(key=key, data={"figure": figure, "key": str(legend), "described": described, "canAdd": False, "height": 320})
