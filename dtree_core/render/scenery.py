"""What the pictures of steps 2 to 5 share. They are HTML, so that a narrow screen lays them out anew: see steps.css."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from dtree_core.analysis.heaps import Heap
from dtree_core.analysis.sample import drawn_rows
from dtree_core.model.table import Table
from dtree_core.render import dots
from dtree_core.render.html import concat, markup


def scene(kind: str, table: Table, *parts: Markup) -> Markup:
    """A picture of these rows. Its dots are the smaller the more there are."""
    size = "few" if len(table) <= 10 else "some" if is_named(table) else "crowd"
    return markup('<div class="scene {} {}">{}</div>', kind, size, concat(parts))


def is_named(table: Table) -> bool:
    return len(table) <= dots.MOST_NAMED


def dot(table: Table, row: int) -> Markup:
    return dots.boxed(dots.dot(table, row, is_named(table)))


def by_class(table: Table, rows: Iterable[int]) -> Markup:
    return concat(dot(table, row) for row in sorted(rows, key=table.y.__getitem__))


def traveller(table: Table, row: int, order: int, caption: str = "") -> Markup:
    """A dot that `send` can move. `order` is its place among the others in a holder."""
    return markup(
        '<span class="traveller" data-key="row-{}" style="order:{}">{}{}</span>', row, order, dot(table, row), caption
    )


def send(rows: Iterable[int], holder: object) -> dict[str, dict[str, object]]:
    return {f"row-{row}": {"data-in": holder} for row in rows}


def send_to_heaps(heaps: Sequence[Heap]) -> dict[str, dict[str, object]]:
    return {key: order for at, heap in enumerate(heaps) for key, order in send(heap.drawn, at).items()}


def sample_note(table: Table) -> Markup:
    drawn = len(drawn_rows(table))
    if drawn == len(table):
        return Markup()
    return markup('<p class="note">{} of the {:,} rows are drawn. The figures count them all.</p>', drawn, len(table))


def all_rows(table: Table) -> Markup:
    heap = markup('<div class="heap"><div class="holder">{}</div></div>', by_class(table, drawn_rows(table).tolist()))
    return scene("leaf", table, heap, sample_note(table))
