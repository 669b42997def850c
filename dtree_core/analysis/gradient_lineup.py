"""The drawn rows side by side, each with its own prediction in every round: a view that is true of any table."""

from dataclasses import dataclass

import numpy as np

from dtree_core.analysis import gradient
from dtree_core.analysis.ruler import Ruler, round_numbers
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats, Ints
from dtree_core.learn.gradient import GradientBoost
from dtree_core.model.routing import leaves_of
from dtree_core.model.table import Column

ZOOM_AT = 5  # the residuals are magnified once they fill less than one part in so many of their picture
MOST_ZOOM = 1000
FAR = 1e150  # a feature with a blank, or with values past this, cannot be an axis


@dataclass(frozen=True, eq=False)
class Lineup:
    rows: Ints
    along: Column | None  # the feature that places them, if the trees ask about no other
    ruler: Ruler | None  # of that feature
    places: Floats  # from 0 to 1
    aims: Floats
    predicted: Floats  # round × row, from before the first round
    fitted: Floats  # round × row: the mean residual of the row's leaf; 0 before the first round

    @classmethod
    def of(cls, model: GradientBoost, total: int) -> "Lineup":
        table, rows, along = model.table, drawn_rows(model.table), _only_feature(model)
        rows = rows[(along.values if along else table.y)[rows].argsort(kind="stable")]
        ruler, places = None, (np.arange(len(rows)) + 0.5) / len(rows)
        if along:
            x = along.values[rows]
            margin = (x[-1] - x[0]) / len(rows) / 2
            ruler = Ruler.around([x[0] - margin, x[-1] + margin])
            places = np.array([ruler.place(value) for value in x.tolist()])
        drawn = table.take(rows)
        stages = model.stages(drawn.columns, len(rows))
        predicted = np.array([gradient.predicted_by(model, totals, total) for totals in stages])
        trees = model.trees[gradient.member_index(model, 1, total) :: model.trees_per_round]
        fitted = [tree.predictions[leaves_of(tree, drawn.columns, len(rows))] for tree in trees]
        fitted.insert(0, np.zeros(len(rows)))
        return cls(rows, along, ruler, places, gradient.aims(drawn, total), predicted, np.array(fitted))

    def stretches(self) -> tuple[Floats, Floats]:
        """Where each row's part of the line begins and ends: half-way to its neighbours, as a threshold is."""
        distinct, own = np.unique(self.places, return_inverse=True)
        edges = np.concatenate([[0], (distinct[:-1] + distinct[1:]) / 2, [1]])
        return edges[own], edges[own + 1]

    def residuals(self, number: int) -> Floats:
        """Those that this round's tree is fitted to. Before any round, those of the start."""
        return np.asarray(self.aims - self.predicted[max(number - 1, 0)])

    def reaches(self) -> list[float]:
        """For each round, the largest residual that its picture has room for. It seldom changes, so they shrink."""
        reaches: list[float] = []
        for number, fitted in enumerate(self.fitted):
            largest = float(max(np.abs(self.residuals(number)).max(), np.abs(fitted).max()))
            if reaches:
                largest = max(largest, reaches[0] / MOST_ZOOM)
            if reaches and reaches[-1] / ZOOM_AT < largest <= reaches[-1]:
                reaches.append(reaches[-1])
            else:
                reaches.append(round_numbers(0.0, largest or 1.0, 4)[-1])
        return reaches


def _only_feature(model: GradientBoost) -> Column | None:
    if len(model.features_asked) != 1:
        return None
    column = model.table.features[model.features_asked[0]]
    return column if column.is_number and (np.abs(column.values) < FAR).all() else None
