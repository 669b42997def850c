"""The part of a sheet that the table on the page needs: the cells near the view, and how each row is marked."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from msgspec import Struct

from dtree_core.common.errors import InputError
from dtree_core.model.tree import Node
from dtree_core.render.palette import looks, looks_of
from dtree_core.tables import cells, limits
from dtree_core.tables.cells import NotANumberError
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.sheet import Sheet
from dtree_core.tables.values import as_numbers, as_text

WHOLE = 3_000  # a table of so few cells is sent whole
MOST_CELLS = 30_000


class Span(Struct, frozen=True):
    """The rows and columns that are wanted; `bottom` and `right` are the first that are not."""

    top: int = 0
    bottom: int = 70
    left: int = 0
    right: int = 24


class Window(Struct):
    names: list[str]
    roles: list[str]  # of each column: class, number, text, names or unused
    height: int
    top: int
    columns: list[int]  # those that `rows` hold; the class is always one
    rows: list[list[str]]
    looks: list[tuple[str, str] | None]  # each row's colour and marker, if it has a class
    chosen: list[int] | None  # the rows that reach the chosen node, if there is one
    faults: list[tuple[int, int, str]]  # row, column, and what is wrong with that cell


def window(sheet: Sheet, span: Span, node: Node | None) -> Window:
    names = sheet.names
    rows, columns = _within(sheet, span)
    by_column = {at: sheet.grid[names[at]].array[rows.start : rows.stop].tolist() for at in columns}
    row_looks = _looks(sheet, rows)
    return Window(
        names=names,
        roles=[_role(sheet, name) for name in names],
        height=len(sheet),
        top=rows.start,
        columns=columns,
        rows=[list(row) for row in zip(*by_column.values(), strict=True)],
        looks=row_looks,
        chosen=_chosen(node, rows) if node and node.parent else None,
        faults=_faults(sheet, rows, by_column, row_looks),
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
    if name == sheet.target:
        return "class"
    kind = sheet.kind_of(name) or "text"
    return kind if kind in (*FEATURE_KINDS, "names") else "unused"


def _looks(sheet: Sheet, rows: range) -> list[tuple[str, str] | None]:
    with suppress(InputError):
        table = sheet.table
        palette = looks(table)
        if table.lines is None:
            return [palette[code][:2] for code in table.y[rows.start : rows.stop].tolist()]
        first, last = table.lines.searchsorted([rows.start, rows.stop])
        codes = dict(zip(table.lines[first:last].tolist(), table.y[first:last].tolist(), strict=True))
        return [palette[codes[row]][:2] if row in codes else None for row in rows]
    # A slip in one cell does not take the markers from every row.
    answers = as_text(sheet.grid[sheet.target])
    classes = [word for word in cells.in_order(answers.different[: limits.CLASSES]) if word is not None]
    by_class: dict[str | None, tuple[str, str]] = {
        name: look[:2] for name, look in zip(classes, looks_of(classes, sheet.classes_met), strict=True)
    }
    return [by_class.get(answers.words[code]) for code in answers.codes[rows.start : rows.stop].tolist()]


def _chosen(node: Node, rows: range) -> list[int]:
    lines = node.tree.table.lines
    reached = node.rows if lines is None else lines[node.rows]
    chosen: list[int] = np.sort(reached[(reached >= rows.start) & (reached < rows.stop)]).tolist()
    return chosen


def _faults(
    sheet: Sheet, rows: range, by_column: dict[int, list[str]], row_looks: Sequence[object]
) -> list[tuple[int, int, str]]:
    """The cells that should be numbers and are not."""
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
        for row in suspects if _role(sheet, name) == "number" else ():
            text = texts[row - rows.start]
            value, own = cells.measure(text, sheet.decimal)
            unit = units.get(name, own)
            if value is None or own not in ("", unit):
                faults.append((row, at, f"“{text[:60]}” {cells.fault(text, unit)}."))
    return faults
