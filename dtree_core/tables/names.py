"""What columns are called: giving each a name, finding one by name, and what a name suggests."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing, numbered
from dtree_core.tables.cells import fold

Sense = Literal["outcome", "identifier", "row", "remark", "count"]

_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # PassengerId is two words
_THING = "user|customer|cust|client|student|patient|passenger|employee|emp|record|row|item|sample|loan|order|case"
_SENSES: dict[Sense, str] = {
    "outcome": "class|label|target|outcome|result|decision|diagnosis|grade|status|survived",
    "identifier": (
        rf"(?!.*yes (or )?no$)(.* )?(id|no|nr|uuid)|(r|t|u|s|p|{_THING})id|(s|sr|sl|roll)no|id (?!of ).*"
        rf"|identifier|serial|(id|roll|serial|{_THING}) (number|num)|.*(编号|序号|学号)"
    ),
    "row": (
        r"|(day|example|ex|instance|sample|row|record|case|obs|observation|index|idx|item|number|num)s?"
        r"|unnamed \d+|column \d+"
    ),
    "remark": "(.* )?(remarks?|notes|comments?)|note|description|备注",
    "count": "counts?|freq|frequency",
}


@lru_cache(maxsize=4096)
def _sense(name: str) -> Sense | None:
    called = " ".join(_WORD.findall(_HUMP.sub(" ", name).lower()))
    return next((sense for sense, pattern in _SENSES.items() if re.fullmatch(pattern, called)), None)


def sense_of(name: str) -> Sense | None:
    """What a column of this name is likely to hold."""
    return _sense(name) if len(name) <= 100 else None


def column_names(header: Sequence[str]) -> list[str]:
    """A different name for each column, on one line."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        names[numbered(" ".join(cell.split()) or f"Column {position}", names)] = None
    return list(names)


def class_name(names: Iterable[str]) -> str:
    """What the target is called, when each of its classes has a column of counts."""
    return numbered("Class", set(names))


def header_cells(names: Sequence[str]) -> list[str]:
    """The cells that `column_names` made these names from."""
    cells: list[str] = []
    for position, name in enumerate(names, start=1):
        stem = re.sub(r" \(\d+\)$", "", name)
        if name == f"Column {position}":
            cells.append("")
        else:
            cells.append(stem if stem in cells else name)
    return cells


def find_name(wanted: str, names: Iterable[str], noun: str = "column") -> str:
    """This name, or else the only one that differs from it just in case or spacing."""
    names = list(names)
    alike = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
    if len(alike) != 1:
        raise InputError(f"There is no {noun} “{wanted}”. The {noun}s are {listing([f'“{n}”' for n in names], 20)}.")
    return alike[0]
