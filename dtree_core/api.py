"""What a Python program calls."""

from collections.abc import Hashable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.learn.grower import grow_tree
from dtree_core.model.routing import classes_of
from dtree_core.model.settings import Criterion, Settings, Splits
from dtree_core.model.tree import Tree
from dtree_core.render.json import to_dict
from dtree_core.tables import files
from dtree_core.tables.frames import encode_cases, to_table
from dtree_core.tables.reading import read_sheet


class DecisionTree(Tree):
    """A tree, with the methods that need the rest of the package."""

    @classmethod
    def of(cls, tree: Tree) -> "DecisionTree":
        return cls(*(getattr(tree, field.name) for field in fields(tree)))

    def predict(self, frame: pd.DataFrame) -> NDArray[Any]:
        """One label for each row of the frame. Columns are matched by name."""
        table = self.table
        labels = np.array(table.classes, dtype=object) if table.labels is None else table.labels
        return labels.take(classes_of(self, encode_cases(frame, table), len(frame)))

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)

    def _repr_svg_(self) -> str:
        from dtree_core.render.dot import picture

        return picture(self, "svg").decode()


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
) -> DecisionTree:
    """Grow a tree that predicts `target`, which is the last column unless named."""
    settings = Settings(criterion, splits, max_depth, min_leaf, min_gain)
    return DecisionTree.of(grow_tree(to_table(frame, target, ignore), settings))
