"""Step 1's pointers at the table, and its rows sorted by class. The look is in pages/ui/assets/dataset.css."""

from collections.abc import Callable, Mapping

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.sample import drawn_rows
from dtree_core.explain import the_table
from dtree_core.explain.prose import paragraph
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.render import dots
from dtree_core.render.html import concat, markup

MOST_LARGE = 10  # dots


def parts(table: Table, noun: str, amounts: Mapping[str, Callable[[float], str]]) -> Markup:
    """Each has a sketch of a table with that part filled in. Pointing at one lights that part of the real table."""
    sentences = {
        "row": the_table.a_row(noun),
        "features": paragraph([the_table.the_features(table), *the_table.units(table, amounts)]),
        "class": the_table.the_class(table),
    }
    part = '<li class="part-{}" tabindex="0"><i aria-hidden="true"></i><span>{}</span></li>'
    return markup('<ul class="table-parts">{}</ul>', concat(markup(part, *named) for named in sentences.items()))


def puzzle(tree: Tree) -> Markup:
    return markup("<h2>Can you see the rule?</h2><p>{}</p>", the_table.invitation(tree))


def heaps(table: Table) -> Markup:
    """The rows' dots, class by class. Of a large table, the sample that every step draws."""
    drawn = drawn_rows(table)
    named = len(drawn) <= dots.MOST_NAMED
    heap = '<div tabindex="0" data-rows="{}"><div>{}</div>{}</div>'
    made = []
    for of_class in np.unique(table.y[drawn]).tolist():
        rows = drawn[table.y[drawn] == of_class].tolist()
        its_dots = concat(dots.boxed(dots.dot(table, row, named)) for row in rows)
        made.append(markup(heap, dots.lines(table, rows), its_dots, table.classes[of_class]))
    size = "large" if len(drawn) <= MOST_LARGE else "named" if named else "small"
    note = markup('<p class="note">{}</p>', the_table.sample(table, len(drawn))) if len(drawn) < len(table) else ""
    return markup('<div class="class-heaps {}">{}</div>{}', size, concat(made), note)


def folded(title: str, sentence: str) -> Markup:
    return markup('<details class="aside"><summary>{}</summary><p>{}</p></details>', title, sentence)
