"""What a Python program passes, as a table to learn from or as cases. Doubts become warnings."""

import inspect
import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from dtree_core.common.errors import InputError
from dtree_core.model.predictor import Model
from dtree_core.model.table import Table, Value
from dtree_core.tables import files, frames
from dtree_core.tables.matching import NewRows
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.weights import Weight

OneCase = Mapping[Any, Any] | pd.Series
TOLD_BY_GROW = ("target", "text", "criterion", "weight")  # since its own arguments may settle them


def read_table(
    path: str | Path,
    header: bool | None = None,
    text: Iterable[str] = (),
    *,
    target: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a file as the command does. `text` names columns to be text features, such as numbers that are codes."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read_table needs the path of a file, not {type(path).__name__}.")
    text = [str(name) for name in _several(text)]
    read = read_sheet(files.load(path), header, target, text, encoding=encoding, worksheet=sheet)
    warn(note for note in read.told if note.option not in TOLD_BY_GROW)
    return read.typed([find_name(name, read.names) for name in text])


def table_of(
    frame: pd.DataFrame | str | Path,
    target: Hashable,
    ignore: Iterable[Hashable],
    text: Iterable[Hashable],
    weight: Weight,
    quantity: bool | None,
) -> tuple[Table, tuple[str, ...]]:
    """The table, and the names of the columns that counted its rows."""
    if not isinstance(target, Hashable) or isinstance(frame, tuple):
        raise InputError('Pass one DataFrame, and the name of its target: grow(pandas.DataFrame(X).assign(y=y), "y").')
    text = _several(text)
    if isinstance(frame, str | os.PathLike):
        frame = read_table(frame, text=map(str, text), target=None if target is None else str(target))
    table, notes, counts = frames.to_table(frame, target, _several(ignore), text, weight, quantity)
    warn(notes)
    return table, counts


def is_one_case(cases: object) -> bool:
    return isinstance(cases, Mapping | pd.Series)


def as_frame(cases: pd.DataFrame | OneCase) -> pd.DataFrame:
    if not isinstance(cases, Mapping | pd.Series):
        return cases
    if listed := [name for name, value in cases.items() if pd.api.types.is_list_like(value)]:
        raise InputError(f"One case has one value for “{listed[0]}”. For several cases, pass a pandas.DataFrame.")
    return pd.DataFrame([dict(cases.items())], index=[0])


def case_of(model: Model, case: pd.DataFrame | OneCase) -> dict[str, Value]:
    """As for `predict`, only the features that some node asks about must be there and be readable."""
    rows = NewRows(as_frame(case), ".")
    if len(rows.frame) != 1:
        raise InputError("A path is explained for one case at a time: pass a dict, or one row such as frame.iloc[0].")

    def value(at: int) -> Value:
        column = rows.like(model.table.features[at])
        return None if column.blank[0] else column.value(0)

    values = {at: value(at) for at in model.features_asked}
    for at, feature in enumerate(model.table.features):
        if at not in values and rows.has(feature.name):
            with suppress(InputError):
                values[at] = value(at)
    return {model.table.features[at].name: values[at] for at in sorted(values)}


def warn(notes: Iterable[Note]) -> None:
    for note in notes:
        value = list(note.value) if isinstance(note.value, tuple) else note.value
        message = note.ending_with(f"{note.option}={value!r}") if note.option else note.text
        warnings.warn(message, stacklevel=_own_calls() + 1)


def _own_calls() -> int:
    """How many of this package's calls are under way, so that a warning can point at the user's own line."""
    calls, frame = -1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("dtree_core."):
        calls, frame = calls + 1, frame.f_back
    return calls


def _several(names: Iterable[Hashable]) -> list[Hashable]:
    """One name may be given without a list."""
    return [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)
