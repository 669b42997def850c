"""A sample as an exercise gives it: “A, A, C, F”, or “1 1 3 6”."""

import re
from collections import Counter

from dtree_core.common.errors import InputError
from dtree_core.learn.forest import Bag
from dtree_core.model.table import Table

BETWEEN = re.compile(r"[,;\n\t，、；]")
AROUND = " \r{}[]()."


def tickets(typed: str, table: Table) -> list[int]:
    """A row that stands for several has a ticket for each, and they are taken in turn."""
    bag, times, found = Bag(table, seed=0), Counter[int](), []
    for row in rows(typed, table):
        first, stop = bag.rows.searchsorted([row, row + 1]).tolist()
        if first == stop:
            raise InputError(f"Row {table.row_name(row)} has a count of 0, so it cannot be drawn.")
        found.append(first + times[row] % (stop - first))
        times[row] += 1
    return found


def rows(typed: str, table: Table) -> list[int]:
    """By their names if every word is one, and otherwise by their numbers, from 1."""
    called: dict[str, int] = {}
    for spelling in str, str.casefold:
        for row in range(len(table)):
            called.setdefault(spelling(table.row_name(row)), row)
    words = [word for piece in BETWEEN.split(typed) for word in _words(piece.strip(), called)]
    if not words:
        raise InputError("It names no rows.")
    numbered = {str(table.line(row) + 1): row for row in range(len(table))}
    known = max(called, numbered, key=lambda names: sum(_look_up(word, names) is not None for word in words))
    found = []
    for word in words:
        if (named := _look_up(word, known)) is None:
            example = ", ".join(table.row_name(row) for row in (0, 0, len(table) - 1))
            raise InputError(f"The table has no row “{word[:40]}”. Name the rows like this: {example}.")
        found.append(named)
    return found


def _words(piece: str, called: dict[str, int]) -> list[str]:
    """Spaces and brackets part two names, unless they belong to one."""
    for whole in piece, piece.strip(AROUND):
        if _look_up(whole, called) is not None:
            return [whole]
    return [bare for word in piece.split() if (bare := word.strip(AROUND))]


def _look_up(word: str, names: dict[str, int]) -> int | None:
    return names.get(word, names.get(word.casefold()))
