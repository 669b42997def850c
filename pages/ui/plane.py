"""The plot of a tree's regions: which features it shows, and adding a row by a click on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dtree_core.analysis import typical
from dtree_core.model.table import Table, Value
from dtree_core.model.tree import Tree
from dtree_core.render import canvas, plots
from dtree_core.render.axes import drawable, most_telling
from dtree_core.tables import cases
from dtree_core.tables.sheet import Sheet
from pages.ui import editor, state, widgets

DESCRIBED = "The answers of the tree, and the table's rows"


@dataclass
class Added:
    sheet: Sheet | None = None  # as the last click on the plot left it


def axes_of(tree: Tree) -> list[str]:
    """The features to plot: the learner's choice, or else those that show the most. There may be just one."""
    names, usual = state.remember(drawable, tree), state.remember(most_telling, tree)
    if not usual:
        return []
    across, up = (state.work().controls.get(axis) for axis in ("across", "up"))
    if across not in names:
        across = usual[0]
    if up not in _upward(tree):
        up = usual[-1] if len(usual) > 1 else across
    return [name for name in dict.fromkeys([str(across), str(up)]) if name in names]


def _upward(tree: Tree) -> list[str]:
    """What can go up the side: any feature, or a quantity itself."""
    names = state.remember(drawable, tree)
    return [tree.table.target.name, *names] if canvas.has_target_up(tree.table, names[:1]) else names


def _up(table: Table, axes: Sequence[str]) -> str:
    return table.target.name if canvas.has_target_up(table, axes) else axes[-1]


def _keep(table: Table, axes: Sequence[str]) -> None:
    state.work().controls.update(across=axes[0], up=_up(table, axes))


def has_a_choice(tree: Tree) -> bool:
    """Whether there are more things to plot than a plot has axes."""
    return len(_upward(tree)) > 2


def choose_axes(tree: Tree) -> None:
    if axes := axes_of(tree):
        widgets.control("Across", state.remember(drawable, tree), axes[0], "across")
        widgets.control("Up", _upward(tree), _up(tree.table, axes), "up")


def can_turn(tree: Tree) -> bool:
    """Whether it can be shown both as steps and as regions."""
    names = state.remember(drawable, tree)
    return len(names) > 1 and canvas.has_target_up(tree.table, names[:1])


def turn(tree: Tree) -> None:
    """From steps to regions, or back, with the same feature across."""
    if can_turn(tree):
        across, *up = axes_of(tree)
        other = next(name for name in state.remember(drawable, tree) if name != across)
        _keep(tree.table, [across] if up else [across, other])


def add_point(tree: Tree, axes: Sequence[str], click: dict[str, Any]) -> None:
    """The other features get values that are typical of the region, so that the row stays where it was put."""
    table = tree.table
    x, y = canvas.axes_for(table, axes)
    sides = [(x, click["across"]), (y, click["up"])]
    place = {side.column.name: side.value_at(share) for side, share in sides if side.column}
    target = place.pop(table.target.name, None) if canvas.has_target_up(table, axes) else _chosen(table, click["label"])
    if target is None:
        state.session().notices.append(f"Before you tap the plot, please give the new row's {table.target.name}.")
        return
    pieces = plots.plane_shown(tree, axes).pieces_at(place)
    if isinstance(target, float):  # of steps that lie above each other, the row joins the nearest
        pieces.sort(key=lambda piece: abs(piece.mean - float(target)))
    row = typical.typical_of(pieces[0]) | place | {table.target.name: target}
    typed = {name: cases.as_typed(value, state.lesson().sheet.decimal) for name, value in row.items()}
    _keep(table, axes)  # the plot must not turn under the pointer
    editor.change(lambda sheet: sheet.with_row(typed))
    state.part(Added).sheet = state.lesson().sheet


def _chosen(table: Table, label: object) -> Value:
    """The class or the amount that is set above the plot, if it is one."""
    if table.classes:
        return str(label) if label in table.classes else None
    return float(label) if isinstance(label, int | float) and math.isfinite(label) else None


def can_take_back() -> bool:
    """Whether a click on the plot was the last change, which Undo would take back."""
    return state.last_edit() is not None and state.lesson().sheet is state.part(Added).sheet
