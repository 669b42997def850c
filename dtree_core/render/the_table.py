"""Step 1's pointers at the table, and its rows sorted by answer. The look is in pages/ui/assets/dataset.css."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats, Ints
from dtree_core.explain import the_table
from dtree_core.explain.prose import paragraph
from dtree_core.explain.words import cell
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.render import dots
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import SCALE

MOST_LARGE = 10  # dots
MOST_LEVELS = 5  # of a pile on the line; a taller one is squeezed
NAMED_WIDTH = 0.085  # of a dot, as a share of the line
SMALL_WIDTH = 0.04


def parts(table: Table, noun: str, amounts: the_table.Amounts, counts: Sequence[str] = ()) -> Markup:
    """Each has a sketch of a table with that part filled in. Pointing at one lights that part of the real table."""
    sentences = {
        "row": the_table.a_row(noun, counts),
        "features": paragraph([the_table.the_features(table), *the_table.units(table, amounts)]),
        "target": the_table.the_target(table, amounts),
    }
    if counts:
        sentences["count"] = the_table.the_counts(table, counts)
    part = '<li class="part-{}" tabindex="0"><i aria-hidden="true"></i><span>{}</span></li>'
    return markup('<ul class="table-parts">{}</ul>', concat(markup(part, *named) for named in sentences.items()))


def puzzle(tree: Tree) -> Markup:
    return markup("<h2>Can you see the rule?</h2><p>{}</p>", the_table.invitation(tree))


def heaps(table: Table) -> Markup:
    """The rows' dots: class by class, or along a line. Of a large table, the sample that every step draws."""
    drawn = drawn_rows(table)
    named = len(drawn) <= dots.MOST_NAMED
    size = "large" if len(drawn) <= MOST_LARGE else "named" if named else "small"
    note = markup('<p class="note">{}</p>', the_table.sample(table, len(drawn))) if len(drawn) < len(table) else ""
    if table.classes:
        return markup('<div class="class-heaps {}">{}</div>{}', size, _by_class(table, drawn, named), note)
    return markup('<div class="amount-line {}">{}</div>{}', size, _along_a_line(table, drawn, named), note)


def _by_class(table: Table, drawn: Ints, named: bool) -> Markup:
    heap = '<div tabindex="0" data-rows="{}"><div>{}</div>{}</div>'
    made = []
    for of_class in np.unique(table.y[drawn]).tolist():
        rows = drawn[table.y[drawn] == of_class].tolist()
        its_dots = concat(dots.boxed(dots.dot(table, row, named)) for row in rows)
        made.append(markup(heap, dots.lines(table, rows), its_dots, table.classes[of_class]))
    return concat(made)


def _along_a_line(table: Table, drawn: Ints, named: bool) -> Markup:
    low = table.y.min()
    high = table.y.max()
    rows = drawn[table.y[drawn].argsort(kind="stable")]
    along = (table.y[rows] - low) / ((high - low) or 1)
    levels = _levels(along, NAMED_WIDTH if named else SMALL_WIDTH)
    squeeze = min(1, (MOST_LEVELS - 1) / max(*levels, 1))
    standing = concat(
        markup(
            '<span style="--along:{:.1%};--up:{:.2f}">{}</span>',
            at,
            level * squeeze,
            dots.boxed(dots.dot(table, row, named)),
        )
        for row, at, level in zip(rows.tolist(), along.tolist(), levels, strict=True)
    )
    return markup(
        '<div class="standing" style="--levels:{:.2f}">{}</div><div class="scale" style="--shades:{}"></div>'
        '<div class="ends"><span>{}</span><span>{}</span><span>{}</span></div>',
        max(levels) * squeeze + 1,
        standing,
        ",".join(SCALE),
        cell(low),
        table.target.name,
        cell(high),
    )


def _levels(along: Floats, width: float) -> list[int]:
    """For dots in order from the left: the lowest level at which each is clear of those before it."""
    last_on: dict[int, float] = {}
    levels = []
    for at in along.tolist():
        level = next((level for level, last in last_on.items() if at - last >= width), len(last_on))
        last_on[level] = at
        levels.append(level)
    return levels
