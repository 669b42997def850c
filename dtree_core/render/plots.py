"""Plotly figures: the regions that a tree cuts the plane into, and accuracy against size."""

import html
import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core import words
from dtree_core.model import Case, Column, Floats, Table, Value
from dtree_core.regions import Among, Region, Span, divide, region_of
from dtree_core.render.curves import spread
from dtree_core.render.palette import ACCENT, COLOURS, GREY, looks
from dtree_core.tree import Node, Tree

MOST_POINTS, MOST_REGIONS, MOST_CATEGORIES, MOST_LABELS, NAMED_POINTS = 600, 400, 40, 6, 12
Run = tuple[float, float]
Trace = dict[str, Any]


def plain(text: str) -> str:
    """Plotly reads tags, `%{…}` and `$…$` in its text. It knows no entity for a quotation mark."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


@dataclass(frozen=True)
class Axis:
    """Numbers lie at their values, and categories at 0, 1, 2 … With no column, rows are just spread out."""

    column: Column | None
    low: float
    high: float
    is_log: bool = False

    @classmethod
    def of(cls, column: Column | None, also: Value = None) -> "Axis":
        if not column or column.categories:
            return cls(column, -0.5, len(column.codes) - 0.5 if column else 0.5)
        ends = [float(x) for x in (column.distinct[0], column.distinct[-1], also) if x is not None]
        # Values such as 1, 2, 40 and 900 would crowd at one end of an even scale.
        if min(ends) > 0 and max(ends) > 100 * min(ends) and np.nanmedian(column.values) < max(ends) / 10:
            return cls(column, min(ends) / 1.6, max(ends) * 1.6, is_log=True)
        margin = (max(ends) / 2 - min(ends) / 2) * 0.18 or 1.0
        return cls(column, min(ends) - margin, max(ends) + margin)

    def runs(self, region: Region) -> list[Run]:
        """The stretches of this axis that lie in the region."""
        allowed = region.get(self.column.name) if self.column else None
        if isinstance(allowed, Span):
            low, high = max(allowed.low, self.low), min(allowed.high, self.high)
            return [(low, high)] if low < high else []
        if isinstance(allowed, Among) and self.column:
            edges = np.flatnonzero(np.diff([0, *(category in allowed for category in self.column.codes), 0])) - 0.5
            return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))
        return [(self.low, self.high)]

    def positions(self, rows: Any, salt: float) -> Floats:
        jitter = (rows * salt % 1 - 0.5) * 0.5  # so that rows with the same word do not hide each other
        if not self.column:
            return np.asarray(jitter)
        return np.asarray(self.column.values[rows] + (0 if self.column.is_number else jitter))

    def position(self, case: Case) -> float | None:
        if not self.column:
            return 0.0
        value = case[self.column.name]
        return self.column.codes.get(value) if self.column.categories else value  # type: ignore[arg-type, return-value]

    def clickable(self) -> list[float]:
        """Round places at which a click can land."""
        if not self.column or self.column.categories:
            return [float(code) for code in range(round(self.high + 0.5))]
        if self.is_log:
            return sorted({float(f"{value:.2g}") for value in np.geomspace(self.low, self.high, 50)})
        rough = (self.high / 2 - self.low / 2) / 25 or 1.0
        power = 10.0 ** math.floor(math.log10(rough))
        step = power * next(size for size in (1, 2, 5, 10) if size * power >= rough)
        return [float(f"{k * step:.12g}") for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]

    def scaled(self, value: float) -> float:
        return math.log10(value) if self.is_log else value

    def layout(self) -> Trace:
        shared = {
            "range": [self.scaled(self.low), self.scaled(self.high)],
            "type": "log" if self.is_log else "linear",
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        }
        if not self.column:
            return shared | {"visible": False}
        names = [plain(words.cell(category)[:24]) for category in self.column.codes]
        ticks = (
            {"tickvals": list(range(len(names))), "ticktext": names} if names else {"dtick": 1} if self.is_log else {}
        )
        return (
            shared | ticks | {"title": {"text": plain(self.column.name) + " (log scale)" * self.is_log, "standoff": 6}}
        )


def drawable(tree: Tree) -> list[str]:
    """The features that can be an axis, those that the tree leans on first."""
    columns = [tree.table.features[at] for at in np.argsort(-tree.importances, kind="stable")]
    return [c.name for c in columns if (len(c.codes) <= MOST_CATEGORIES if c.categories else not c.blank.all())]


def _slice(tree: Tree, x: Axis, y: Axis, held: Case) -> Iterator[tuple[Node, Region, bool]]:
    """The nodes whose regions the plane passes through, and whether each is drawn as one piece."""
    on_axes = {axis.column.name for axis in (x, y) if axis.column}
    queue: deque[tuple[Node, Region]] = deque([(tree.root, {})])
    pieces = 1
    while queue:
        node, region = queue.popleft()
        question = node.question if pieces < MOST_REGIONS else None
        yield node, region, question is None
        if question:
            name = question.feature
            parts = [
                (child, part) for child, part in divide(node, region) if name in on_axes or held[name] in part[name]
            ]
            queue += parts
            pieces += len(parts) - 1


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


def _points(table: Table, x: Axis, y: Axis) -> list[Trace]:
    rows = spread(len(table), MOST_POINTS)
    traces = []
    for of_class, (name, look) in enumerate(zip(table.classes, looks(table.classes), strict=True)):
        own = rows[table.y[rows] == of_class]
        names = [plain(table.row_name(row)[:30]) for row in own.tolist()]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers+text" if len(table) <= NAMED_POINTS else "markers",
                "name": plain(name[:30]),
                "x": x.positions(own, 0.618).tolist(),
                "y": y.positions(own, 0.755).tolist(),
                "text": names,
                "textposition": "middle right",
                "hoverinfo": "text+name",
                "marker": {"color": look.colour, "symbol": look.symbol, "size": 11 if len(table) < 60 else 6},
            }
        )
    return traces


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
    borders, bold, labels, is_rough = [], [], [], False
    for node, region, is_piece in _slice(tree, x, y, held):
        if is_piece:
            boxes.setdefault(int(tree.votes[node.index]), []).extend(product(x.runs(region), y.runs(region)))
            is_rough |= bool(tree.fanout[node.index])
        elif (question := node.question) and question.feature in axes and (lines := _borders(node, region, x, y)):
            borders += lines
            bold += lines if node == newest else []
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
    traces += _points(table, x, y)
    notes = _notes(table, axes, held, is_rough, tree)
    if point and None not in (spot := (x.position(point), y.position(point))):
        ring = {"symbol": "circle-open-dot", "size": 22, "color": "#8273f0", "line": {"width": 3}}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "New case",
                "x": spot[:1],
                "y": spot[1:],
                "marker": ring,
                "hoverinfo": "name",
            }
        )
    elif point:
        notes.append("The new case has no place on these axes, so it is not drawn.")
    if clickable:  # Plotly reports clicks only on points, so the plane is covered with unseen ones
        grid_x, grid_y = zip(*product(x.clickable(), y.clickable()), strict=True)
        traces = [trace | {"hoverinfo": "skip"} for trace in traces]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": grid_x,
                "y": grid_y,
                "showlegend": False,
                "hoverinfo": "x+y",
                "marker": {"size": 12, "color": "rgba(0,0,0,0)"},
            }
        )
    named = [label for node, label in labels if len(labels) <= MOST_LABELS or node in (newest, tree.root)]
    layout = {"xaxis": x.layout(), "yaxis": y.layout(), "annotations": named, "showlegend": len(table.classes) <= 10}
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


def _notes(table: Table, axes: Sequence[str], held: Case, is_rough: bool, tree: Tree) -> list[str]:
    notes = []
    if others := [f"{name} = {words.cell(held[name])}" for name in table.columns if name not in axes]:
        matter = any(table.features[at].name not in axes for at in np.unique(tree.feature[tree.fanout > 0]))
        notes.append(
            f"A slice, at {words.listing(others, 5)}."
            + " Rows off the slice may seem to be in the wrong region." * matter
        )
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
