"""Growing many trees, of whichever kind a plan asks for."""

from collections.abc import Sequence

from dtree_core.common.progress import Progress, untold
from dtree_core.learn.adaboost import adaboost
from dtree_core.learn.forest import grow_forest
from dtree_core.learn.gradient import gradient_boost
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table


def grow_many(
    table: Table,
    settings: Settings,
    plan: Plan,
    jobs: int | None = None,
    given: Sequence[Sequence[int]] = (),
    progress: Progress = untold,
) -> Ensemble:
    """`jobs` and the `given` samples are for a forest. Boosting grows one tree after another, on all the rows."""
    if plan.kind == "adaboost":
        return adaboost(table, settings, plan, progress)
    if plan.kind == "gradient":
        return gradient_boost(table, settings, plan, progress)
    return grow_forest(table, settings, plan, jobs, given, progress)
