"""What the plots show: a tree's answers, stage by stage, and a score against size. canvas.py does the drawing."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.parts import Stage
from dtree_core.analysis.regions import Plane, Region, divide, plane_of, region_of
from dtree_core.common.arrays import Floats, evenly_spaced
from dtree_core.explain import plane as plane_words
from dtree_core.explain import words
from dtree_core.model.questions import AtMost
from dtree_core.model.routing import Route, trace
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree
from dtree_core.render import html
from dtree_core.render.axes import Trace, plain
from dtree_core.render.canvas import (
    MOST_POINTS,
    VIOLET,
    Canvas,
    Label,
    Patch,
    Rectangle,
    faint,
    has_target_up,
    has_uneven_rows,
    legend,
    outlines,
)
from dtree_core.render.palette import GREY

MOST_REGIONS, MOST_LABELS = 400, 8


def plane_shown(tree: Tree, axes: Sequence[str], route: Route | None = None) -> Plane:
    """Regions cannot overlap, so they show one slice of the tree. Steps can, so they show all of it."""
    return plane_of(tree, tree.table.columns if has_target_up(tree.table, axes) else axes, MOST_REGIONS, route)


def partition(
    stages: Sequence[Stage], axes: Sequence[str], case: Case | None = None, chosen: Node | None = None
) -> Trace:
    """The rows, and a view of the tree's answers at each stage."""
    whole = stages[-1].tree
    canvas = Canvas(whole.table, axes, case)
    views = [_view(canvas, stage, axes, case, is_last=stage.tree is whole) for stage in stages]
    under, over = [], []
    if chosen and chosen.parent:
        under = [
            outlines(canvas.rectangles(region_of(chosen))) | {"line": {"color": VIOLET, "width": 3, "dash": "dot"}}
        ]
    if case:
        over = canvas.ring(case, trace(whole, case).leaf.mean)
    return canvas.figure(views, under, over)


def _view(canvas: Canvas, stage: Stage, axes: Sequence[str], case: Case | None, is_last: bool) -> Trace:
    tree, newest = stage
    plane = plane_shown(tree, axes, trace(tree, case) if case else None)
    cuts = {node: region for node, region in plane.cuts.items() if node.question and node.question.feature in axes}
    traces = canvas.answers([Patch(region, tree.predictions[node.index]) for node, region in plane.pieces.items()])
    borders = [line for node, region in cuts.items() for line in borders_of(node, region, canvas)]
    if not canvas.has_target_up:
        traces.append(outlines(borders) | {"line": {"color": GREY, "width": 1.5 if len(borders) < 30 else 0.5}})
    elif len(borders) <= MOST_LABELS:
        traces.insert(0, outlines(borders) | {"line": {"color": faint(VIOLET, 0.15), "width": 1}})
    if newest and newest in cuts and not is_last:
        line = {"width": 1.5} if canvas.has_target_up else {"width": 4}
        traces.append(outlines(borders_of(newest, cuts[newest], canvas)) | {"line": line | {"color": VIOLET}})
    misses = canvas.misses(tree.predictions[tree.own_leaves])
    notes = plane_words.steps(plane, axes[0], shows_misses=bool(misses)) if canvas.has_target_up else []
    notes += plane_words.notes(plane, axes, canvas.is_sample, has_uneven_rows(tree.table), follows_case=bool(case))
    absent = canvas.sample[~plane.holds[canvas.sample]].tolist()
    return canvas.view([*misses, *traces], labels_of([*cuts], newest, canvas), absent, " ".join(notes))


def adding_key(table: Table, axes: Sequence[str], can_undo: bool, can_turn: bool) -> Markup:
    """The legend, with what a tap on the plot adds. `can_turn` offers steps in place of regions, or the reverse."""
    undo = Markup('<button type="button" data-send="undo">Take it back</button>' if can_undo else "")
    if table.classes:
        return _choice_of_class(table) + undo
    is_steps, turn = has_target_up(table, axes), Markup()
    if can_turn:
        turn = html.markup(
            '<button type="button" data-send="turn">Show the {}</button>', "regions" if is_steps else "steps"
        )
    if is_steps:
        return html.markup("<span>Tap the plot to add a row.</span>{}{}", undo, turn)
    return legend(table) + turn + _choice_of_amount(table) + undo


def _choice_of_class(table: Table) -> Markup:
    choices = html.concat(
        html.markup(
            '<label><input type="radio" name="adding" value="{}"{}>{}</label>',
            name,
            "" if at else " checked",
            html.label(at, table),
        )
        for at, name in enumerate(table.classes)
    )
    return html.markup('<span class="tap-hint">Tap the plot to add:</span>{}', choices)


def _choice_of_amount(table: Table) -> Markup:
    return html.markup(
        '<label class="amount">Tap the plot to add a row whose {} is '
        '<input type="number" step="any" value="{}"></label>',
        table.target.name,
        repr(float(table.y[table.counted_rows].max())).removesuffix(".0"),
    )


def labels_of(cuts: Sequence[Node], newest: Node | None, canvas: Canvas) -> list[Label]:
    """As many as have room: the newest cut's, and then from the root down."""
    labels: list[Label] = []
    for node in sorted(cuts, key=lambda node: node != newest)[:MOST_LABELS]:
        if isinstance(question := node.question, AtMost):
            column = canvas.table.columns[question.feature]
            axis = canvas.x if column is canvas.x.column else canvas.y
            label = Label(words.threshold(question.threshold, column), axis is canvas.x, axis.share(question.threshold))
            if len(label.text) <= 8 and not any(map(label.touches, labels)):
                labels.append(label)
    return labels


def borders_of(node: Node, region: Region, canvas: Canvas) -> list[Rectangle]:
    """The lines along which a node's question cuts its region."""
    x, y = canvas.x, canvas.y
    parts = [part for _, part in divide(node, region)]
    lines: list[Rectangle] = []
    for axis, other in (x, y), (y, x):
        outer = {end for run in axis.runs(region) for end in run}
        inner = {end for part in parts for run in axis.runs(part) for end in run} - outer
        for at, run in product(sorted(inner), other.runs(region)):
            lines.append(((at, at), run) if axis is x else (run, (at, at)))
    return lines


def accuracy(
    sizes: Sequence[int],
    lines: Mapping[str, Floats],
    marked: int | None,
    title: str,
    up: str = "Accuracy",
    ticks: str = ".0%",
) -> Trace:
    """`title` and `up` name the axes. `ticks` is a d3 format, or empty for plain numbers."""
    styles = zip(lines.items(), (GREY, VIOLET), ("dash", "solid"), strict=False)
    kept = evenly_spaced(len(sizes), MOST_POINTS)
    traces = [
        {
            "type": "scatter", "mode": "lines+markers" if len(sizes) < 40 else "lines", "name": name,
            "x": np.take(sizes, kept).tolist(), "y": values[kept].tolist(), "line": {"color": colour, "dash": dash},
        }
        for (name, values), colour, dash in styles
    ]  # fmt: skip
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "gridcolor": faint(GREY, 0.2)}
    mark = {"type": "line", "x0": marked, "x1": marked, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": GREY}}
    layout = {
        "xaxis": axis
        | {"title": {"text": title, "standoff": 6}, "showgrid": False, "dtick": 1 if max(sizes) < 10 else None},
        "yaxis": axis | {"title": {"text": plain(up), "standoff": 10}, "tickformat": ticks},
        "shapes": [] if marked is None else [mark],
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False},
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
    }
    return {"data": traces, "layout": layout}
