"""One tree, for a Python program. What only some methods need is imported in them, so that a program starts quickly."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from dtree_core.analysis.testing import results
from dtree_core.api.explanation import Explanation
from dtree_core.api.options import Options, check_decimals, plain
from dtree_core.api.reading import OneCase, as_frame, case_of, is_one_case, table_of, warn
from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.explain import path, words
from dtree_core.learn.prune import Pruned, prune
from dtree_core.model.settings import Blanks, Criterion, Prune, Splits
from dtree_core.model.table import Table
from dtree_core.model.target import Classes
from dtree_core.model.tree import Tree
from dtree_core.render import report, text
from dtree_core.tables import matching
from dtree_core.tables.weights import Weight


@dataclass(frozen=True, eq=False, repr=False)
class DecisionTree(Tree):
    """A tree, with the methods that need the rest of the package. A case is a dict or a Series."""

    count_columns: tuple[str, ...] = ()  # of its table, which weigh test rows too
    pruning: Pruned | None = None  # how it came from a larger tree

    @classmethod
    def of(cls, tree: Tree, count_columns: tuple[str, ...] = (), pruning: Pruned | None = None) -> "DecisionTree":
        own = {field.name: getattr(tree, field.name) for field in fields(Tree)}
        return cls(**own, count_columns=count_columns, pruning=pruning)

    def predict(self, frame: pd.DataFrame | OneCase) -> Any:
        """The label or number for one case, or an array with one for each row. Columns are matched by name."""
        answers = self.table.target.answers(self.predictions).take(self._ends(frame))
        return answers.tolist()[0] if is_one_case(frame) else answers

    def predict_proba(self, frame: pd.DataFrame | OneCase) -> Any:
        """Each class's share of the leaf: a Series for one case, or a DataFrame with a column for each class."""
        if not isinstance(target := self.table.target, Classes):
            raise InputError(f"“{target.name}” is a quantity, so there are no classes to give shares of. Use predict.")
        nodes, node_of_row = np.unique(self._ends(frame), return_inverse=True)
        counts = np.array([self.node(at).counts for at in nodes]).reshape(len(nodes), len(target.classes))
        shares = (counts / counts.sum(axis=1, keepdims=True))[node_of_row]
        labels = pd.Index(target.answers(np.arange(len(target.classes), dtype=float)), name=target.name)
        if isinstance(frame, pd.DataFrame):
            return pd.DataFrame(shares, frame.index, labels)
        return pd.Series(shares[0], labels)

    def score(self, frame: pd.DataFrame) -> float:
        """The accuracy, or for a quantity R², on rows that have the target."""
        return results(self, self._labelled(frame)).score

    @property
    def importances(self) -> pd.Series:
        """Each feature's share of all that the tree gained. If it gained nothing, they are all 0."""
        shares = self.feature_gains / (self.feature_gains.sum() or 1)
        return pd.Series(shares, list(self.table.columns), name="importance")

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

    def explain(self, case: pd.DataFrame | OneCase | None = None, *, decimals: int | None = None) -> Explanation:
        """The full working, or one case's path. `print` it, or let a notebook show it."""
        if case is None:
            return Explanation(self._report.text, self._report.for_notebook, decimals)
        values = case_of(self, case)
        return Explanation(
            lambda: text.printed(path.blocks(self, values), self.table),
            lambda: report.for_notebook(path.blocks(self, values), self.table),
            decimals,
        )

    def export(self, format: str, *, decimals: int | None = None) -> str | bytes:
        """What `dtree explain --format` writes: bytes for a PNG, and otherwise text."""
        from dtree_core.render.exports import FORMATS

        if not isinstance(format, str) or format not in FORMATS:
            raise InputError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
        check_decimals(decimals, format)
        with words.decimals(decimals):
            return FORMATS[format].make(self._report)

    def to_dict(self) -> dict[str, Any]:
        from dtree_core.render.json import to_dict

        return to_dict(self)

    def _repr_svg_(self) -> str:
        return str(self.export("svg"))

    @property
    def _report(self) -> report.Report:
        return report.Report(self, title=f"A tree for {self.table.target.name}", pruned=self.pruning)

    def _ends(self, cases: pd.DataFrame | OneCase) -> Ints:
        """The node where each case ends."""
        nodes, notes = matching.leaves(self, as_frame(cases))
        warn(notes)
        return nodes

    def _labelled(self, frame: pd.DataFrame) -> Table:
        from dtree_core.tables.held_out import of_frame

        rows, notes = of_frame(self, frame, self.count_columns)
        warn(notes)
        return rows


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
