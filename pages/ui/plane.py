"""The plot of a tree's regions: which features it shows, and adding a row by a click on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dtree_core.analysis import typical
from dtree_core.analysis.regions import plane_of
from dtree_core.model.tree import Tree
from dtree_core.render import plots
from dtree_core.render.axes import drawable
from dtree_core.tables import cases
from dtree_core.tables.sheet import Sheet
from pages.ui import editor, state, widgets

DESCRIBED = "The regions of the tree, and the table's rows"


@dataclass
class Added:
    sheet: Sheet | None = None  # as the last click on the plot left it


def axes_of(tree: Tree) -> list[str]:
    """The features to plot: the learner's choice, or else the two that matter most, in the table's order."""
    names = state.remember(drawable, tree)
    chosen = [state.work().controls.get(axis) for axis in ("across", "up")]
    default = [name for name in tree.table.columns if name in names[:2]]
    axes = [own if own in names else usual for own, usual in zip(chosen, default, strict=False)]
    return list(dict.fromkeys(axes))


def choose_axes(tree: Tree) -> None:
    names, axes = state.remember(drawable, tree), axes_of(tree)
    for label, default in zip(("Across", "Up"), [*axes, *axes], strict=False):
        widgets.control(label, names, default, label.lower())


def add_point(tree: Tree, axes: Sequence[str], click: dict[str, Any]) -> None:
    """The other features get values that are typical of the region, so that the row stays where it was put."""
    if click["label"] not in tree.table.classes:
        return
    shares = click["across"], click["up"]
    sides = plots.axes_for(tree.table, axes)
    place = {name: side.value_at(share) for name, side, share in zip(axes, sides, shares, strict=False)}
    row = typical.typical_of(plane_of(tree, axes, plots.MOST_REGIONS).piece_at(place)) | place
    typed = {name: cases.as_typed(value, state.lesson().sheet.decimal) for name, value in row.items()}
    state.work().controls.update(zip(("across", "up"), axes, strict=False))  # the plot must not turn under the pointer
    editor.change(lambda sheet: sheet.with_row(typed | {sheet.target: click["label"]}))
    state.part(Added).sheet = state.lesson().sheet


def can_take_back() -> bool:
    """Whether a click on the plot was the last change, which Undo would take back."""
    return state.last_edit() is not None and state.lesson().sheet is state.part(Added).sheet
