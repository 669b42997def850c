"""Columns that count the rows: one that weighs them, or one for each class."""

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import takewhile

import numpy as np
import pandas as pd

from dtree_core.common.arrays import Bools, Floats
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing
from dtree_core.tables.names import find_name, sense_of
from dtree_core.tables.notes import Note
from dtree_core.tables.totals import is_called_total
from dtree_core.tables.values import NumberValues, TextValues, Values

Counts = tuple[str, ...]  # the columns' names
Reader = Callable[[str], Values]  # gives a column by its name, so that only those that matter are read

LIGHTEST = 1e-100  # so that a weight's square is still a float
HEAVIEST = 1e100
MOST_CROSSED = 200  # rows, in a table of every combination, whose last columns may be counts whatever their names
NOT_A_QUANTITY = "With a count column for each class, the tree predicts a class, not a quantity."
_CLASS_NAME = re.compile(r"c ?\d+|(class|counts?|freq|frequency)([ _=:(-].+|\d+)|.+[ _]count|yes|no|[-+−]", re.I)


def named(weight: Sequence[str], names: Sequence[str], target: str | None, quantity: bool | None) -> Counts:
    """The columns that the user says count the rows, if they go with what else the user said."""
    found = {find_name(name, names) for name in weight}
    counts = tuple(name for name in names if name in found)
    if len(counts) > 1 and target is not None:
        raise InputError(f"With a count column for each class, those are the target, so it cannot be “{target}”.")
    if len(counts) > 1 and quantity:
        raise InputError(NOT_A_QUANTITY)
    if target in counts:
        raise InputError(f"“{target}” cannot be both the target and the weight.")
    if len(counts) == len(names) == 1:
        raise InputError(f"“{counts[0]}” is the only column, so there would be nothing left to predict.")
    return counts


def guess(names: Sequence[str], read: Reader, free: Collection[str]) -> tuple[Counts, list[Note]]:
    """The column that weighs the rows, if one does. Only those in `free` may."""
    name = next((name for name in reversed(names) if sense_of(name) == "count" and name in free), None)
    if name is None or len(names) < 2 or not _numbers(read(name)).any():
        return (), []
    is_whole = _is_whole(read(name))
    is_summary = _is_summary((name,), names, read)
    if is_whole and is_summary:
        said = f"“{name}” is taken to say how many times each row counts. You can have it read as a feature."
        return (name,), [Note(said, "weight", False)]
    said = f"Each row counts once. You can have “{name}” say how many times it counts instead."
    return (), [Note(said, "weight", name)] if is_whole or is_summary else []


def guess_by_class(names: Sequence[str], rows: int, read: Reader, free: Collection[str]) -> tuple[Counts, list[Note]]:
    """The columns that each count a class. Only names such as `C1, C2` or `Yes, No` make that safe to assume."""
    names = [name for name in names if sense_of(name) != "remark"]
    if names and is_called_total(names[-1]):
        counted, notes = guess_by_class(names[:-1], rows, read, free)
        if adds_up(names[-1], counted, read):
            return counted, notes
        if counted:
            said = (
                f"Each row counts once, since “{names[-1]}” is not always the sum of {_listed(counted)}. "
                "You can have those count the rows of each class."
            )
            return (), [Note(said, "weight", counted)]
    last = _last_columns(names, lambda name: name in free and _is_class_name(name) and _is_whole(read(name)))
    if last and any(_numbers(read(name)).max() > 1 for name in last) and _is_summary(last, names, read):
        said = f"{_listed(last)} are taken to count the rows of each class. You can have each row count once instead."
        return last, [Note(said, "weight", False)]
    if rows > MOST_CROSSED:
        return (), []
    last = _last_columns(names, lambda name: name in free and _is_whole(read(name)) and _is_varied(read(name)))
    others = [name for name in names if name not in last]
    if last and len(others) > 1 and _is_summary(last, names, read) and _combinations(others, read) == rows:
        said = f"Each row counts once. You can have {_listed(last)} count the rows of each class."
        return (), [Note(said, "weight", last)]
    return (), []


def adds_up(name: str, counted: Counts, read: Reader) -> bool:
    """Whether this column is just each row's total of the counts for its classes."""
    if len(counted) < 2 or name in counted or not is_called_total(name):
        return False
    columns = [column.values for column in map(read, (name, *counted)) if isinstance(column, NumberValues)]
    return len(columns) > len(counted) and np.allclose(np.nan_to_num(columns[0]), np.nansum(columns[1:], axis=0))


def _is_class_name(name: str) -> bool:
    return len(name) <= 100 and bool(_CLASS_NAME.fullmatch(name))


def _last_columns(names: Sequence[str], fits: Callable[[str], bool]) -> Counts:
    """Those at the end that fit, if there are several and some other column does not."""
    last = tuple(takewhile(fits, reversed(names)))[::-1]
    return last if 1 < len(last) < len(names) else ()


def _is_summary(counts: Counts, names: Sequence[str], read: Reader) -> bool:
    """Whether the other columns are all text or two-valued, and no two rows that have a count are alike in them."""
    others = [name for name in names if name not in counts]
    if any(_is_varied(read(name)) for name in others):
        return False
    keys = pd.DataFrame({name: _keys(read(name)) for name in others})
    return not keys[read(counts[-1]).filled].duplicated().any()


def _combinations(names: Sequence[str], read: Reader) -> int:
    return math.prod(len(np.unique(_keys(read(name)))) for name in names)


def _is_varied(column: Values) -> bool:
    return len(np.unique(_numbers(column))) > 2


def _numbers(column: Values) -> Floats:
    return column.values[~np.isnan(column.values)] if isinstance(column, NumberValues) else np.empty(0)


def _is_whole(column: Values) -> bool:
    numbers = _numbers(column)
    return bool(numbers.any() and (numbers >= 0).all() and (numbers % 1 == 0).all())


def _keys(column: Values) -> Floats:
    """A number for each cell, the same for cells that are alike."""
    if isinstance(column, TextValues):
        return np.asarray(pd.factorize(np.array(column.words, dtype=object))[0][column.codes], dtype=float)
    return column.values


def _listed(names: Sequence[str]) -> str:
    return listing([f"“{name}”" for name in names])


def is_weight(weights: Floats) -> Bools:
    return np.asarray((weights == 0) | ((weights >= LIGHTEST) & (weights <= HEAVIEST)))


def check(weights: Floats, called: str, excused: Bools) -> None:
    """Refuses the first that cannot be a weight, in a row that is not excused."""
    is_fine = is_weight(weights) | excused
    if not is_fine.all():
        row = int(is_fine.argmin())
        found = "a blank" if np.isnan(weights[row]) else f"{weights[row]:g}"
        raise InputError(f"Row {row + 1} has {found} in {called}. {rule_broken(weights[row])}")


def rule_broken(weight: float) -> str:
    if weight > 0:
        return f"A weight must be 0, or from {LIGHTEST:g} to {HEAVIEST:g}."
    return "It says how many times the row counts, so it must be a number from 0 up."


def totals(counts: Mapping[str, Floats]) -> Floats | None:
    """What each row weighs in all, for making guesses. A cell that is no weight adds nothing."""
    if not counts:
        return None
    return np.asarray(sum(np.where(is_weight(column), column, 0.0) for column in counts.values()))
