"""New cases, as people type them: one in a form, or many in a file."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from dtree_core import cells, files, frames, reading, words
from dtree_core.cells import DecimalMark
from dtree_core.model import Case, Column, InputError, Table, Value
from dtree_core.routing import classes_of
from dtree_core.sheet import column_names, headed, to_csv
from dtree_core.tree import Tree


def typical(column: Column) -> Value:
    """The middle number, or the commonest word."""
    if column.categories is not None:
        return column.categories[int(np.bincount(column.values).argmax())]
    known = column.values[~np.isnan(column.values)]
    return float(np.quantile(known, 0.5, method="lower")) if len(known) else None


def typical_case(table: Table) -> dict[str, Value]:
    return {column.name: typical(column) for column in table.features}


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


def surprises(case: Case, table: Table) -> Iterator[str]:
    """Values unlike any that the tree learned from."""
    for name, value in case.items():
        column = table.columns[name]
        if isinstance(value, str) and value not in column.codes:
            yield f"No row of the table has “{value}” for {name}."
        elif isinstance(value, float) and len(column.distinct):
            low, high = float(column.distinct[0]), float(column.distinct[-1])
            if not low - (high - low) / 2 <= value <= high + (high - low) / 2:
                yield (
                    f"{name} = {words.cell(value)} is far outside the table's range, {words.cell(low)} to "
                    f"{words.cell(high)}. The tree still answers, but check the unit."
                )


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
