"""The answers of many trees, after each round: as shares of the vote, or as fitted steps."""

import base64
import io
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from dtree_core.analysis import slices
from dtree_core.analysis.slices import Answers
from dtree_core.analysis.typical import by_importance
from dtree_core.common.arrays import Floats, Ints
from dtree_core.explain import plane as plane_words
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Case, Table
from dtree_core.render.axes import Axis, Trace, can_be_an_axis, first_of
from dtree_core.render.canvas import MOST_SHADES, VIOLET, Canvas
from dtree_core.render.palette import looks, shades

# Many trees cut the plane into thousands of pieces, so each stage is sent as one small image.
WIDTH, HEIGHT = 240, 160
MOST_STRIPS = 80  # along each side of an image; steps may have one for each pixel
LEVELS, MOST_COLOURS = 8, 256
MOST_FADED = 10
REACH = 12  # in pixels, of the colour around a dot
CLEAREST, SHADED = 0.36, 0.4  # the opacity of a vote that all agree on, and of an amount


class Strips(NamedTuple):
    """An axis, cut into stretches that each get one answer."""

    edges: Floats
    values: Floats  # for each strip, the one that the trees are asked about

    @classmethod
    def of(cls, axis: Axis, model: Ensemble, most: int) -> "Strips":
        """They end at the trees' own thresholds, unless those are too many."""
        if not (axis.column and axis.is_number):
            edges = np.arange(axis.low, axis.high + 1)
            return cls(edges, edges[:-1] + 0.5)
        cuts = slices.thresholds(model, axis.column.name)
        edges = np.array([axis.low, *cuts[(axis.low < cuts) & (cuts < axis.high)], axis.high])
        if len(edges) <= most + 1:
            return cls(edges, edges[1:])  # a threshold itself goes with the numbers below it
        return cls(np.array([axis.place_at(at / most) for at in range(most + 1)]), _middles(axis, most))

    def under(self, places: Floats) -> Ints:
        return np.asarray(self.edges[1:-1].searchsorted(places))


def _middles(axis: Axis, parts: int) -> Floats:
    return np.array([axis.place_at((at + 0.5) / parts) for at in range(parts)])


def drawable(model: Ensemble) -> list[str]:
    """The features that can be an axis, those that the trees lean on first."""
    return [column.name for column in by_importance(model) if can_be_an_axis(column)]


def axes_of(model: Ensemble) -> list[str]:
    """The one or two features that show the most; or none, if none can be drawn."""
    return first_of(drawable(model), model.table, model.feature_gains)


def views(canvas: Canvas, model: Ensemble, held: Case, about_held: str = "") -> list[Trace]:
    """One for each of 0, 1, 2 … rounds. The features that are not drawn have the values of `held`.

    Where that would put many dots on a class that they are not given, each dot has its own vote around it instead.
    """
    table = model.table
    axes = [axis.column.name for axis in ([canvas.x] if canvas.has_target_up else [canvas.x, canvas.y]) if axis.column]
    others = slices.held_features(model, axes)
    drawn = table.take(canvas.rows)
    own = list(slices.answers(model, drawn.columns, len(drawn)))
    faded = _misplaced(canvas, model, axes, held, own) if others and table.classes else [[] for _ in own]
    said = [*plane_words.held_still(held, others), about_held] if others else []
    if canvas.has_target_up:
        stages = _steps(canvas, model, held)
    elif len(faded[-1]) <= MOST_FADED:
        stages = _regions(canvas, model, held)
    else:
        stages = _around_each_row(canvas, own)
        faded = [[] for _ in own]
        said = [plane_words.OWN_VOTES]
    made, predictions = [], np.zeros(len(table))
    for view, answers, lines in zip(stages, own, faded, strict=True):
        notes = [*said, *plane_words.faded(len(set(lines)))]
        predictions[canvas.rows] = answers.predictions
        if misses := canvas.misses(predictions):
            view["data"] = [*misses, *view["data"]]
            notes.append(plane_words.own_errors(is_a_slice=bool(others)))
        notes += plane_words.about_the_dots(table, axes, canvas.is_sample)
        made.append(view | {"faded": lines, "note": " ".join(filter(None, notes))})
    if model.plan.kind != "gradient":  # no other kind has an answer before its first tree
        made[0] = canvas.view([])
    return made


def _misplaced(canvas: Canvas, model: Ensemble, axes: list[str], held: Case, own: list[Answers]) -> list[list[int]]:
    """At each stage, the lines of the rows that get another class than is shown at their place."""
    table, rows = model.table, canvas.rows
    placed = slices.columns_at(model, {name: table.columns[name].values[rows] for name in axes}, held, len(rows))
    return [
        [table.line(row) for row in rows[answers.predictions != under.predictions]]
        for answers, under in zip(own, slices.answers(model, placed, len(rows)), strict=True)
    ]


def _steps(canvas: Canvas, model: Ensemble, held: Case) -> Iterator[Trace]:
    assert canvas.x.column
    strips = Strips.of(canvas.x, model, WIDTH)
    columns = slices.columns_at(model, {canvas.x.column.name: strips.values}, held, len(strips.values))
    for heights, _ in slices.answers(model, columns, len(strips.values)):
        starts = np.flatnonzero(np.append(True, heights[1:] != heights[:-1]))
        line = {
            "type": "scatter", "mode": "lines", "hoverinfo": "skip",
            "x": _briefly(strips.edges[[*starts, -1]], canvas.x), "y": _briefly(heights[[*starts, -1]], canvas.y),
            "line": {"color": VIOLET, "width": 3, "shape": "hv"},
        }  # fmt: skip
        yield canvas.view([line])


def _briefly(places: Floats, axis: Axis) -> list[float]:
    """With no more digits than the eye could tell apart."""
    reach = max(abs(axis.low), abs(axis.high)) / (axis.high / 2 - axis.low / 2 or 1.0)
    return [float(f"{place:.{5 + int(np.log10(max(reach, 1)))}g}") for place in places.tolist()]


def _regions(canvas: Canvas, model: Ensemble, held: Case) -> Iterator[Trace]:
    across, up = (Strips.of(axis, model, MOST_STRIPS) for axis in (canvas.x, canvas.y))
    grids = zip((canvas.x, canvas.y), np.meshgrid(across.values, up.values), strict=True)
    places = {axis.column.name: grid.ravel() for axis, grid in grids if axis.column}
    cells = len(across.values) * len(up.values)
    lines, columns = up.under(_middles(canvas.y, HEIGHT))[::-1], across.under(_middles(canvas.x, WIDTH))
    cell_of_pixel = lines[:, None] * len(across.values) + columns
    palette = _palette(model.table)
    for answers in slices.answers(model, slices.columns_at(model, places, held, cells), cells):
        yield _painted(canvas, _colours(answers, model.table)[cell_of_pixel], palette)


def _around_each_row(canvas: Canvas, own: list[Answers]) -> Iterator[Trace]:
    """A pixel that is near some dots has the colour of the nearest one's vote."""
    nearest, room = np.full((HEIGHT, WIDTH), -1), np.full((HEIGHT, WIDTH), float(REACH**2))
    down, across = np.ogrid[:HEIGHT, :WIDTH]
    for at, (x, y) in enumerate(zip(canvas.across.tolist(), canvas.up.tolist(), strict=True)):
        away = (across + 0.5 - canvas.x.share(x) * WIDTH) ** 2 + (down + 0.5 - (1 - canvas.y.share(y)) * HEIGHT) ** 2
        nearest[away < room] = at
        room = np.minimum(room, away)
    palette = _palette(canvas.table)
    for answers in own:
        colours = np.append(_colours(answers, canvas.table), np.uint8(0))  # the first colour is clear
        yield _painted(canvas, colours[nearest], palette)


def _painted(canvas: Canvas, colours: Ints, palette: bytes) -> Trace:
    image = {
        "source": _png(colours, palette),
        "xref": "paper", "yref": "paper", "x": 0, "y": 1, "sizex": 1, "sizey": 1, "sizing": "stretch", "layer": "below",
    }  # fmt: skip
    return canvas.view([]) | {"images": [image]}


def _levels(table: Table) -> int:
    """Of a class's colour, from none for a tie."""
    return min(LEVELS + 1, MOST_COLOURS // len(table.classes))


def _amounts(table: Table) -> Floats:
    return np.linspace(table.y.min(), table.y.max(), MOST_SHADES)


def _palette(table: Table) -> bytes:
    """Red, green, blue and opacity, for each colour that `_colours` can give."""
    if table.classes:
        strengths = np.linspace(0, CLEAREST, _levels(table))
        colours = [(look.colour, strength) for look in looks(table) for strength in strengths]
    else:
        colours = [(shade, SHADED) for shade in shades(table, _amounts(table))]
    return b"".join(bytes.fromhex(colour[1:]) + bytes([round(255 * opacity)]) for colour, opacity in colours)


def _colours(answers: Answers, table: Table) -> Ints:
    if table.classes:
        levels = _levels(table)
        strengths = np.ceil(answers.leads * (levels - 1) - 1e-6)  # any lead at all shows
        return np.asarray(answers.predictions * levels + strengths, dtype=np.uint8)
    amounts = _amounts(table)
    return np.asarray((amounts[:-1] / 2 + amounts[1:] / 2).searchsorted(answers.predictions), dtype=np.uint8)


def _png(colours: Ints, palette: bytes) -> str:
    image, file = Image.fromarray(colours), io.BytesIO()
    image.putpalette(palette, "RGBA")
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
