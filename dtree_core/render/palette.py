"""Each class's colour and marker, and the shades of a quantity.

Colour is never the only sign, and only a class called Green is green.
"""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dtree_core.common.arrays import how_far
from dtree_core.model.table import Table
from dtree_core.model.target import Classes
from dtree_core.model.tree import Node

INK, MUTED, LINE, PAPER = "#1c2433", "#5b6577", "#b4bcc9", "#ffffff"
GREY = "#7d8798"  # shows on light and dark alike

# Mid-tones, to show on light and dark; neighbours differ for colour-blind readers too.
COLOURS = ("#2b7de0", "#e88a0c", "#c95fa8", "#17a3b8", "#96643c", "#8792a2", "#b8a000", "#e0525c")
NAMED = {"red": "#d4401c", "green": "#1db893", "blue": COLOURS[0], "orange": COLOURS[1]}
# 13 markers against 8 colours: no pair comes round again within the limit of 100 classes.
MARKERS = {
    "●": "circle", "▲": "triangle-up", "■": "square", "◆": "diamond", "▼": "triangle-down", "★": "star",
    "✚": "cross", "✖": "x", "○": "circle-open", "△": "triangle-up-open", "□": "square-open",
    "◇": "diamond-open", "☆": "star-open",
}  # fmt: skip
# From a quantity's lowest amount to its highest. Each is lighter than the last, so the order needs no colour vision.
SCALE = ("#3d55c8", "#a04fb5", "#e4705f", "#f2b21d")


class Look(NamedTuple):
    colour: str
    marker: str
    symbol: str  # the marker's name in plotly


def looks(table: Table) -> list[Look]:
    """One for each class. A table of a quantity has none."""
    return looks_of(table.classes, table.target.met_before) if isinstance(table.target, Classes) else []


def looks_of(classes: Sequence[str], met_before: Sequence[str]) -> list[Look]:
    """Looks are given out in the order that classes were met, so that a new class takes no other's."""
    in_order = list(dict.fromkeys([*met_before, *classes]))
    if len(in_order) > len(COLOURS) * len(MARKERS):
        in_order = list(classes)
    named = [NAMED.get(name.lower()) for name in in_order]
    spare = cycle(colour for colour in COLOURS if colour not in named)
    given = {
        name: Look(own or next(spare), *marker)
        for name, own, marker in zip(in_order, named, cycle(MARKERS.items()), strict=False)
    }
    return [given[name] for name in classes]


def ends_of_scale(table: Table) -> tuple[float, float]:
    """The amounts with the first shade and the last. A row of weight 0 counts, so that a sample changes no colour."""
    return float(table.y.min()), float(table.y.max())


def shades(table: Table, amounts: ArrayLike) -> list[str]:
    """Each amount's colour. Give the whole table, so that an amount has one colour in any picture or sample."""
    along = how_far(amounts, *ends_of_scale(table))
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in SCALE]).T
    mixed = np.column_stack([np.interp(along, np.linspace(0, 1, len(SCALE)), channel) for channel in channels])
    return [f"#{bytes(colour).hex()}" for colour in mixed.round().astype(int).tolist()]


def shade(table: Table, amount: float) -> str:
    return shades(table, [amount])[0]


def colour_of(node: Node) -> str:
    """The colour of what a node predicts."""
    table = node.tree.table
    return looks(table)[node.tree.votes[node.index]].colour if table.classes else shade(table, node.mean)
