"""What one tree and many can both do. What only some methods need is imported in them, so a program starts quickly."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.testing import results
from dtree_core.api.explanation import Explanation
from dtree_core.api.options import check_decimals
from dtree_core.api.reading import OneCase, as_frame, case_of, is_one_case, warn
from dtree_core.common.errors import InputError
from dtree_core.explain import words
from dtree_core.explain.steps import Block
from dtree_core.model.predictor import Model, predictions_of, shares_of
from dtree_core.model.table import Case, Column, Table
from dtree_core.model.target import Classes
from dtree_core.render import report, text
from dtree_core.tables import matching


class Predictor(ABC):
    """A case is a dict or a Series."""

    count_columns: tuple[str, ...]  # of its table, which weigh test rows too

    def predict(self, frame: pd.DataFrame | OneCase) -> Any:
        """The label or number for one case, or an array with one for each row. Columns are matched by name."""
        answers = self._model.table.target.answers(predictions_of(self._model, *self._matched(frame)))
        return answers.tolist()[0] if is_one_case(frame) else answers

    def predict_proba(self, frame: pd.DataFrame | OneCase) -> Any:
        """Each class's share: a Series for one case, or a DataFrame with a column for each class."""
        if not isinstance(target := self._model.table.target, Classes):
            raise InputError(f"“{target.name}” is a quantity, so there are no classes to give shares of. Use predict.")
        shares = shares_of(self._model, *self._matched(frame))
        labels = pd.Index(target.answers(np.arange(len(target.classes), dtype=float)), name=target.name)
        if isinstance(frame, pd.DataFrame):
            return pd.DataFrame(shares, frame.index, labels)
        return pd.Series(shares[0], labels)

    def score(self, frame: pd.DataFrame) -> float:
        """The accuracy, or for a quantity R², on rows that have the target."""
        return results(self._model, self._labelled(frame)).score

    @property
    def importances(self) -> pd.Series:
        """Each feature's share of all that was gained. If nothing was, they are all 0."""
        gains = self._model.feature_gains
        return pd.Series(gains / (gains.sum() or 1), list(self._model.table.columns), name="importance")

    def explain(self, case: pd.DataFrame | OneCase | None = None, *, decimals: int | None = None) -> Explanation:
        """The full working, or how one case gets its answer. `print` it, or let a notebook show it."""
        if case is None:
            return Explanation(self._report.text, self._report.for_notebook, decimals)
        values, table = case_of(self._model, case), self._model.table
        return Explanation(
            lambda: text.printed(self._about(values), table),
            lambda: report.for_notebook(self._about(values), table),
            decimals,
        )

    def export(self, format: str, *, decimals: int | None = None) -> str | bytes:
        """What `dtree explain --format` writes: bytes for a PNG, and otherwise text."""
        from dtree_core.render.exports import FORMATS, suited_to

        if not isinstance(format, str) or format not in FORMATS:
            raise InputError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
        if format not in ("text", *suited_to(self._model)):
            raise InputError(f"The {format} format is for one tree. Choose one: .trees[0].export({format!r}).")
        check_decimals(decimals, format)
        with words.decimals(decimals):
            return FORMATS[format].make(self._report)

    def to_dict(self) -> dict[str, Any]:
        from dtree_core.render.exports import for_a_program
        from dtree_core.render.json import to_dict

        return to_dict(for_a_program(self._model))

    @property
    @abstractmethod
    def _model(self) -> Model: ...

    @property
    @abstractmethod
    def _report(self) -> report.Report: ...

    @abstractmethod
    def _about(self, case: Case) -> list[Block]:
        """How the case gets its answer."""

    def _matched(self, cases: pd.DataFrame | OneCase) -> tuple[dict[str, Column], int]:
        """The cases' columns, and how many cases there are."""
        frame = as_frame(cases)
        columns, notes = matching.asked_columns(self._model, frame)
        warn(notes)
        return columns, len(frame)

    def _labelled(self, frame: pd.DataFrame) -> Table:
        from dtree_core.tables.held_out import of_frame

        rows, notes = of_frame(self._model, frame, self.count_columns)
        warn(notes)
        return rows
