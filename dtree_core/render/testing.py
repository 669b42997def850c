"""Pictures of a test: the confusion matrix in colour, and a quantity's predictions against the truth."""

from markupsafe import Markup

from dtree_core.analysis.testing import ClassResults, QuantityResults, Results
from dtree_core.common.arrays import evenly_spaced, how_far
from dtree_core.explain import words
from dtree_core.explain.steps import Cell, Label
from dtree_core.explain.testing import Part
from dtree_core.explain.testing.classes import Confusion
from dtree_core.model.table import Table
from dtree_core.render import html, palette
from dtree_core.render.html import concat, markup

MOST_POINTS = 300
SIDE = 220  # of the plot's square, in pixels
LEFT = 34
TOP = 10


def part(one: Part, table: Table) -> Markup:
    return html.blocks((matrix(block, table) if isinstance(block, Confusion) else block for block in one.blocks), table)


def matrix(grid: Confusion, table: Table) -> Markup:
    """A cell is darker the more rows it holds. Words, not only colours, say which are right."""

    def name(cell: Cell) -> object:
        return html.label(cell.of_class, table) if isinstance(cell, Label) else cell

    def cell(truly: int, said: int) -> Markup:
        size = grid.counts[truly, said]
        verdict = "right" if truly == said else "wrong"
        if truly == said == len(grid.classes):  # the classes that were put together
            verdict = "mixed"
        return markup(
            '<td class="{}" style="--full:{:.2f}"><b>{}</b><small>{}</small></td>',
            verdict if size else "none",
            size / grid.counts.max(),
            grid.rows[truly][1 + said],
            {"right": "✓ right", "wrong": "✗ wrong", "mixed": "either"}[verdict] if size else "",
        )

    width = grid.counts.shape[1]
    head = concat(markup('<th scope="col">{}</th>', name(row[0])) for row in grid.rows[:width])
    body = concat(
        markup(
            '<tr><th scope="row">{}</th>{}<td class="all">{}</td></tr>',
            name(row[0]),
            concat(cell(truly, said) for said in range(width)),
            row[-1],
        )
        for truly, row in enumerate(grid.rows)
    )
    return markup(
        '<div class="grid confusion" tabindex="0"><table><thead><tr><td></td><th colspan="{}">The tree says</th></tr>'
        "<tr><th>True class</th>{}<th>In all</th></tr></thead><tbody>{}</tbody></table></div>",
        width,
        head,
        body,
    )


def picture(found: Results) -> Markup:
    """The whole test at a glance."""
    return _ticks(found) if isinstance(found, ClassResults) else _scatter(found)


def _ticks(found: ClassResults) -> Markup:
    """A tick or a cross for each of a few rows; otherwise one bar."""
    if len(found.rows) > 40 or found.is_weighted:
        return markup('<div class="test-bar" aria-hidden="true"><i style="width:{:.2%}"></i></div>', found.score)
    wrong = set(found.wrong_rows.tolist())
    marks = (
        markup(
            '<span class="{}"><small>Row {}</small>{}</span>',
            "wrong" if row in wrong else "right",
            found.rows.row_name(row)[:12],
            "✗" if row in wrong else "✓",
        )
        for row in range(len(found.rows))
    )
    return markup('<div class="test-ticks">{}</div>', concat(marks))


def _scatter(found: QuantityResults) -> Markup:
    """Each row hangs from the diagonal by its error."""
    table = found.model.table
    rows = evenly_spaced(len(found.rows), MOST_POINTS)
    truly = found.rows.y[rows]
    said = found.predictions[rows]
    low = min(truly.min(), said.min())
    high = max(truly.max(), said.max())

    def along(value: float) -> float:
        return SIDE * (0.06 + 0.88 * float(how_far(value, low, high, if_level=0.5)))

    points = (
        markup(
            '<path class="miss" d="M{0:.1f} {1:.1f}V{2:.1f}"/><circle cx="{0:.1f}" cy="{2:.1f}" r="{3}" fill="{4}"/>',
            along(prediction),
            SIDE - along(prediction),
            SIDE - along(amount),
            5 if len(rows) <= 40 else 3,
            colour,
        )
        for amount, prediction, colour in zip(truly, said, palette.shades(table, truly), strict=True)
    )
    ends = (
        markup(
            '<text x="{0:.0f}" y="{1}">{2}</text><text transform="translate(-6 {3:.0f}) rotate(-90)">{2}</text>',
            along(end),
            SIDE + 16,
            words.quantity(end, table),
            SIDE - along(end),
        )
        for end in {low, high}
    )
    shown = "Each dot is a test row" if len(rows) == len(found.rows) else f"The dots are {len(rows)} of the test rows"
    return markup(
        '<figure class="test-plot"><svg viewBox="{0} {1} {2} {2}" role="img" aria-label="Predicted and true">'
        '<rect width="{3}" height="{3}"/><path class="exact" d="M0 {3}L{3} 0"/>{4}{5}'
        '<text x="{6}" y="{7}">the tree says</text><text transform="translate(-21 {6}) rotate(-90)">true</text></svg>'
        "<figcaption>{8}. A dot on the dashed line is exactly right. The further it is above or below, the larger its "
        "error.</figcaption></figure>",
        -LEFT,
        -TOP,
        SIDE + LEFT + TOP + 4,
        SIDE,
        concat(points),
        concat(ends),
        SIDE // 2,
        SIDE + 31,
        shown,
    )
