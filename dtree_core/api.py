"""What a Python program calls."""

import itertools
import os
import warnings
from collections.abc import Hashable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.common import compiled
from dtree_core.common.errors import InputError
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Blanks, Criterion, Settings, Splits
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.render.json import to_dict
from dtree_core.tables import files, matching
from dtree_core.tables.frames import to_table
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.weights import Weight

_trees_grown = itertools.count()


class DecisionTree(Tree):
    """A tree, with the methods that need the rest of the package."""

    @classmethod
    def of(cls, tree: Tree) -> "DecisionTree":
        return cls(*(getattr(tree, field.name) for field in fields(tree)))

    def predict(self, frame: pd.DataFrame) -> NDArray[Any]:
        """One label, or one number, for each row of the frame. Columns are matched by name."""
        leaves, notes = matching.leaves(self, frame)
        _warn(notes)
        return self.table.target.answers(self.predictions).take(leaves)

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)

    def _repr_svg_(self) -> str:
        from dtree_core.render.dot import picture

        return picture(self, "svg").decode()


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
    _warn(
        note for note in read.told if note.option not in ("target", "text", "criterion", "weight")
    )  # `grow` tells these
    return read.typed([find_name(name, read.names) for name in text])


def grow(
    frame: pd.DataFrame | str | Path,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    criterion: Criterion | None = None,
    splits: Splits = "binary",
    max_depth: int | None = None,
    min_leaf: int = 1,
    min_gain: float = 0.0,
    *,
    text: Iterable[Hashable] = (),
    weight: Weight = None,
    blanks: Blanks = "together",
) -> DecisionTree:
    """Grow a tree on a DataFrame or a file. The column to predict, `target`, is guessed unless named.

    `weight` says how much each row counts: a column's name, a list of numbers, or a count column for each class.
    """
    if not isinstance(target, Hashable) or isinstance(frame, tuple):
        raise InputError('Pass one DataFrame, and the name of its target: grow(pandas.DataFrame(X).assign(y=y), "y").')
    least_gain = float(min_gain) if isinstance(min_gain, np.floating | np.integer) else min_gain
    settings = Settings("entropy" if criterion is None else criterion, splits, max_depth, min_leaf, least_gain, blanks)
    text = _several(text)
    ignore = _several(ignore)
    if isinstance(frame, str | os.PathLike):
        frame = read_table(frame, text=map(str, text), target=None if target is None else str(target))
    quantity = None if criterion is None else settings.impurity.is_for_quantity
    table, notes, _ = to_table(frame, target, ignore, text, weight, quantity)
    settings = settings.suited_to(table.target)
    _warn(notes)
    with compiled.job(_expected_cells(table)):
        return DecisionTree.of(grow_tree(table, settings))


def _expected_cells(table: Table) -> int:
    """A program that grows a second tree is likely to grow many, which repays compiling for smaller tables too."""
    return table.features.cells.size * (10 if next(_trees_grown) else 1)


def _several(names: Iterable[Hashable]) -> list[Hashable]:
    """One name may be given without a list."""
    return [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)


def _warn(notes: Iterable[Note]) -> None:
    for note in notes:
        warnings.warn(note.ending_with(f"{note.option}={note.value!r}") if note.option else note.text, stacklevel=3)
