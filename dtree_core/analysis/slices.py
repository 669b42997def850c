"""What many trees answer over one or two features, while the others are held still."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.decisions import features_asked
from dtree_core.common.arrays import Floats
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import NEW_VALUE, Case, Column, Value


class Answers(NamedTuple):
    predictions: Floats
    leads: Floats  # by which each class that wins is ahead of the next, from 0 for a tie to 1; for a quantity, 1


def thresholds(model: Ensemble, feature: str) -> Floats:
    """Every number at which some tree cuts a numeric feature, in order. Between two of them, no answer changes."""
    at = model.table.positions[feature]
    cuts = [tree.records["value"][(tree.fanout > 0) & (tree.feature == at)] for tree in model.trees]
    return np.unique(np.concatenate([np.zeros(0), *cuts]))


def answers(model: Ensemble, columns: Mapping[str, Column], rows: int) -> Iterator[Answers]:
    """After 0, 1, 2 … rounds."""
    for rounds, totals in enumerate(model.stages(columns, rows)):
        leads = np.ones(rows)
        if len(model.table.classes) > 1:
            shares = np.sort(model.shares(totals), axis=1)
            leads = shares[:, -1] - shares[:, -2]
        yield Answers(model.predictions(totals, rounds), leads)


def columns_at(model: Ensemble, places: Mapping[str, Floats], held: Case, rows: int) -> dict[str, Column]:
    """Rows that have the values of `places`, where text is given by its code, and are like `held` in all else."""
    return {
        name: Column(name, places[name] if name in places else np.broadcast_to(_cell(column, held[name]), rows))
        for name, column in model.table.columns.items()
    }


def _cell(column: Column, value: Value) -> float:
    if value is None:
        return column.blank_code
    return float(value) if column.is_number else column.codes.get(str(value), NEW_VALUE)


def held_features(model: Ensemble, shown: list[str]) -> list[str]:
    """Those that some tree asks about, and that are not shown."""
    return [name for name in features_asked(model) if name not in shown]
