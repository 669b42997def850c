"""The smallest change that gives another verdict, in words."""

import math

from dtree_core.analysis.regions import Span
from dtree_core.analysis.what_if import Change, WhatIf
from dtree_core.common import phrases
from dtree_core.explain import words


def smallest_change(nearest: WhatIf) -> str:
    changes = phrases.listing([f"{change.feature} {_new_value(change)}" for change in nearest.changes])
    return f"The smallest change that gives another verdict: {changes} would make it {nearest.leaf.prediction}."


def _new_value(change: Change) -> str:
    """`675 or less`, `Red or Green`, `blank`."""
    allowed = change.allowed
    if not isinstance(allowed, Span):
        return phrases.listing(["blank" if value is None else value for value in change.categories], 4, "or")
    if change.example is None:
        return "blank"
    if change.value is None:
        return f"filled in, as {words.cell(change.example)} say"
    low, high = words.cell(allowed.low), words.cell(allowed.high)
    if float(change.value) <= allowed.low:
        return f"more than {low} (up to {high})" if math.isfinite(allowed.high) else f"more than {low}"
    return f"{high} or less (but more than {low})" if math.isfinite(allowed.low) else f"{high} or less"
