"""Printable pages that need no network and no script: the worked solution, and a worksheet."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.explain import solution
from dtree_core.explain.steps import Block, Heading
from dtree_core.explain.targets import wording
from dtree_core.model.predictor import Model
from dtree_core.model.tree import Tree
from dtree_core.render import dot, html, text

ROUNDING = "We round a figure only when we print it, and write ≈ where the rounded figures do not quite add up."
PRINT_STYLE = """
body { font: 11pt/1.45 system-ui, sans-serif; color: #1c2433; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid var(--line); padding-top: .7rem }
h1, h2, h3, p:has(+ figure) { break-after: avoid }
.step, tr, figure, .grid:not(:has(tr:nth-child(16))) { break-inside: avoid }
.tutor .step .lines { display: block }
figure { margin: 1rem 0 } svg { max-width: 100%; height: auto; max-height: 24cm }
section + section { break-before: page }
@page { margin: 16mm } @media print { body { margin: 0 } * { print-color-adjust: exact } }
"""


def document(title: str, *sections: Markup, style: str = "") -> str:
    page = html.markup(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>{}</title><style>{}</style></head><body class="tutor"><main>{}</main></body></html>\n',
        title,
        Markup(html.STYLE + PRINT_STYLE + style),
        html.concat(html.markup("<section>{}</section>", section) for section in sections),
    )
    return str(page)


def drawn(tree: Tree) -> list[Block]:
    """The tree's picture, and its rules."""
    svg = re.sub(r"(?s)^.*?(?=<svg)", "", dot.picture(tree, "svg").decode())
    below = [f"The tree has {tree.leaf_count:,} leaves, so the picture leaves some of them folded away."]
    if tree.leaf_count <= dot.PICTURE_LEAVES:
        below = text.rules(tree).splitlines()
    return [
        f"Start at the top. Each answer leads down a branch, until a leaf gives the {wording(tree.table).answer}.",
        html.markup("<figure>{}</figure>", Markup(svg)),
        *below,
    ]


def worked(model: Model, title: str, opening: Iterable[Block] = (), extra: Iterable[Block] = ()) -> Markup:
    """`extra` follows the tree: its pruning, say, or a test."""
    blocks: list[Block] = [
        Heading(title, level=1),
        *opening,
        f"Method: {solution.method_of(model)}. {ROUNDING}",
        *solution.table_grid(model),
        *solution.working(model, drawn),
        *extra,
    ]
    return html.printed(blocks, model.table)


def handout(model: Model, title: str, opening: Iterable[Block] = (), extra: Iterable[Block] = ()) -> str:
    return document(title, worked(model, title, opening, extra))
