"""A row as its dot: the marker and colour of its class, with its name inside. The look is in dots.css."""

from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.model.table import Table
from dtree_core.render.html import markup
from dtree_core.render.palette import looks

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


def shape(table: Table, of_class: int, name: str = "") -> Markup:
    """SVG, centred on 0, 0."""
    look = looks(table)[of_class]
    outline = look.symbol.removesuffix("-open")
    kind = "open" if outline != look.symbol else "named" if name else "solid"
    drawn = markup('<path class="{}" style="--class:{}" d="{}"/>', kind, look.colour, _OUTLINES[outline])
    if not name:
        return drawn
    return drawn + markup('<text y="{}">{}</text>', {"triangle-up": 7, "triangle-down": 1}.get(outline, 4.5), name)


def dot(table: Table, row: int, named: bool = True) -> Markup:
    """SVG, centred on 0, 0: put it in a group that has a transform."""
    of_class = int(table.y[row])
    return markup(
        '<g class="row-dot" data-rows="{}"><title>{}: {}</title>{}</g>',
        table.line(row),
        table.row_name(row),
        table.classes[of_class],
        shape(table, of_class, short_name(table, row) if named else ""),
    )


def boxed(drawing: Markup) -> Markup:
    """A dot or a shape, for use among HTML."""
    return markup('<svg class="dot-box" viewBox="{0} {0} {1} {1}">{2}</svg>', -SIZE // 2, SIZE, drawing)
