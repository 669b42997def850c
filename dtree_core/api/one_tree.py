"""One tree, for a Python program."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import get_args

import pandas as pd

from dtree_core.api.options import Options, plain
from dtree_core.api.predictor import Predictor
from dtree_core.api.reading import table_of
from dtree_core.common.errors import InputError
from dtree_core.explain import path
from dtree_core.explain.steps import Block
from dtree_core.learn.prune import Pruned, prune
from dtree_core.model.settings import Blanks, Criterion, Prune, Splits
from dtree_core.model.table import Case
from dtree_core.model.tree import Tree
from dtree_core.render import report
from dtree_core.tables.weights import Weight


@dataclass(frozen=True, eq=False, repr=False)
class DecisionTree(Tree, Predictor):
    """A tree, with the methods that need the rest of the package."""

    count_columns: tuple[str, ...] = ()  # of its table, which weigh test rows too
    pruning: Pruned | None = None  # how it came from a larger tree

    @classmethod
    def of(cls, tree: Tree, count_columns: tuple[str, ...] = (), pruning: Pruned | None = None) -> "DecisionTree":
        own = {field.name: getattr(tree, field.name) for field in fields(Tree)}
        return cls(**own, count_columns=count_columns, pruning=pruning)

    def prune(
        self, method: Prune, validation: pd.DataFrame | None = None, alpha: float | None = None
    ) -> "DecisionTree":
        """A new, smaller tree. Reduced-error needs `validation` rows; cost-complexity finds `alpha` if not given."""
        if method not in get_args(Prune):
            raise InputError(f"The way to prune must be one of {', '.join(get_args(Prune))}, not {method!r}.")
        if validation is not None and method != "reduced-error":
            raise InputError("Only reduced-error pruning takes validation rows. Give an alpha by name: alpha=0.01.")
        rows = None if validation is None else self._labelled(validation)
        pruning = prune(self, method, rows, None if alpha is None else plain(alpha))
        return DecisionTree.of(pruning.tree, self.count_columns, pruning)

    def _repr_svg_(self) -> str:
        return str(self.export("svg"))

    @property
    def _model(self) -> Tree:
        return self

    @property
    def _report(self) -> report.Report:
        return report.Report(self, title=f"A tree for {self.table.target.name}", pruned=self.pruning)

    def _about(self, case: Case) -> list[Block]:
        return path.blocks(self, case)


def grow(
    frame: pd.DataFrame | str | Path,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    criterion: Criterion | None = None,
    splits: Splits | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    min_gain: float = 0.0,
    *,
    method: str | None = None,
    blanks: Blanks | None = None,
    text: Iterable[Hashable] = (),
    weight: Weight = None,
) -> DecisionTree:
    """Grow a tree on a DataFrame or a file. The column to predict, `target`, is guessed unless named.

    `method` is ID3, C4.5 or CART; a `criterion`, `splits` or `blanks` that is named outranks it.
    `weight` says how much each row counts: a column's name, a list of numbers, or a count column for each class.
    """
    options = Options(method, criterion, splits, blanks, max_depth, min_leaf, min_gain)
    table, count_columns = table_of(frame, target, ignore, text, weight, options.quantity)
    return DecisionTree.of(options.grow(table), count_columns)
