"""A sample as an exercise gives it: “A, A, C, F”, or “1 1 3 6”."""

import re
from collections import Counter

from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.learn.forest import Bag

BETWEEN = re.compile(r"[,;\n\t，、；]")
AROUND = " \r{}[]()."


class SampleReader:
    def __init__(self, bag: Bag) -> None:
        self.bag = bag
        self.table = bag.table

    def tickets(self, typed: str) -> list[int]:
        """A row that stands for several has a ticket for each, and they are taken in turn."""
        times, found = Counter[int](), []
        for row in self._rows(typed):
            first, stop = self.bag.rows.searchsorted([row, row + 1]).tolist()
            found.append(first + times[row] % (stop - first))
            times[row] += 1
        return found

    def _rows(self, typed: str) -> list[int]:
        """By their names, or by their numbers from 1 if more of the words are those."""
        words = [word for piece in BETWEEN.split(typed) for word in self._words(piece.strip())]
        if not words:
            raise InputError("It names no rows.")
        readings = ([_look_up(word, rows) for word in words] for rows in (self._by_name, self._by_number))
        found = []
        for word, row in zip(words, min(readings, key=lambda rows: rows.count(None)), strict=True):
            if row is None:
                example = ", ".join(map(self.table.row_name, self.table.counted_rows[[0, 0, -1]]))
                raise InputError(f"There is no row “{word[:40]}” to draw. Name the rows like this: {example}.")
            found.append(row)
        return found

    def _words(self, piece: str) -> list[str]:
        """Spaces and brackets part two names, unless they belong to one."""
        for whole in piece, piece.strip(AROUND):
            if _look_up(whole, self._by_name) is not None:
                return [whole]
        return [bare for word in piece.split() if (bare := word.strip(AROUND))]

    @cached_property
    def _by_name(self) -> dict[str, int]:
        """Of two with one name, the first. Letter case counts only where it tells two apart."""
        names = {self.table.row_name(row): row for row in reversed(self.table.counted_rows.tolist())}
        return {name.casefold(): row for name, row in names.items()} | names

    @cached_property
    def _by_number(self) -> dict[str, int]:
        return {str(self.table.line(row) + 1): row for row in reversed(self.table.counted_rows.tolist())}


def _look_up(word: str, rows: dict[str, int]) -> int | None:
    return rows.get(word, rows.get(word.casefold()))
