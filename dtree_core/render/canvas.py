"""How a table's rows, and the answers of any model, are drawn on one or two features.

It knows nothing of trees. What to draw is handed to it as patches: see plots.py.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.regions import Region
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats, Ints, evenly_spaced
from dtree_core.explain import words
from dtree_core.model.table import Case, Column, Table
from dtree_core.render import dots, html
from dtree_core.render.axes import Axis, Run, Trace, plain
from dtree_core.render.palette import GREY, SCALE, ends_of_scale, looks, shades

MOST_POINTS, MOST_MISSES, MOST_SHADES, MOST_WRITTEN = 600, 60, 32, 12
VIOLET = "#8273f0"  # the accent, in a shade for light and dark alike
# In pixels. Labels are kept apart in the least room that a plot is given, and so in any.
LEAST_WIDTH, LEAST_HEIGHT, NAMED_DOT, LETTER, LINE = 220, 190, 21, 7.5, 17
NAMED_CIRCLE = 16  # holds a name in less room than a triangle does

Rectangle = tuple[Run, Run]  # across and up; a line is a flat one


class Patch(NamedTuple):
    """A part of the plane in which a model gives one answer."""

    region: Region
    answer: float  # an amount, or the position of a class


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


def has_target_up(table: Table, features: Sequence[str]) -> bool:
    """With one feature across, a quantity goes up the side, and the answers are steps."""
    return len(features) == 1 and not table.classes


def axes_for(table: Table, features: Sequence[str], case: Case | None = None) -> tuple[Axis, Axis]:
    """Across and up. With one feature and classes, the second axis has no column."""
    x, y = (Axis.of(table.columns.get(name), case.get(name) if case else None) for name in [*features, ""][:2])
    if has_target_up(table, features):
        y = Axis.of(Column(table.target.name, table.y))
    return x, y


class Canvas:
    """A figure has the rows, and any number of views to lie under them. plot.js shows one view at a time."""

    def __init__(self, table: Table, features: Sequence[str], case: Case | None = None) -> None:
        """The axes reach as far as the case."""
        self.table = table
        self.x, self.y = axes_for(table, features, case)
        self.has_target_up = has_target_up(table, features)
        counted = table.counted_rows
        rows = np.union1d(counted[evenly_spaced(len(counted), MOST_POINTS)], drawn_rows(table))
        self.sample = rows  # of which `self.rows` are those that have a place
        self.is_sample = len(rows) < len(counted)
        offsets = _offsets(rows, self.x, self.y)
        across, up = self.x.places(rows, offsets[0]), self.y.places(rows, offsets[1])
        has_place = ~np.isnan(across) & ~np.isnan(up)
        self.rows, self.across, self.up = rows[has_place], across[has_place], up[has_place]

    def rectangles(self, region: Region) -> list[Rectangle]:
        return [*product(self.x.runs(region), self.y.runs(region))]

    def answers(self, patches: Sequence[Patch]) -> list[Trace]:
        """As steps, or else as coloured areas."""
        answers = np.array([patch.answer for patch in patches])
        if self.table.classes:
            palette = looks(self.table)
            return self._areas(patches, [palette[int(answer)].colour for answer in answers], 0.15)
        colours = shades(self.table, _few_different(answers))
        if self.has_target_up:
            return self._steps(patches, colours)
        return [*self._areas(patches, colours, 0.34), *self._written(patches)]

    def misses(self, predictions: Floats) -> list[Trace]:
        """A line from each row to its step, given a prediction for each of the table's rows. Many would be a blur."""
        if not self.has_target_up or len(self.rows) > MOST_MISSES:
            return []
        ends = zip(self.across.tolist(), self.up.tolist(), predictions[self.rows].tolist(), strict=True)
        return [_segments([((x, x), (y, step)) for x, y, step in ends]) | {"line": {"color": GREY, "width": 1.5}}]

    def ring(self, case: Case, answer: float) -> list[Trace]:
        across, up = self.x.position(case), answer if self.has_target_up else self.y.position(case)
        if across is None or up is None:
            return []
        marker = {"symbol": "circle-open", "size": 30, "color": VIOLET, "line": {"width": 3}}
        return [{"type": "scatter", "mode": "markers", "x": [across], "y": [up], "marker": marker}]

    def view(
        self, traces: Sequence[Trace], labels: Sequence[Label] = (), absent: Sequence[int] = (), note: str = ""
    ) -> Trace:
        """`absent` are the rows that it must leave out."""
        return {
            "data": list(traces),
            "annotations": [label.annotation() for label in labels],
            "absent": [self.table.line(row) for row in absent],
            "note": note,
        }

    def figure(self, views: Sequence[Trace], under: Sequence[Trace] = (), over: Sequence[Trace] = ()) -> Trace:
        """What lies `under` and `over` the rows is in every view."""
        beside = [one["text"] for view in views for one in view["annotations"] if one["xanchor"] == "left"]
        longest = max((len(text) - len("<b></b>") for text in beside), default=0)
        # Room for the usual ticks and titles. Plotly makes more where it must, but only by drawing everything twice.
        margin = {"l": 67, "r": 14 + LETTER * longest, "t": LINE + 4, "b": 55}
        layout = {"xaxis": self.x.layout(), "yaxis": self.y.layout(), "showlegend": False, "margin": margin}
        return {"data": [*under, *self._points(), *over], "layout": layout, "views": list(views)}

    def by_marker(self, sizes: Floats) -> list[list[float]]:
        """A size for each of `self.rows`, as a view's "sizes" gives them to the dots."""
        return [sizes[own].tolist() for own, _, _ in _groups(self.table, self.rows)]

    def _areas(self, patches: Sequence[Patch], colours: Sequence[str], opacity: float) -> list[Trace]:
        """Plotly is slow with many traces, so all that share a colour are one."""
        filled: dict[str, list[Rectangle]] = {}
        for patch, colour in zip(patches, colours, strict=True):
            filled.setdefault(faint(colour, opacity), []).extend(self.rectangles(patch.region))
        return [
            outlines(own) | {"fill": "toself", "fillcolor": fill, "line": {"width": 0}} for fill, own in filled.items()
        ]

    def _steps(self, patches: Sequence[Patch], colours: Sequence[str]) -> list[Trace]:
        """They are joined into a staircase, unless some lie above others."""
        treads: dict[str, list[Rectangle]] = {}
        for patch, colour in zip(patches, colours, strict=True):
            height = float(patch.answer)
            treads.setdefault(colour, []).extend((run, (height, height)) for run in self.x.runs(patch.region))
        steps = sorted((run, height) for own in treads.values() for run, (height, _) in own)
        width = 4 if len(steps) < 40 else 2
        traces = [_segments(own) | {"line": {"color": colour, "width": width}} for colour, own in treads.items()]
        if all(left[1] == right[0] for (left, _), (right, _) in pairwise(steps)):
            risers = [((run[1], run[1]), (height, following)) for (run, height), (_, following) in pairwise(steps)]
            traces.insert(0, _segments(risers) | {"line": {"color": faint(GREY, 0.6), "width": 1}})
        return traces

    def _written(self, patches: Sequence[Patch]) -> list[Trace]:
        """The amounts of a few patches, each where it covers no point, since a shade is hard to read exactly."""
        if len(patches) > MOST_WRITTEN:
            return []
        written: Trace = {"type": "scatter", "mode": "text", "x": [], "y": [], "text": []}
        for patch in patches:
            text = words.quantity(patch.answer, self.table)
            spots = (spot for one in self.rectangles(patch.region) for spot in self._clear_spots(one, text))
            if spot := next(spots, None):
                written["x"].append(self.x.place_at(spot[0] / LEAST_WIDTH))
                written["y"].append(self.y.place_at(spot[1] / LEAST_HEIGHT))
                written["text"].append(f"<i>{text}</i>")  # unlike the names of rows, which may be numbers too
        return [written]

    def _clear_spots(self, rectangle: Rectangle, text: str) -> Iterator[tuple[float, float]]:
        """In pixels: those of its middle, sides and corners where the text fits inside it, and touches no point."""
        (left, bottom), (right, top) = map(self._pixel, *rectangle)
        half_width, half_height = LETTER * len(text) / 2, LINE / 2
        if right - left < 2 * half_width or top - bottom < 2 * half_height:
            return
        points = list(map(self._pixel, self.across.tolist(), self.up.tolist()))
        for x, y in product(
            ((left + right) / 2, left + half_width, right - half_width),
            ((bottom + top) / 2, top - half_height, bottom + half_height),
        ):
            reach = NAMED_DOT / 2
            if not any(abs(x - a) < half_width + reach and abs(y - b) < half_height + reach for a, b in points):
                yield x, y

    def _pixel(self, across: float, up: float) -> tuple[float, float]:
        return self.x.share(across) * LEAST_WIDTH, self.y.share(up) * LEAST_HEIGHT

    def _points(self) -> Iterator[Trace]:
        table, rows = self.table, self.rows
        named_dot = self._named_dot()
        names = [dots.short_name(table, row) if named_dot else "" for row in rows]
        sizes = np.where([bool(name) for name in names], named_dot, self._unnamed_sizes())
        for own, symbol, colours in _groups(table, rows):
            is_open = symbol.endswith("-open")  # then Plotly draws the outline in the marker's own colour
            yield {
                "type": "scatter",
                "mode": "markers+text" if any(names) else "markers",
                "x": self.across[own].tolist(),
                "y": self.up[own].tolist(),
                "customdata": [table.line(row) for row in rows[own]],
                "text": [plain(names[at]) for at in own],
                "cliponaxis": False,
                "marker": {
                    "symbol": symbol,
                    "size": sizes[own].tolist(),
                    "color": colours if is_open else _each_faint(colours, 0.35),
                    "opacity": 1,
                    "line": {"color": colours, "width": 1.5},
                },
            }

    def _named_dot(self) -> int:
        """The size of dots that hold their names and keep clear of each other, or 0 if there is no room for that."""
        if len(self.table) > dots.MOST_NAMED or has_uneven_rows(self.table):
            return 0
        spots = map(self._pixel, self.across.tolist(), self.up.tolist())
        room = min([NAMED_DOT, *(math.dist(*pair) for pair in combinations(spots, 2))])
        return int(room) if room >= (NAMED_DOT if self.table.classes else NAMED_CIRCLE) else 0

    def _unnamed_sizes(self) -> Floats:
        """If the rows differ in weight, so do their points in area."""
        small = 9.0 if len(self.table) < 60 else 5.0
        if not has_uneven_rows(self.table):
            return np.full(len(self.rows), small)
        shares = self.table.weights[self.rows] / self.table.weights.max()
        return np.asarray(np.maximum(3 * small * np.sqrt(shares), 4).round(1))


def has_uneven_rows(table: Table) -> bool:
    return bool(np.ptp(table.weights[table.counted_rows]))


def legend(table: Table) -> Markup:
    """The classes, or the scale of shades."""
    if table.classes:
        return html.concat(html.label(at, table) for at in range(len(table.classes)))
    low, high = ends_of_scale(table)
    return html.markup(
        '<span class="shades"><b>{}</b> {} <i style="background:linear-gradient(to right,{})"></i> {}</span>',
        table.target.name,
        words.quantity(low, table),
        ",".join(SCALE),
        words.quantity(high, table),
    )


def outlines(rectangles: Sequence[Rectangle]) -> Trace:
    return {
        "type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False,
        "x": [value for (a, b), _ in rectangles for value in (a, b, b, a, a, None)],
        "y": [value for _, (a, b) in rectangles for value in (a, a, b, b, a, None)],
    }  # fmt: skip


def _segments(lines: Sequence[Rectangle]) -> Trace:
    return {
        "type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False,
        "x": [value for across, _ in lines for value in (*across, None)],
        "y": [value for _, up in lines for value in (*up, None)],
    }  # fmt: skip


def faint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def _each_faint(colours: str | list[str], opacity: float) -> str | list[str]:
    return faint(colours, opacity) if isinstance(colours, str) else [faint(colour, opacity) for colour in colours]


def _groups(table: Table, rows: Ints) -> list[tuple[Ints, str, str | list[str]]]:
    """For each marker: which of the rows have it, its name, and their one colour or the shade of each."""
    if not table.classes:
        return [(np.arange(len(rows)), "circle", shades(table, table.y[rows]))]
    return [(np.flatnonzero(table.y[rows] == at), look.symbol, look.colour) for at, look in enumerate(looks(table))]


def _few_different(amounts: Floats) -> Floats:
    """Many amounts are rounded to a few, more closely than the eye can tell their shades apart."""
    if len(np.unique(amounts)) <= MOST_SHADES:
        return amounts
    levels = np.linspace(amounts.min(), amounts.max(), MOST_SHADES)
    return np.asarray(levels[abs(amounts[:, None] - levels).argmin(axis=1)])


def _offsets(rows: Ints, x: Axis, y: Axis) -> tuple[Floats, Floats]:
    """How far each row is moved from the middle of its word. Rows that share both words stand in a grid."""
    if x.is_number or y.is_number:
        scattered = (np.arange(len(rows)) * 0.618 % 1 - 0.5) * 0.7
        return scattered, scattered
    middles = np.zeros(len(rows))
    cells = list(zip(x.places(rows, middles), y.places(rows, middles), strict=True))
    sizes, placed = Counter(cells), Counter[tuple[float, float]]()
    offsets = []
    for cell in cells:
        columns = math.ceil(math.sqrt(sizes[cell]))
        line, column = divmod(placed[cell], columns)
        placed[cell] += 1
        offsets.append(((column + 0.5) / columns - 0.5, 0.5 - (line + 0.5) / math.ceil(sizes[cell] / columns)))
    across, up = 0.8 * np.array(offsets).T
    return across, up
