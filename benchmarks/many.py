"""Forests and boosting beside scikit-learn: growing, predicting, and what they predict.

`python -m benchmarks.many [MOST_ROWS] [PART …]`, where a part is forest, threads or boosting.
"""

import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn import ensemble

from benchmarks.growing import summarise, synthetic
from benchmarks.timing import Clock, heading, ms, row, side_by_side
from dtree_core import adaboost, gradient_boost, grow_forest
from dtree_core.learn.warm_up import compile_now

HELD_OUT = 20_000
TIMED = "Growing", "Predicting the same rows, the first time", "Predicting them again"


def tables(most_rows: int) -> Iterator[tuple[str, bool, pd.DataFrame, pd.DataFrame]]:
    """Its name, whether its target is a quantity, rows to learn from, and rows to test on."""
    for rows in [rows for rows in (200, 2_000, 20_000, 100_000) if rows <= most_rows]:
        for few in True, False:
            frame = synthetic(rows + HELD_OUT, 2, few).astype("float32").astype(float)  # all that scikit-learn sees
            amounts = frame.target + np.random.default_rng(rows).normal(scale=0.3, size=len(frame))
            for is_quantity, y in (False, frame.target.astype(int)), (True, amounts):
                name = f"{rows:,} × 20, {'few' if few else 'many'} values, {'a quantity' if is_quantity else 'classes'}"
                yield name, is_quantity, frame.assign(target=y).iloc[:rows], frame.assign(target=y).iloc[rows:]


class Result(NamedTuple):
    model: object  # ours
    ratios: list[float]  # one for each of TIMED
    cells: list[str]


def race(grow, theirs, learn: pd.DataFrame, clock: Clock) -> Result:
    x, model = learn.drop(columns="target"), None

    def grow_ours():
        nonlocal model
        model = grow(learn, "target")

    growing = side_by_side(grow_ours, partial(theirs.fit, x, learn.target), clock=clock)
    predictions = partial(model.predict, x), partial(theirs.predict, x)
    first = side_by_side(*predictions, budget=0, clock=clock)  # which also lays our trees out for walking
    times = growing, first, side_by_side(*predictions, budget=0.3, clock=clock)
    cells = [f"{beside / ours:.1f}× ({ms(ours)})" for ours, beside in times]
    return Result(model, [beside / ours for ours, beside in times], cells)


def forests(most_rows: int, jobs: int) -> None:
    columns = *TIMED, "Held-out score", "scikit-learn's"
    heading(f"A forest of 100, on {jobs} thread{'s' if jobs > 1 else ''}", "Table", *columns)
    ratios = []
    for name, is_quantity, learn, test in tables(most_rows):
        if is_quantity:
            criterion, theirs = "variance", ensemble.RandomForestRegressor(max_features=1 / 3, n_jobs=jobs)
        else:
            criterion, theirs = "gini", ensemble.RandomForestClassifier(n_jobs=jobs)
        clock = time.perf_counter if jobs > 1 else time.process_time
        result = race(partial(grow_forest, criterion=criterion, jobs=jobs), theirs, learn, clock)
        scores = result.model.score(test), theirs.score(test.drop(columns="target"), test.target)
        row(name, *result.cells, *(f"{score:.3f}" for score in scores))
        ratios.append(result.ratios)
    summarise_each(ratios)


def boosting(most_rows: int) -> None:
    """Past 2,000 rows there are 20 rounds, since scikit-learn would take minutes over 100."""
    columns = *TIMED, "Own rows predicted alike", "Held-out ones"
    heading("Boosting", "Table", "Kind", *columns)
    ratios = []
    for name, is_quantity, learn, test in tables(most_rows):
        trees = 100 if len(learn) <= 2_000 else 20
        kinds = [("Gradient", partial(gradient_boost, criterion="variance"), ensemble.GradientBoostingRegressor)]
        if not is_quantity:
            kinds = [
                ("Gradient", gradient_boost, ensemble.GradientBoostingClassifier),
                ("AdaBoost", partial(adaboost, criterion="gini"), ensemble.AdaBoostClassifier),
            ]
        for kind, grow, their_kind in kinds:
            theirs = their_kind(n_estimators=trees)
            result = race(partial(grow, trees=trees), theirs, learn, time.process_time)
            cases = (rows.drop(columns="target") for rows in (learn, test))
            alike = (np.isclose(result.model.predict(x), theirs.predict(x)).mean() for x in cases)
            row(name, kind, *result.cells, *(f"{share:.1%}" for share in alike))
            ratios.append(result.ratios)
    summarise_each(ratios)


def summarise_each(ratios: list[list[float]]) -> None:
    for title, own in zip(TIMED, zip(*ratios, strict=True), strict=True):
        summarise(title, list(own))


def main(most_rows: str = "100000", *parts: str) -> None:
    compile_now()
    runs = {"forest": partial(forests, jobs=1), "threads": partial(forests, jobs=2), "boosting": boosting}
    for part in parts or runs:
        runs[part](int(most_rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
