"""Decision trees that show their working."""

from collections.abc import Hashable, Iterable
from pathlib import Path

import pandas as pd

from dtree_core import files
from dtree_core.frames import to_table
from dtree_core.grower import grow_tree
from dtree_core.model import Criterion, InputError, Settings, Splits
from dtree_core.reading import read_sheet
from dtree_core.tree import Node, Tree

__all__ = ["InputError", "Node", "Tree", "grow", "read_table"]


def read_table(path: str | Path, header: bool | None = None, text: Iterable[str] = ()) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or ARFF file. `text` names columns whose numbers are only codes."""
    return read_sheet(files.load(path), header, text=[text] if isinstance(text, str) else text).typed()


def grow(
    frame: pd.DataFrame,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    criterion: Criterion = "entropy",
    splits: Splits = "binary",
    max_depth: int | None = None,
    min_leaf: int = 1,
    min_gain: float = 0.0,
) -> Tree:
    """Grow a tree that predicts `target`, which is the last column unless named."""
    return grow_tree(to_table(frame, target, ignore), Settings(criterion, splits, max_depth, min_leaf, min_gain))
