"""A worksheet as it is filled in, kept within the limits however its file packed it."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dtree_core.tables import limits


@dataclass
class SheetRows:
    rows: list[list[str]] = field(default_factory=list)
    size: int = 0  # what the cells would take as a CSV file
    unsaved_formula: str = ""  # the address of one that has no value

    def put(self, top: int, left: int, text: str, height: int = 1, width: int = 1) -> None:
        """Write the text in every cell of a block. Places count from 0."""
        if not text:
            return
        bottom, right = top + height, left + width
        limits.check_shape(bottom - limits.SPARE, right - limits.SPARE)
        self._grow(height * width * (len(text) + 1) + max(0, bottom - len(self.rows)))
        self.rows.extend([] for _ in range(len(self.rows), bottom))
        for row in self.rows[top:bottom]:
            if len(row) < left:
                self._grow(left - len(row))
                row.extend([""] * (left - len(row)))
            row[left:right] = [text] * width

    def merge(self, top: int, left: int, height: int, width: int) -> None:
        """Each of the merged cells holds the value, unless it is alone in its row, as a title is."""
        if top < len(self.rows) and left < len(row := self.rows[top]):
            is_alone = len(row) - row.count("") == 1
            self.put(top, left, row[left], height, 1 if is_alone else width)

    def _grow(self, size: int) -> None:
        self.size += size
        limits.check_bytes(self.size)


Workbook = Mapping[str, Callable[[SheetRows], None]]  # for each visible sheet, what fills it in


def shown(value: object) -> str:
    """A value much as a spreadsheet shows it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
