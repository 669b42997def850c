"""The smallest change that gives another answer, in words."""

import math
from collections.abc import Callable

from dtree_core.analysis.regions import Span
from dtree_core.analysis.what_if import Aim, Change, WhatIf
from dtree_core.common import phrases
from dtree_core.explain import words
from dtree_core.explain.journey import Amounts, says, without_unit
from dtree_core.model.tree import Node

TITLES = {Aim.ANOTHER: "What if?", Aim.HIGHER: "What would raise it?", Aim.LOWER: "What would lower it?"}


def smallest_change(nearest: WhatIf, noun: str = "case", amounts: Amounts | None = None) -> str:
    changes = phrases.listing([_new_value(change, amounts or {}) for change in nearest.changes])
    return f"If {changes}, the tree would say {says(nearest.leaf, amounts)} for this {noun}."


def no_change(leaf: Node, aim: Aim, amounts: Amounts | None = None) -> str:
    said = says(leaf, amounts)
    return {
        Aim.ANOTHER: f"Every leaf says {said}, so no change would give another answer.",
        Aim.HIGHER: f"Nothing would. No leaf says more than {said}, and a tree cannot go beyond its leaves.",
        Aim.LOWER: f"Nothing would. No leaf says less than {said}, and a tree cannot go beyond its leaves.",
    }[aim]


def _new_value(change: Change, amounts: Amounts) -> str:
    """`Salary were ₹45,000 or less`, `Color were Red or Green`."""
    amount = amounts.get(change.feature, words.cell)
    return f"{without_unit(change.feature, amounts)} were {_allowed(change, amount)}"


def _allowed(change: Change, amount: Callable[[float], str]) -> str:
    span, example = change.allowed, change.example
    if not isinstance(span, Span):
        return phrases.listing(["blank" if value is None else value for value in change.categories], 4, "or")
    if example is None:
        return "blank"
    if change.value is None:
        return f"filled in (as {amount(float(example))}, for example)"
    if float(change.value) <= span.low:
        up_to = f" (up to {amount(span.high)})" if math.isfinite(span.high) else ""
        return f"more than {amount(span.low)}{up_to}"
    above = f" (but more than {amount(span.low)})" if math.isfinite(span.low) else ""
    return f"{amount(span.high)} or less{above}"
