"""Gradient boosting: each small tree is fitted to what the trees so far have missed, and a part of it is added."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.progress import Progress, untold
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.search import Presorted
from dtree_core.model.ensemble import Ensemble, Member
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.target import Quantity
from dtree_core.model.tree import Tree

USUAL_DEPTH = 3
LEAST_CURVATURE = 1e-150  # below this a leaf is sure already, and its Newton step is 0, as in scikit-learn


@dataclass(frozen=True, eq=False, repr=False)
class GradientBoost(Ensemble):
    """For classes, the totals are log-odds. Of two classes, the first one's stays at 0."""

    @property
    def trees_per_round(self) -> int:
        return len(boosted_totals(self.table))

    def shares(self, totals: Floats) -> Floats:
        """Row × class: each class's probability."""
        return probabilities(totals)


def gradient_boost(table: Table, settings: Settings, plan: Plan, progress: Progress = untold) -> GradientBoost:
    plan.check_size(table)
    depth = USUAL_DEPTH if settings.max_depth is None else settings.max_depth
    settings, start = replace(settings, criterion="variance", max_depth=depth), _start(table)
    totals, members = np.tile(start[:, None], len(table)), []
    with compiled.job(plan.job_size(table)):
        presorted = Presorted.of(table, table.counted_rows)
        for done in range(1, plan.trees + 1):
            predicted = probabilities(totals.T).T if table.classes else totals
            for total in boosted_totals(table):
                actual = table.y == total if table.classes else table.y
                residuals = replace(table, target=Quantity("residual", actual - predicted[total]))
                tree = grow_tree(residuals, settings, presorted=presorted)
                ends = tree.own_leaves
                steps = _newton_steps(tree, predicted[total], len(table.classes)) if table.classes else tree.predictions
                members.append(Member(tree, np.full(len(tree), total), plan.rate * steps))
                totals[total] += members[-1].amounts[ends]
            progress(done, plan.trees)
    return GradientBoost(table, settings, plan, start, members)


def boosted_totals(table: Table) -> range:
    """Those that get a tree in each round."""
    return range(1, 2) if len(table.classes) == 2 else range(len(table.classes) or 1)


def probabilities(totals: Floats) -> Floats:
    odds = np.exp(totals - totals.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _start(table: Table) -> Floats:
    if not table.classes:
        return np.array([np.average(table.y, weights=table.weights)])
    logs = np.log(np.maximum(table.sums(table.counted_rows) / table.weights.sum(), LEAST_CURVATURE))
    return np.asarray(logs - (logs[0] if len(logs) == 2 else logs.mean()))


def _newton_steps(tree: Tree, predicted: Floats, classes: int) -> Floats:
    """For each node, Σ residual ÷ Σ p(1 − p). With K > 2 classes, that × (K − 1) ÷ K."""
    curvature = _mean_at_each_node(tree, predicted * (1 - predicted))
    steps = np.divide(tree.predictions, curvature, out=np.zeros(len(tree)), where=curvature >= LEAST_CURVATURE)
    return np.asarray(steps * ((classes - 1) / classes if classes > 2 else 1.0))


def _mean_at_each_node(tree: Tree, amounts: Floats) -> Floats:
    edges: Ints = np.column_stack([tree.records["start"], tree.records["stop"]]).ravel()
    weighted = np.append(tree.weights * amounts[tree.rows], 0.0)
    return np.asarray(np.add.reduceat(weighted, edges)[::2] / tree.records["weight"])
