"""A row as its dot: the marker and colour of its class, or its amount's shade, and its name. See film.css."""

from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.common.phrases import amount, count
from dtree_core.explain.words import cell
from dtree_core.model.table import Table
from dtree_core.render.html import markup
from dtree_core.render.palette import Look, looks, shade

SIZE = 32  # a dot fits a square of this side
MOST_NAMED = 20  # more dots than this are drawn too small to hold a name
LONGEST_NAME = 3

_OUTLINES = {
    "circle": "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
    "triangle-up": "M0-16L16 11H-16Z",
    "square": "M-12-12H12V12H-12Z",
    "diamond": "M0-15L15 0L0 15L-15 0Z",
    "triangle-down": "M0 16L16-11H-16Z",
    "star": "M0-16L6-7L16-4L9 4L10 14L0 10L-10 14L-9 4L-16-4L-6-7Z",
    "cross": "M-7-14H7V-7H14V7H7V14H-7V7H-14V-7H-7Z",
    "x": "M0-8L6-14L14-6L8 0L14 6L6 14L0 8L-6 14L-14 6L-8 0L-14-6L-6-14Z",
}


def lines(table: Table, rows: Iterable[int]) -> str:
    """The value of `data-rows` for these rows, by which lighting.js knows them."""
    return " ".join(str(table.line(row)) for row in rows)


def short_name(table: Table, row: int) -> str:
    """The row's name, or else its number, if that fits in a dot."""
    names = table.row_name(row), str(table.line(row) + 1)
    return next((name for name in names if len(name) <= LONGEST_NAME), "")


def shape(table: Table, y: float, name: str = "", weight: float = 1) -> Markup:
    """For a class's position, or an amount. SVG, centred on 0, 0. More than one row is a stack; less is part full."""
    look = looks(table)[int(y)] if table.classes else Look(shade(table, y), "●", "circle")
    outline = look.symbol.removesuffix("-open")

    def path(kind: str, style: str = "") -> Markup:
        return markup('<path class="{}" style="--class:{}{}" d="{}"/>', kind, look.colour, style, _OUTLINES[outline])

    drawn = path("open" if outline != look.symbol else "named" if name else "solid")
    if weight > 1:
        drawn = path("behind") + drawn
    elif weight < 1:
        drawn = path("piece") + markup('<g style="clip-path:inset({:.0%} -9px -9px)">{}</g>', 1 - weight, drawn)
    if not name:
        return drawn
    return drawn + markup('<text y="{}">{}</text>', {"triangle-up": 7, "triangle-down": 1}.get(outline, 4.5), name)


def dot(table: Table, row: int, named: bool = True, weight: float | None = None) -> Markup:
    """SVG, centred on 0, 0: put it in a group that has a transform.

    Give the whole table, for a quantity's shade, and the row's `weight` if only a piece of it is here.
    """
    weight = table.weights[row] if weight is None else weight
    y = table.y[row]
    title = f"{table.row_name(row)}: {table.classes[y] if table.classes else cell(y)}"
    drawn = shape(table, y, short_name(table, row) if named else "", weight)
    if weight != 1:
        title += f", counting as {count(weight, 'row')}"
        if named:
            drawn += markup('<text class="weight" y="25">×{}</text>', amount(weight if weight > 1 else _brief(weight)))
    return markup('<g class="row-dot" data-rows="{}"><title>{}</title>{}</g>', table.line(row), title, drawn)


def _brief(piece: float) -> float:
    return min(float(f"{piece:.2g}"), 0.99)


def boxed(drawing: Markup) -> Markup:
    """A dot or a shape, for use among HTML."""
    return markup('<svg class="dot-box" viewBox="{0} {0} {1} {1}">{2}</svg>', -SIZE // 2, SIZE, drawing)
