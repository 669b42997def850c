"""New cases, as people type them: one in a form, or many in a file."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from dtree_core.common.errors import InputError
from dtree_core.model.routing import classes_of
from dtree_core.model.table import Table, Value
from dtree_core.model.tree import Tree
from dtree_core.tables import cells, files, frames, reading
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.sheet import column_names, headed, to_csv


def as_typed(value: Value, mark: DecimalMark = ".") -> str:
    if isinstance(value, float):
        return cells.spelled(value + 0.0).replace(".", mark)
    return value or ""


def read_case(typed: Mapping[str, str], table: Table, mark: DecimalMark = ".") -> dict[str, Value]:
    """The values of those features that were typed."""
    case: dict[str, Value] = {}
    for name, text in typed.items():
        if not (column := table.columns.get(name)):
            continue
        if not column.is_number:
            case[name] = frames.match([text], column)[0]
        elif (number := cells.number(text.strip(), mark)) is None:
            raise InputError(f"“{text[:60]}” is not a number, and the new case needs one for “{name}”, or a blank.")
        else:
            case[name] = None if math.isnan(number) else number
    return case


def classify_file(tree: Tree, content: bytes, mark: DecimalMark = ".") -> str:
    """The file's cases as CSV, with a last column `prediction`."""
    source = files.from_bytes(content)
    grid, _ = reading.find_grid(source)
    plain = column_names([""] * 1000)
    # Cases for a table that had no header need none either.
    has_header = (
        not set(tree.table.columns) <= set(plain) or bool(set(grid.iloc[0]) & set(plain)) or not tree.table.features
    )
    grid = headed(grid, has_header)
    own_mark = cells.decimal_mark(reading.marked_cells(grid), source.decimal if grid.shape[1] > 1 else mark)
    classes = classes_of(tree, frames.encode_cases(grid, tree.table, own_mark), len(grid))
    predictions = pd.Series(np.array(tree.table.classes, dtype=object)[classes], dtype="str", name="prediction")
    return to_csv(pd.concat([grid, predictions], axis=1))
