"""What the pictures of steps 2 to 5 share. They are HTML, so that a narrow screen lays them out anew: see steps.css.

A row here is a position in the node's own table, `working.table`.
"""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from dtree_core.analysis import heaps
from dtree_core.analysis.heaps import Heap
from dtree_core.analysis.ruler import Ruler
from dtree_core.analysis.sample import drawn_rows
from dtree_core.explain import dots as said
from dtree_core.explain import words
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.table import Table
from dtree_core.render import dots, html
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import SCALE, ends_of_scale

MOST_UNDRAWN = 4  # classes, that a heap shows it has too


def scene(kind: str, working: Working, *parts: Markup) -> Markup:
    """A picture of these rows. Its dots are the smaller the more there are, and its figures the longer they are."""
    table, digits = working.table, len(words.figure(working.impurity, working))
    size = "few" if len(table) <= 10 else "some" if is_named(table) else "crowd"
    return markup('<div class="scene {} {}" style="--digits:{}">{}</div>', kind, size, digits, concat(parts))


def illustrated(picture: Markup, text: Markup) -> Markup:
    return markup('<div class="illustrated">{}<div>{}</div></div>', picture, text)


def folded(title: str, content: str) -> Markup:
    return markup('<details class="folded-note"><summary>{}</summary><div>{}</div></details>', title, content)


def to_reveal(result: Markup) -> Markup:
    """A presenter's class sees it only when it is called for."""
    return markup('<div class="reveal">{}</div>', result)


def is_named(table: Table) -> bool:
    return len(table) <= dots.MOST_NAMED


def dot(working: Working, row: int, share: float = 1.0, named: bool = True) -> Markup:
    """The row as it is at this node, or a share of that."""
    weight = working.table.weights[row] * share
    return dots.boxed(dots.dot(working.whole, working.rows[row], named and is_named(working.table), weight))


def by_target(table: Table, rows: Iterable[int]) -> list[int]:
    """Class by class, or by rising amount."""
    return sorted(rows, key=table.y.__getitem__)


def heaped(working: Working, rows: Iterable[int]) -> Markup:
    return concat(dot(working, row) for row in by_target(working.table, rows))


def traveller(working: Working, row: int, order: int, caption: str = "") -> Markup:
    """A dot that `send` can move. `order` is its place among the others in a holder."""
    return markup(
        '<span class="traveller" data-key="row-{}" style="order:{}">{}{}</span>', row, order, dot(working, row), caption
    )


def send(rows: Iterable[int], holder: object) -> dict[str, dict[str, object]]:
    return {f"row-{row}": {"data-in": holder} for row in rows}


def send_to_heaps(many: Sequence[Heap]) -> dict[str, dict[str, object]]:
    return {key: order for at, heap in enumerate(many) for key, order in send(heap.drawn, at).items()}


def contents(heap: Heap, split: Split, working: Working, brief: bool = False) -> Markup:
    """How many of each class a heap has, or its mean."""
    if working.table.classes:
        return html.mix(heap.counts, working.table, brief)
    return mean(heaps.mean_of(heap, split), working.whole) if heap.size else Markup()


def mean(amount: float, table: Table) -> Markup:
    return markup('<span class="mean">mean <b>{}</b></span>', words.quantity(amount, table))


def undrawn(heap: Heap, split: Split) -> Markup:
    """So that a sample never makes a mixed heap look pure."""
    classes = heaps.undrawn_classes(heap, split)[:MOST_UNDRAWN]
    if not classes:
        return Markup()
    shapes = concat(dots.boxed(dots.shape(split.rows, of_class)) for of_class in classes)
    return markup('<small class="undrawn" title="{}">+ some {}</small>', said.UNDRAWN, shapes)


def marks(ruler: Ruler) -> Markup:
    return concat(
        markup('<span style="--mark:{:.2%}">{}</span>', ruler.place(at), words.cell(at)) for at in ruler.marks
    )


def longest_mark(ruler: Ruler) -> int:
    return max(len(words.cell(at)) for at in ruler.marks)


def sample_note(table: Table) -> Markup:
    note = said.sample(len(drawn_rows(table)), len(table.counted_rows))
    return markup('<p class="note">{}</p>', note) if note else Markup()


def notes(working: Working, *more: str, shades: bool = True) -> Markup:
    """How to read the dots, where that is not plain."""
    table, whole = working.table, working.whole
    drawn = drawn_rows(table)
    parts: list[str] = [said.sample(len(drawn), len(table)), *said.weights(working, drawn), *more]
    if shades and not table.classes:
        low, high = (words.observed(end, whole) for end in ends_of_scale(whole))
        key = '<span class="shades">Colour shows {}: {} <i style="background:linear-gradient(90deg,{})"></i> {}</span>'
        parts.append(markup(key, whole.target.name, low, ",".join(SCALE), high))
    return markup('<p class="note">{}</p>', concat(filter(None, parts), " ")) if any(parts) else Markup()


def all_rows(working: Working) -> Markup:
    rows = heaped(working, drawn_rows(working.table).tolist())
    heap = markup('<div class="heap"><div class="holder">{}</div></div>', rows)
    return scene("leaf", working, heap, notes(working))
