"""Plotly figures: the regions that a tree cuts the plane into, and accuracy against size."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.curves import spread
from dtree_core.analysis.decisions import features_asked
from dtree_core.analysis.regions import Region, divide, in_plane, region_of
from dtree_core.common import phrases
from dtree_core.common.arrays import Floats
from dtree_core.explain import words
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree
from dtree_core.render.axes import Axis, Run, Trace, plain
from dtree_core.render.palette import ACCENT, COLOURS, GREY, looks

MOST_POINTS, MOST_REGIONS, MOST_LABELS, NAMED_POINTS = 600, 400, 6, 12


def _outlines(boxes: Sequence[tuple[Run, Run]]) -> Trace:
    return {
        "type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False,
        "x": [value for (a, b), _ in boxes for value in (a, b, b, a, a, None)],
        "y": [value for _, (a, b) in boxes for value in (a, a, b, b, a, None)],
    }  # fmt: skip


def _borders(node: Node, region: Region, x: Axis, y: Axis) -> list[tuple[Run, Run]]:
    """The lines, as flat boxes, along which a node's question cuts its region."""
    parts = [part for _, part in divide(node, region)]
    lines: list[tuple[Run, Run]] = []
    for axis, other in (x, y), (y, x):
        outer = {end for run in axis.runs(region) for end in run}
        inner = {end for part in parts for run in axis.runs(part) for end in run} - outer
        for at, run in product(sorted(inner), other.runs(region)):
            lines.append(((at, at), run) if axis is x else (run, (at, at)))
    return lines


def _dots(x: Iterable[float | None], y: Iterable[float | None], **style: object) -> Trace:
    return {"type": "scatter", "mode": "markers", "x": list(x), "y": list(y), **style}


def _rows(table: Table, x: Axis, y: Axis) -> Iterator[Trace]:
    rows = spread(len(table), MOST_POINTS)
    for of_class, (name, look) in enumerate(zip(table.classes, looks(table.classes), strict=True)):
        own = rows[table.y[rows] == of_class]
        yield _dots(
            x.positions(own, 0.618).tolist(),
            y.positions(own, 0.755).tolist(),
            mode="markers+text" if len(table) <= NAMED_POINTS else "markers",
            name=plain(name[:30]),
            text=[plain(table.row_name(row)[:30]) for row in own.tolist()],
            textposition="middle right",
            hoverinfo="text+name",
            marker={"color": look.colour, "symbol": look.symbol, "size": 11 if len(table) < 60 else 6},
        )


def partition(
    tree: Tree,
    axes: Sequence[str],
    held: Case,
    point: Case | None = None,
    chosen: Node | None = None,
    newest: Node | None = None,
    clickable: bool = False,
    height: int = 370,
) -> tuple[go.Figure, list[str]]:
    """The plane of one or two features with the others `held`, and what a reader should be told about it."""
    table, palette = tree.table, looks(tree.table.classes)
    x, y = (Axis.of(table.columns.get(name), point.get(name) if point else None) for name in [*axes, ""][:2])
    boxes: dict[int, list[tuple[Run, Run]]] = {}
    borders, bold, labels = [], [], []
    is_rough = False
    for node, region, is_piece in in_plane(tree, axes, held, MOST_REGIONS):
        if is_piece:
            boxes.setdefault(int(tree.votes[node.index]), []).extend(product(x.runs(region), y.runs(region)))
            is_rough |= node.question is not None
        elif (question := node.question) and question.feature in axes and (lines := _borders(node, region, x, y)):
            borders += lines
            if node == newest:
                bold += lines
            labels.append((node, _label(words.asks(question, table), lines[0], x, y, node == newest)))

    traces = [
        _outlines(own) | {"fill": "toself", "fillcolor": _faint(palette[at].colour), "line": {"width": 0}}
        for at, own in boxes.items()
    ]
    traces.append(_outlines(borders) | {"line": {"color": GREY, "width": 1.5 if len(borders) < 30 else 0.5}})
    traces.append(_outlines(bold) | {"line": {"color": GREY, "width": 5}})
    if chosen and chosen.parent:
        region = region_of(chosen)
        traces.append(
            _outlines([*product(x.runs(region), y.runs(region))])
            | {"line": {"color": ACCENT, "width": 3, "dash": "dot"}}
        )
    traces += _rows(table, x, y)
    notes = _notes(tree, axes, held, is_rough)
    if point and None not in (spot := (x.position(point), y.position(point))):
        ring = {"symbol": "circle-open-dot", "size": 22, "color": "#8273f0", "line": {"width": 3}}
        traces.append(_dots(spot[:1], spot[1:], name="New case", marker=ring, hoverinfo="name"))
    elif point:
        notes.append("The new case has no place on these axes, so it is not drawn.")
    if clickable:  # Plotly reports clicks only on points, so the plane is covered with unseen ones
        grid_x, grid_y = zip(*product(x.clickable(), y.clickable()), strict=True)
        traces = [trace | {"hoverinfo": "skip"} for trace in traces]
        unseen = {"size": 12, "color": "rgba(0,0,0,0)"}
        traces.append(_dots(grid_x, grid_y, showlegend=False, hoverinfo="x+y", marker=unseen))
    named = [label for node, label in labels if len(labels) <= MOST_LABELS or node in (newest, tree.root)]
    layout: Trace = {
        "xaxis": x.layout(),
        "yaxis": y.layout(),
        "annotations": named,
        "showlegend": len(table.classes) <= 10,
    }
    layout["hoverdistance"] = -1 if clickable else 20  # a click between two words goes to the nearer
    return _figure(traces, layout, height), notes


def _label(text: str, line: tuple[Run, Run], x: Axis, y: Axis, is_bold: bool) -> Trace:
    (left, right), (_, top) = line
    upright = left == right
    return {
        "text": f"<b>{plain(text[:40])}</b>" if is_bold else plain(text[:40]),
        "x": x.scaled(left), "y": y.scaled(top), "showarrow": False,
        "font": {"size": 11}, "textangle": -90 if upright else 0,
        "xanchor": "right" if upright else "left", "yanchor": "top" if upright else "bottom",
    }  # fmt: skip


def _notes(tree: Tree, axes: Sequence[str], held: Case, is_rough: bool) -> list[str]:
    table, notes = tree.table, []
    if others := [f"{name} = {words.cell(held[name])}" for name in table.columns if name not in axes]:
        notes.append(f"A slice, at {phrases.listing(others, 5)}.")
        if not set(features_asked(tree)) <= set(axes):
            notes.append("Rows off the slice may seem to be in the wrong region.")
    if len(table) > MOST_POINTS:
        notes.append(f"{MOST_POINTS} of {len(table):,} rows are drawn; the tree uses them all.")
    if any(table.columns[name].is_number and table.columns[name].blank.any() for name in axes):
        notes.append("Rows with a blank number on an axis are not drawn.")
    if is_rough:
        notes.append(f"Only the first {MOST_REGIONS} regions are drawn; deeper cuts are left out.")
    return notes


def _faint(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},0.17)"


def accuracy(sizes: Sequence[int], lines: Mapping[str, Floats], marked: int, title: str) -> go.Figure:
    styles = zip(lines.items(), COLOURS, ("solid", "dash", "dot"), strict=False)
    kept = spread(len(sizes), MOST_POINTS)
    traces = [
        {
            "type": "scatter", "mode": "lines+markers" if len(sizes) < 40 else "lines", "name": name,
            "x": np.take(sizes, kept).tolist(), "y": values[kept].tolist(), "line": {"color": colour, "dash": dash},
        }
        for (name, values), colour, dash in styles
    ]  # fmt: skip
    layout = {
        "xaxis": {"title": {"text": title, "standoff": 6}, "fixedrange": True},
        "yaxis": {"title": {"text": "Accuracy"}, "tickformat": ".0%", "fixedrange": True},
        "shapes": [
            {"type": "line", "x0": marked, "x1": marked, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": GREY}}
        ],
    }
    return _figure(traces, layout, 320)


def _figure(traces: list[Trace], layout: Trace, height: int) -> go.Figure:
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
    shared = {"height": height, "margin": {"l": 4, "r": 4, "t": 4, "b": 4}, "legend": legend, "dragmode": False}
    # Checking each property takes longer than all the rest; the tests do it instead.
    return go.Figure(traces, layout | shared, _validate=False)
