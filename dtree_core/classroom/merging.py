"""Who wins when a lesson was changed in two places: by two tabs, or by its author and a learner.

A lesson has parts, such as its table, its settings and its case. Each part goes to whoever changed it.
"""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from dtree_core.classroom.lesson import Lesson
from dtree_core.tables.sheet import Sheet

PARTS = [part.name for part in fields(Lesson) if part.name != "node"]  # choosing a node changes no work


class Merged(NamedTuple):
    lesson: Lesson
    clashes: set[str]  # the parts that both changed, each in its own way


def changed(old: Lesson, new: Lesson) -> set[str]:
    return {part for part in PARTS if not _same(getattr(old, part), getattr(new, part))}


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, Sheet):
        return _reading(one) == _reading(other) and (one.grid is other.grid or one.grid.equals(other.grid))
    return bool(one == other)


def _reading(sheet: Sheet) -> object:
    return sheet.target, sheet.kinds, sheet.decimal, sheet.had_header


def merge(base: Lesson, ours: Lesson, theirs: Lesson) -> Merged:
    """`ours`, with each part that `theirs` has changed since `base`. They win a clash."""
    taken = changed(base, theirs) & changed(ours, theirs)
    lesson = replace(ours, **{part: getattr(theirs, part) for part in taken}) if taken else ours
    return Merged(lesson, taken & changed(base, ours))
