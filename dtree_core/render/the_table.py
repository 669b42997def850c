"""Step 1's pointers at the table, and its rows sorted by class. The look is in pages/ui/assets/dataset.css."""

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.sample import MOST_DRAWN
from dtree_core.explain import the_table, words
from dtree_core.model.tree import Node
from dtree_core.render import dots, html
from dtree_core.render.html import concat, markup

MOST_HEAPS = 6


def parts(root: Node, noun: str) -> Markup:
    """Each has a sketch of a table with that part filled in. Pointing at one lights that part of the real table."""
    table = root.tree.table
    sentences = {
        "row": the_table.a_row(noun),
        "features": the_table.the_features(table),
        "class": the_table.the_class(table),
    }
    part = '<li class="part-{}" tabindex="0"><i aria-hidden="true"></i><span>{}</span></li>'
    return markup('<ul class="table-parts">{}</ul>', concat(markup(part, *named) for named in sentences.items()))


def heaps(root: Node) -> Markup:
    table = root.tree.table
    if len(table) > MOST_DRAWN or len(table.classes) > MOST_HEAPS:
        return html.mix(root.counts, table) + html.mix_bar(root.counts, table)
    heap = '<div tabindex="0" data-rows="{}"><div>{}</div>{}</div>'
    drawn = []
    for of_class, name in enumerate(table.classes):
        rows = np.flatnonzero(table.y == of_class).tolist()
        its_dots = concat(dots.boxed(dots.dot(table, row)) for row in rows)
        drawn.append(markup(heap, dots.lines(table, rows), its_dots, words.tally(len(rows), name)))
    return markup('<div class="class-heaps">{}</div>', concat(drawn))


def puzzle(root: Node) -> Markup:
    asked = markup("<h2>Can you see the rule?</h2><p>{}</p>", the_table.invitation(root.tree.table))
    hint = the_table.hint(root.tree)
    return asked + heaps(root) + (folded("Give me a hint", hint) if hint else "")


def folded(title: str, sentence: str) -> Markup:
    return markup('<details class="aside"><summary>{}</summary><p>{}</p></details>', title, sentence)
