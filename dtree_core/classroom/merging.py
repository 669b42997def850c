"""Who wins when a lesson was changed in two places: by two tabs, or by its author and a learner.

A lesson has parts, such as its table, its settings and its case. Each part goes to whoever changed it.
"""

from dataclasses import fields, replace
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.classroom.lesson import Lesson
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.sheet import Sheet

PARTS = [part.name for part in fields(Lesson) if part.name not in ("member", "node")]  # see `Lesson.place`


class Merged(NamedTuple):
    lesson: Lesson
    clashes: set[str]  # the parts that both changed, each in its own way


def changed(old: Lesson, new: Lesson) -> set[str]:
    return {part for part in PARTS if not same(getattr(old, part), getattr(new, part))}


def same(one: Any, other: Any) -> bool:
    """Of two versions of a part. Notes on how rows were read make no difference."""
    if isinstance(one, pd.DataFrame):
        return one is other or one.equals(other)
    if isinstance(one, Sheet):
        return _reading(one) == _reading(other) and same(one.grid, other.grid)
    if isinstance(one, HeldOut) and isinstance(other, HeldOut):
        return one.decimal == other.decimal and same(one.grid, other.grid)
    return bool(one == other)


def _reading(sheet: Sheet) -> object:
    return sheet.target, sheet.kinds, sheet.decimal, sheet.had_header, sheet.is_quantity, sheet.counts


def merge(base: Lesson, ours: Lesson, theirs: Lesson) -> Merged:
    """`ours`, with each part that `theirs` has changed since `base`. They win a clash."""
    taken = changed(base, theirs) & changed(ours, theirs)
    lesson = replace(ours, **{part: getattr(theirs, part) for part in taken}) if taken else ours
    return Merged(lesson, taken & changed(base, ours))
