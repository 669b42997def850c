"""A column as an axis of a plot."""

import html
import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_core.analysis.regions import Among, Region, Span
from dtree_core.analysis.typical import by_rows_asked
from dtree_core.common.arrays import Floats, Ints, how_far
from dtree_core.explain import words
from dtree_core.model.table import Case, Column, Table, Value
from dtree_core.model.tree import Tree

MOST_CATEGORIES, FAR = 40, sys.float_info.max
MOSTLY = 2 / 3  # of all that a tree gains
Run = tuple[float, float]
Trace = dict[str, Any]


def plain(text: str) -> str:
    """Plotly reads tags, `%{…}` and `$…$` in its text. It knows no entity for a quotation mark."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


@dataclass(frozen=True)
class Axis:
    """Numbers lie at their values, and categories at 0, 1, 2 … With no column, rows are just spread out."""

    column: Column | None
    low: float
    high: float
    is_log: bool = False

    @classmethod
    def of(cls, column: Column | None, also: Value = None) -> "Axis":
        if not column or column.categories:
            return cls(column, -0.5, len(column.codes) - 0.5 if column else 0.5)
        ends = [float(x) for x in (column.distinct[0], column.distinct[-1], also) if x is not None]
        # Values such as 1, 2, 40 and 900 would crowd at one end of an even scale.
        if 0 < 100 * min(ends) < max(ends) < 1e300 and np.nanmedian(column.values) < max(ends) / 10:
            return cls(column, min(ends) / 1.6, max(ends) * 1.6, is_log=True)
        margin = (max(ends) / 2 - min(ends) / 2) * 0.18 or 1.0
        return cls(column, max(min(ends) - margin, -FAR), min(max(ends) + margin, FAR))

    @property
    def is_number(self) -> bool:
        return bool(self.column and self.column.is_number)

    def runs(self, region: Region) -> list[Run]:
        """The stretches of this axis that lie in the region."""
        allowed = region.get(self.column.name) if self.column else None
        if isinstance(allowed, Span):
            low, high = max(allowed.low, self.low), min(allowed.high, self.high)
            return [(low, high)] if low < high else []
        if isinstance(allowed, Among) and self.column:
            edges = np.flatnonzero(np.diff([0, *(category in allowed for category in self.column.codes), 0])) - 0.5
            return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))
        return [(self.low, self.high)]

    def places(self, rows: Ints, offsets: Floats) -> Floats:
        """Where the rows lie. Rows with the same word are moved by their offsets, so as not to hide each other."""
        if not self.column:
            return offsets
        return np.asarray(self.column.values[rows] + (0 if self.is_number else offsets))

    def position(self, case: Case) -> float | None:
        if not self.column:
            return 0.0
        value = case[self.column.name]
        return value if isinstance(value, float | int) else self.column.codes.get(value)

    def share(self, place: float) -> float:
        """How far along the axis a place is, from 0 to 1."""
        return float(how_far(self.scaled(place), self.scaled(self.low), self.scaled(self.high)))

    def place_at(self, share: float) -> float:
        scaled = self.scaled(self.low) * (1 - share) + self.scaled(self.high) * share
        return 10**scaled if self.is_log else scaled

    def value_at(self, share: float) -> Value:
        """The word, or a round number, that lies this far along the axis."""
        assert self.column
        place = self.place_at(share)
        if categories := self.column.categories:
            return categories[min(max(round(place), 0), len(categories) - 1)]
        if self.is_log:
            return float(f"{place:.2g}")
        step = self.high / 50 - self.low / 50 or 1.0
        try:
            return round(place, -math.floor(math.log10(step) + 0.3))
        except OverflowError:  # rounded up, past the largest float
            return place

    def scaled(self, value: float) -> float:
        return math.log10(value) if self.is_log else value

    def layout(self) -> Trace:
        shared = {
            "range": [self.scaled(self.low), self.scaled(self.high)],
            "type": "log" if self.is_log else "linear",
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
            "automargin": True,
            "ticklabelstandoff": 5,
        }
        if not self.column:
            return shared | {"visible": False}
        names = [plain(words.cell(category)[:14]) for category in self.column.codes]
        name = plain(self.column.name)
        title = {"text": f"{name} (log scale)" if self.is_log else name, "standoff": 10}
        ticks: Trace = {"tickvals": list(range(len(names))), "ticktext": names} if names else {}
        return shared | ticks | {"title": title, "dtick": 1 if self.is_log else None}


def drawable(tree: Tree) -> list[str]:
    """The features that can be an axis, those that leave fewest rows off the plot first."""
    return [column.name for column in by_rows_asked(tree) if can_be_an_axis(column)]


def can_be_an_axis(column: Column) -> bool:
    return len(column.codes) <= MOST_CATEGORIES if column.categories else not column.blank.all()


def most_telling(tree: Tree) -> list[str]:
    """The two features that show the most, in the table's order. One will do for a quantity that it mostly decides."""
    return first_of(drawable(tree), tree.table, tree.feature_gains)


def first_of(names: list[str], table: Table, gains: Floats) -> list[str]:
    if names and not table.classes and gains[table.positions[names[0]]] >= MOSTLY * gains.sum():
        return names[:1]
    return [name for name in table.columns if name in names[:2]]
