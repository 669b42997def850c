"""Forests and boosting, for a Python program."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

import pandas as pd

from dtree_core.analysis.testing import results
from dtree_core.api.one_tree import DecisionTree
from dtree_core.api.options import Options, plain
from dtree_core.api.predictor import Predictor
from dtree_core.api.reading import table_of
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.explain.steps import Block
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.plan import USUAL_TREES, Plan
from dtree_core.model.settings import Blanks, Criterion, Splits, is_whole
from dtree_core.model.table import Case
from dtree_core.render.report import Report
from dtree_core.tables.weights import Weight

if TYPE_CHECKING:
    from dtree_core.learn.forest import Forest


class GrowOptions(TypedDict, total=False):
    """As `grow` takes them."""

    ignore: Iterable[Hashable]
    text: Iterable[Hashable]
    weight: Weight
    method: str | None
    criterion: Criterion | None
    splits: Splits | None
    blanks: Blanks | None
    min_leaf: int
    min_gain: float


@dataclass(frozen=True, eq=False, repr=False)
class ManyTrees(Predictor):
    """Trees that answer together."""

    ensemble: Ensemble
    count_columns: tuple[str, ...] = ()

    @cached_property
    def trees(self) -> list[DecisionTree]:
        """Each has its own table: its sample, its weights or its residuals."""
        return [DecisionTree.of(tree, self.count_columns) for tree in self.ensemble.trees]

    def __repr__(self) -> str:
        return repr(self.ensemble)

    @property
    def _model(self) -> Ensemble:
        return self.ensemble

    @property
    def _report(self) -> Report:
        return Report(self.ensemble, title=f"{self.ensemble.plan.title} for {self.ensemble.table.target.name}")

    def _about(self, case: Case) -> list[Block]:
        from dtree_core.explain import many_trees

        return many_trees.case(self.ensemble, case)


class RandomForest(ManyTrees):
    ensemble: "Forest"

    @cached_property
    def out_of_bag_score(self) -> float:
        """The accuracy or R², with each row answered by the trees that did not draw it. NaN if every tree drew all."""
        forest = self.ensemble
        *_, last = forest.out_of_bag()
        tickets, predictions = forest.out_of_bag_answers(*last)
        if not len(tickets):
            return float("nan")
        rows = forest.table.take(forest.bag.rows[tickets]).weighted(forest.bag.weights[tickets])
        return results(forest, rows, predictions).score


def grow_forest(
    frame: pd.DataFrame | str | Path,
    target: Hashable = None,
    trees: int = USUAL_TREES["forest"],
    features: int | Literal["all"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    max_depth: int | None = None,
    **options: Unpack[GrowOptions],
) -> RandomForest:
    """Grow each tree on its own sample of the rows. The other options are those of `grow`.

    Each node draws so many `features` to choose from: unless given, √ of them, or a third for a quantity.
    With "all", this is bagging. `jobs` is the number of threads: one for each core, unless given.
    """
    if jobs is not None and not is_whole(jobs, least=1):
        raise InputError(f"The jobs must be a whole number from 1 up, or None for every core, not {jobs!r}.")
    if not isinstance(features, str):
        plan = Plan("forest", trees, seed=seed, features=features)
    elif features == "all":
        plan = Plan("bagging", trees, seed=seed)
    else:
        raise InputError(f'The features for each node must be a number, "all", or None as usual, not {features!r}.')
    return RandomForest(*_grown(frame, target, plan, max_depth, options, jobs))


def adaboost(
    frame: pd.DataFrame | str | Path,
    target: Hashable = None,
    trees: int = USUAL_TREES["adaboost"],
    *,
    max_depth: int = 1,
    **options: Unpack[GrowOptions],
) -> ManyTrees:
    """Grow each tree with more weight on the rows that the last got wrong. The other options are those of `grow`."""
    return ManyTrees(*_grown(frame, target, Plan("adaboost", trees), max_depth, options))


def gradient_boost(
    frame: pd.DataFrame | str | Path,
    target: Hashable = None,
    trees: int = USUAL_TREES["gradient"],
    rate: float = 0.1,
    max_depth: int = 3,
    **options: Unpack[GrowOptions],
) -> ManyTrees:
    """Fit each tree to what is still missed, and add `rate` times it. The other options are those of `grow`."""
    return ManyTrees(*_grown(frame, target, Plan("gradient", trees, plain(rate)), max_depth, options))


def _grown(
    frame: pd.DataFrame | str | Path,
    target: Hashable,
    plan: Plan,
    max_depth: int | None,
    given: GrowOptions,
    jobs: int | None = None,
) -> tuple[Ensemble, tuple[str, ...]]:
    if unknown := sorted(given.keys() - GrowOptions.__optional_keys__):
        raise TypeError(f"There is no option {unknown[0]!r} for {plan.title}.")
    growing: dict[str, Any] = dict(given)
    ignore, text, weight = growing.pop("ignore", ()), growing.pop("text", ()), growing.pop("weight", None)
    options = Options(max_depth=max_depth, **growing)
    table, count_columns = table_of(frame, target, ignore, text, weight, options.quantity)
    return options.grow_many(table, plan, jobs), count_columns
