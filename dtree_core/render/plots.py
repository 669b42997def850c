"""Plotly figures, as the plain data that plot.js hands to Plotly: a tree's regions, and accuracy against size."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.curves import spread
from dtree_core.analysis.parts import Stage
from dtree_core.analysis.regions import Plane, Region, divide, plane_of, region_of
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats, Ints
from dtree_core.explain import plane as plane_words
from dtree_core.explain import words
from dtree_core.model.questions import AtMost
from dtree_core.model.routing import trace
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node
from dtree_core.render import dots, html
from dtree_core.render.axes import Axis, Run, Trace, plain
from dtree_core.render.palette import GREY, looks

MOST_POINTS, MOST_REGIONS, MOST_LABELS = 600, 400, 8
VIOLET = "#8273f0"  # the accent, in a shade for light and dark alike
# In pixels. Labels are kept apart in the least room that a plot is given, and so in any.
LEAST_WIDTH, LEAST_HEIGHT, NAMED_DOT, LETTER, LINE = 220, 190, 21, 7.5, 17


class Label(NamedTuple):
    """A threshold, written in the margin where its cut would meet it. There it can cover no point."""

    text: str
    is_upright: bool  # the cut is; its label is then above the plot, and otherwise on the right
    share: float  # of the way along that side

    def touches(self, other: "Label") -> bool:
        if self.is_upright != other.is_upright:
            return False
        if self.is_upright:
            return abs(self.share - other.share) * LEAST_WIDTH < LETTER * (len(self.text + other.text) / 2 + 1)
        return abs(self.share - other.share) * LEAST_HEIGHT < LINE

    def annotation(self) -> Trace:
        shared = {"text": f"<b>{self.text}</b>", "xref": "paper", "yref": "paper", "showarrow": False}
        if self.is_upright:
            return shared | {"x": self.share, "y": 1, "xanchor": "center", "yanchor": "bottom"}
        return shared | {"x": 1, "y": self.share, "xanchor": "left", "yanchor": "middle"}


def axes_for(table: Table, names: Sequence[str], case: Case | None = None) -> tuple[Axis, Axis]:
    """Across and up. With one name, the second axis has no column."""
    x, y = (Axis.of(table.columns.get(name), case.get(name) if case else None) for name in [*names, ""][:2])
    return x, y


def partition(
    stages: Sequence[Stage], axes: Sequence[str], case: Case | None = None, chosen: Node | None = None
) -> Trace:
    """The rows, and a view of the regions at each stage. A view names the rows that it must leave out."""
    table = stages[-1].tree.table
    x, y = axes_for(table, axes, case)
    rows = np.union1d(spread(len(table), MOST_POINTS), drawn_rows(table))
    views, longest = [], 0
    for tree, newest in stages:
        plane = plane_of(tree, axes, MOST_REGIONS, trace(tree, case).leaf.lineage if case else ())
        labels = _labels(plane, newest, x, y)
        longest = max([longest, *(len(label.text) for label in labels if not label.is_upright)])
        views.append(
            {
                "data": _regions(plane, None if tree is stages[-1].tree else newest, x, y),
                "annotations": [label.annotation() for label in labels],
                "absent": [table.line(row) for row in rows[~plane.holds(rows)]],
                "note": " ".join(plane_words.notes(plane, axes, len(rows), follows_case=bool(case))),
            }
        )
    traces = list(_rows(table, rows, x, y))
    if chosen and chosen.parent:
        region = region_of(chosen)
        outline = _outlines([*product(x.runs(region), y.runs(region))])
        traces.insert(0, outline | {"line": {"color": VIOLET, "width": 3, "dash": "dot"}})
    if case and None not in (spot := (x.position(case), y.position(case))):
        ring = {"symbol": "circle-open", "size": 30, "color": VIOLET, "line": {"width": 3}}
        traces.append({"type": "scatter", "mode": "markers", "x": spot[:1], "y": spot[1:], "marker": ring})
    # Room for the usual ticks and titles. Plotly makes more where it must, but only by drawing everything twice.
    margin = {"l": 67, "r": 14 + LETTER * longest, "t": LINE + 4, "b": 55}
    layout = {"xaxis": x.layout(), "yaxis": y.layout(), "showlegend": False, "margin": margin}
    return {"data": traces, "layout": layout, "views": views}


def legend(table: Table) -> Markup:
    return html.concat(html.label(at, table) for at in range(len(table.classes)))


def choice_of_class(table: Table, can_undo: bool) -> Markup:
    """The legend, as a choice of the class that a click adds."""
    choices = html.concat(
        html.markup(
            '<label><input type="radio" name="adding" value="{}"{}>{}</label>',
            name,
            "" if at else " checked",
            html.label(at, table),
        )
        for at, name in enumerate(table.classes)
    )
    undo = Markup('<button type="button" data-undo>Take it back</button>') if can_undo else ""
    return html.markup("<span>Tap the plot to add:</span>{}{}", choices, undo)


def _regions(plane: Plane, newest: Node | None, x: Axis, y: Axis) -> list[Trace]:
    palette = looks(plane.tree.table)
    boxes: dict[str, list[tuple[Run, Run]]] = {}
    for piece, region in plane.pieces.items():
        colour = palette[plane.tree.votes[piece.index]].colour
        boxes.setdefault(colour, []).extend(product(x.runs(region), y.runs(region)))
    traces = [
        _outlines(own) | {"fill": "toself", "fillcolor": _faint(colour, 0.15), "line": {"width": 0}}
        for colour, own in boxes.items()
    ]
    borders = [line for node, region in plane.cuts.items() for line in _borders(node, region, x, y)]
    traces.append(_outlines(borders) | {"line": {"color": GREY, "width": 1.5 if len(borders) < 30 else 0.5}})
    if newest and newest in plane.cuts:
        traces.append(_outlines(_borders(newest, plane.cuts[newest], x, y)) | {"line": {"color": VIOLET, "width": 4}})
    return traces


def _labels(plane: Plane, newest: Node | None, x: Axis, y: Axis) -> list[Label]:
    """As many as have room: the newest cut's, and then from the root down."""
    labels: list[Label] = []
    for node in sorted(plane.cuts, key=lambda node: node != newest)[:MOST_LABELS]:
        if isinstance(question := node.question, AtMost):
            column = plane.tree.table.columns[question.feature]
            axis = x if column is x.column else y
            label = Label(words.threshold(question.threshold, column), axis is x, axis.share(question.threshold))
            if len(label.text) <= 8 and not any(map(label.touches, labels)):
                labels.append(label)
    return labels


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


def _offsets(rows: Ints, x: Axis, y: Axis) -> tuple[Floats, Floats]:
    """How far each row is moved from the middle of its word. Rows that share both words stand in a grid."""
    if x.is_number or y.is_number:
        scattered = (np.arange(len(rows)) * 0.618 % 1 - 0.5) * 0.7
        return scattered, scattered
    middles = np.zeros(len(rows))
    cells = list(zip(x.spread(rows, middles), y.spread(rows, middles), strict=True))
    sizes, placed = Counter(cells), Counter[tuple[float, float]]()
    offsets = []
    for cell in cells:
        columns = math.ceil(math.sqrt(sizes[cell]))
        line, column = divmod(placed[cell], columns)
        placed[cell] += 1
        offsets.append(((column + 0.5) / columns - 0.5, 0.5 - (line + 0.5) / math.ceil(sizes[cell] / columns)))
    across, up = 0.8 * np.array(offsets).T
    return across, up


def _have_room(across: Floats, up: Floats, x: Axis, y: Axis) -> bool:
    """Would dots that are large enough for names all keep clear of each other?"""
    spots = [(x.share(a) * LEAST_WIDTH, y.share(b) * LEAST_HEIGHT) for a, b in zip(across, up, strict=True)]
    return all(math.dist(*pair) >= NAMED_DOT for pair in combinations(spots, 2))


def _rows(table: Table, rows: Ints, x: Axis, y: Axis) -> Iterator[Trace]:
    across, up = (axis.spread(rows, offsets) for axis, offsets in zip((x, y), _offsets(rows, x, y), strict=True))
    has_place = ~np.isnan(across) & ~np.isnan(up)
    rows, across, up = rows[has_place], across[has_place], up[has_place]
    names = [""] * len(rows)
    if len(table) <= dots.MOST_NAMED and _have_room(across, up, x, y):
        names = [dots.short_name(table, row) for row in rows]
    small = 9 if len(table) < 60 else 5
    for of_class, look in enumerate(looks(table)):
        own = np.flatnonzero(table.y[rows] == of_class)
        is_open = look.symbol.endswith("-open")  # then Plotly draws the outline in the marker's own colour
        yield {
            "type": "scatter",
            "mode": "markers+text" if any(names) else "markers",
            "x": across[own].tolist(),
            "y": up[own].tolist(),
            "customdata": [table.line(row) for row in rows[own]],
            "text": [plain(names[at]) for at in own],
            "cliponaxis": False,
            "marker": {
                "symbol": look.symbol,
                "size": [NAMED_DOT if names[at] else small for at in own],
                "color": look.colour if is_open else _faint(look.colour, 0.35),
                "opacity": 1,
                "line": {"color": look.colour, "width": 1.5},
            },
        }


def _faint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def accuracy(sizes: Sequence[int], lines: Mapping[str, Floats], marked: int, title: str) -> Trace:
    styles = zip(lines.items(), (GREY, VIOLET), ("dash", "solid"), strict=False)
    kept = spread(len(sizes), MOST_POINTS)
    traces = [
        {
            "type": "scatter", "mode": "lines+markers" if len(sizes) < 40 else "lines", "name": name,
            "x": np.take(sizes, kept).tolist(), "y": values[kept].tolist(), "line": {"color": colour, "dash": dash},
        }
        for (name, values), colour, dash in styles
    ]  # fmt: skip
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "gridcolor": _faint(GREY, 0.2)}
    layout = {
        "xaxis": axis | {"title": {"text": title, "standoff": 6}, "showgrid": False},
        "yaxis": axis | {"title": {"text": "Accuracy"}, "tickformat": ".0%"},
        "shapes": [
            {"type": "line", "x0": marked, "x1": marked, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": GREY}}
        ],
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False},
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
    }
    return {"data": traces, "layout": layout}
