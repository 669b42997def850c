"""Bringing an older lesson up to the format that `schema` declares, one version at a time."""

from dataclasses import replace
from typing import Any, Literal

import msgspec
from msgspec import Struct

from dtree_core.tables.guess import Kind
from dtree_core.tables.names import sense_of
from dtree_core.tables.sheet import Sheet

Json = dict[str, Any]


class SettingsOfVersion1(Struct, forbid_unknown_fields=True):
    criterion: Literal["entropy", "gini", "gain-ratio"] = "entropy"
    splits: Literal["binary", "multiway"] = "binary"
    max_depth: int | None = None
    min_leaf: int = 1
    min_gain: float = 0.0


def _from_version_1(head: Json) -> Json:
    """It had no quantities, counts, sets, shared blanks or pruning.

    So a target of numbers stays classes, and a column called `count` stays a feature. It held settings, not the name
    of a method: what it called CART is Gini with binary splits, and its C4.5 keeps blanks together.
    """
    settings = msgspec.to_builtins(msgspec.convert(head.get("settings", {}), SettingsOfVersion1))
    return head | {"quantity": False, "counts": [], "settings": settings | {"blanks": "together"}}


STEPS = {1: _from_version_1}


def up_to_date(head: Json) -> Json:
    """Its `version` still says what it was saved as."""
    for version, step in STEPS.items():
        if head["version"] <= version:
            head = step(head)
    return head


def sheet_up_to_date(sheet: Sheet, version: int) -> Sheet:
    """In a grid that began blank, what is not settled is guessed again at each edit, and version 1 guessed less."""
    if version > 1:
        return sheet
    at_risk = [name for name in sheet.names if name == sheet.target or sense_of(name) == "count"]
    settled: dict[str, Kind] = {name: "number" for name in at_risk if sheet.kind_of(name) == "number"}
    return replace(sheet, kinds={**sheet.kinds, **settled})
