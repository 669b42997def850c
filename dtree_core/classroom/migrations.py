"""Bringing the JSON of an older lesson up to the format that `schema` declares, one version at a time."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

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
    return head | {"version": 2, "quantity": False, "counts": [], "settings": settings | {"blanks": "together"}}


STEPS = {1: _from_version_1}


def up_to_date(head: Json) -> Json:
    while step := STEPS.get(head["version"]):
        head = step(head)
    return head
