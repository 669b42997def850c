"""The part of a sheet that the table on the page needs: the cells near the view, and how each row is marked."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from msgspec import Struct

from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.explain import members
from dtree_core.explain.members import Tag
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Table
from dtree_core.model.tree import Node
from dtree_core.render.palette import GREY, looks, looks_of, shades
from dtree_core.tables import cells, counts, limits
from dtree_core.tables.cells import NotANumberError
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.sheet import Sheet
from dtree_core.tables.values import as_numbers, as_text

WHOLE = 3_000  # a table of so few cells is sent whole
MOST_CELLS = 30_000
HOLDING_NUMBERS = ("number", "quantity", "count", "class-count")  # roles
Mark = tuple[str, str]  # a colour and a marker


class Span(Struct, frozen=True):
    """The rows and columns that are wanted; `bottom` and `right` are the first that are not."""

    top: int = 0
    bottom: int = 70
    left: int = 0
    right: int = 24


class Window(Struct):
    names: list[str]
    roles: list[str]  # of each column: class, quantity, count, class-count, number, text, names or unused
    target: int  # the column that stays in view
    height: int
    top: int
    columns: list[int]  # those that `rows` hold; the target is always one
    rows: list[list[str]]
    looks: list[Mark | None]  # of each row that the tree learns from
    column_looks: list[Mark | None]  # of each column that counts a class
    chosen: list[int] | None  # the rows that reach the chosen node, if there is one
    faults: list[tuple[int, int, str]]  # row, column, and what is wrong with that cell
    tag_title: str  # these two are empty unless the tree is one of many
    tags: list[Tag]


def window(sheet: Sheet, span: Span, node: Node | None, member: tuple[Ensemble, int] | None = None) -> Window:
    names = sheet.names
    rows, columns = _within(sheet, span)
    by_column = {at: sheet.grid[names[at]].array[rows.start : rows.stop].tolist() for at in columns}
    row_looks = _looks(sheet, rows)
    return Window(
        names=names,
        roles=[_role(sheet, name) for name in names],
        target=names.index(sheet.target),
        height=len(sheet),
        top=rows.start,
        columns=columns,
        rows=[list(row) for row in zip(*by_column.values(), strict=True)],
        looks=row_looks,
        column_looks=_column_looks(sheet),
        chosen=_chosen(node, rows) if node and node.parent else None,
        faults=_faults(sheet, rows, by_column, row_looks),
        tag_title=members.tag_title(member[0]) if member else "",
        tags=_tags(*member, rows) if member else [],
    )


def _within(sheet: Sheet, span: Span) -> tuple[range, list[int]]:
    height, width = sheet.grid.shape
    if sheet.grid.size <= WHOLE:
        return range(height), list(range(width))
    columns = sorted({*range(width)[max(span.left, 0) : max(span.right, 0)], sheet.names.index(sheet.target)})
    size = min(max(span.bottom - span.top, 0), MOST_CELLS // len(columns), height)
    top = max(min(span.top, height - size), 0)
    return range(top, top + size), columns


def _role(sheet: Sheet, name: str) -> str:
    if name in sheet.counts:
        return "class-count" if sheet.counts_classes else "count"
    if name == sheet.target:
        return "quantity" if sheet.is_quantity else "class"
    kind = sheet.kind_of(name) or "text"
    return kind if kind in (*FEATURE_KINDS, "names") else "unused"


def _looks(sheet: Sheet, rows: range) -> list[Mark | None]:
    try:
        table = sheet.table
    except InputError:
        return _looks_despite_a_slip(sheet, rows)
    lines, in_view = _in_view(table, rows)
    marks = [(GREY, "")] * len(in_view) if sheet.counts_classes else _marks(table, in_view)
    by_line = dict(zip(lines, marks, strict=True))
    return [by_line.get(row) for row in rows]


def _in_view(table: Table, rows: range) -> tuple[list[int], Ints]:
    """The table's rows that come from these rows of the sheet: the line of each, and its position."""
    lines = np.arange(len(table)) if table.lines is None else table.lines
    in_view = np.arange(*lines.searchsorted([rows.start, rows.stop]))
    return lines[in_view].tolist(), in_view


def _marks(table: Table, rows: Ints) -> list[Mark]:
    if not table.classes:
        return [(colour, "●") for colour in shades(table, table.y[rows])]
    palette = looks(table)
    return [palette[code][:2] for code in table.y[rows].tolist()]


def _looks_despite_a_slip(sheet: Sheet, rows: range) -> list[Mark | None]:
    """A slip in one cell does not take the markers from every row."""
    if sheet.is_quantity or sheet.counts_classes:
        return [(GREY, "●")] * len(rows)
    answers = as_text(sheet.grid[sheet.target])
    by_class = _by_class(answers.different, sheet)
    return [by_class.get(answers.words[code]) for code in answers.codes[rows.start : rows.stop].tolist()]


def _column_looks(sheet: Sheet) -> list[Mark | None]:
    classes = sheet.counts if sheet.counts_classes else ()
    with suppress(InputError):
        classes = classes and sheet.table.classes  # a column with no count above 0 is no class yet
    by_class = _by_class(classes, sheet)
    return [by_class.get(name) for name in sheet.names]


def _by_class(found: Sequence[str], sheet: Sheet) -> dict[str | None, Mark]:
    classes = [word for word in cells.in_order(found[: limits.CLASSES]) if word is not None]
    return {name: look[:2] for name, look in zip(classes, looks_of(classes, sheet.classes_met), strict=True)}


def _tags(ensemble: Ensemble, index: int, rows: range) -> list[Tag]:
    """A line that counts each class stands for a row of each, and has all their tags."""
    lines, in_view = _in_view(ensemble.table, rows)
    by_line: dict[int, Tag] = {}
    for line, tag in zip(lines, members.tags(ensemble, index, in_view), strict=True):
        if before := by_line.get(line):
            tag = Tag(f"{before.text}, {tag.text}", tag.kind if tag.kind == before.kind else "")
        by_line[line] = tag
    return [by_line.get(row, Tag("")) for row in rows]


def _chosen(node: Node, rows: range) -> list[int]:
    lines = node.tree.table.lines
    reached = node.rows if lines is None else lines[node.rows]
    chosen: list[int] = np.unique(reached[(reached >= rows.start) & (reached < rows.stop)]).tolist()
    return chosen


def _faults(
    sheet: Sheet, rows: range, by_column: dict[int, list[str]], row_looks: Sequence[object]
) -> list[tuple[int, int, str]]:
    """The cells that should be numbers, or counts, and are not."""
    suspects: Sequence[int] = rows
    units = {}
    try:
        _ = sheet.table
        suspects = [row for row, look in zip(rows, row_looks, strict=True) if not look]  # the rest have been read
    except NotANumberError as problem:
        units[problem.column] = as_numbers(sheet.grid[problem.column], sheet.decimal).unit
    except InputError:
        pass
    faults = []
    for at, texts in by_column.items() if suspects else ():
        name = sheet.grid.columns[at]
        for row in suspects if _role(sheet, name) in HOLDING_NUMBERS else ():
            text = texts[row - rows.start]
            value, own = cells.measure(text, sheet.decimal)
            unit = units.get(name, own)
            if value is None or own not in ("", unit):
                faults.append((row, at, f"“{text[:60]}” {cells.fault(text, unit)}."))
            elif name in sheet.counts and not np.isnan(value) and not counts.is_weight(np.array(value)):
                faults.append((row, at, counts.rule_broken(value)))
    return faults
