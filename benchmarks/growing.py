"""`grow` and `predict` beside scikit-learn, and the memory that `grow` takes.

`python -m benchmarks.growing [MOST_ROWS] [PART …]`, where a part is classes, weights, quantity, predict or memory.
"""

import statistics
import sys
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.timing import heading, ms, row, side_by_side
from dtree_core import grow
from dtree_core.learn.warm_up import compile_now


def synthetic(rows: int, classes: int, few: bool = False, features: int = 20) -> pd.DataFrame:
    """With `few`, each column has about 15 different values; without, all its values differ."""
    x, y = datasets.make_classification(
        rows, features, n_informative=min(10, features), n_redundant=0, n_classes=classes, random_state=rows + classes
    )
    return pd.DataFrame(x.round() if few else x).add_prefix("x").assign(target=y).copy()


def tables(most_rows: int) -> Iterator[tuple[str, pd.DataFrame]]:
    for name in "iris", "wine", "breast_cancer", "digits":
        yield name.replace("_", " "), getattr(datasets, f"load_{name}")(as_frame=True).frame
    for rows in 1_000, 10_000, 100_000, 1_000_000:
        for few in (True, False) if rows <= most_rows else ():
            for classes in 2, 20:
                name = f"{rows:,} × 20, {'few' if few else 'many'} values, {classes} classes"
                yield name, synthetic(rows, classes, few)


def growing(part: str, most_rows: int) -> list[float]:
    """Weights are fractions from 0.5 to 2. A quantity is the class's number plus noise, so no two rows agree."""
    criteria = ("variance", "sd") if part == "quantity" else ("entropy", "gini")
    runs = [(criterion, depth) for criterion in criteria for depth in (5, None)]
    heading(f"grow, {part}: times faster than scikit-learn", "Table", *(f"{c}, depth {d or 'any'}" for c, d in runs))
    ratios = []
    for name, frame in tables(most_rows):
        random = np.random.default_rng(len(frame))
        weight = random.uniform(0.5, 2, len(frame)) if part == "weights" else None
        if part == "quantity":
            frame = frame.assign(target=frame.target + random.normal(size=len(frame)))
        x, cells = frame.drop(columns="target"), []
        for criterion, depth in runs:
            if part == "quantity":  # scikit-learn has no `sd`, so its squared error stands beside both
                theirs = DecisionTreeRegressor(max_depth=depth)
            else:
                theirs = DecisionTreeClassifier(criterion=criterion, max_depth=depth)
            ours, beside = side_by_side(
                partial(grow, frame, "target", criterion=criterion, max_depth=depth, weight=weight),
                partial(theirs.fit, x, frame.target, sample_weight=weight),
                budget=0.6,
                clock=time.thread_time,
            )
            ratios.append(beside / ours)
            cells.append(f"{beside / ours:.1f}× ({ms(ours)})")
        row(name, *cells)
    summarise(part, ratios)
    return ratios


def summarise(title: str, ratios: list[float]) -> None:
    mean, short = statistics.geometric_mean(ratios), sum(ratio < 2 for ratio in ratios)
    print(f"\n{title}: geometric mean {mean:.2f}×; least {min(ratios):.2f}×; {short} of {len(ratios)} under 2×.")


def predicting(rows: int) -> None:
    heading(f"predict on {rows:,} rows", "Tree", "Ours", "scikit-learn", "Times faster")
    frame = synthetic(rows, 5)
    x, learn = frame.drop(columns="target"), frame.iloc[:100_000]
    for depth in 1, 5, 10, None:
        tree = grow(learn, criterion="entropy", max_depth=depth)
        theirs = DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit(x.iloc[:100_000], learn.target)
        works = partial(tree.predict, x), partial(theirs.predict, x)
        ours, beside = side_by_side(*works, budget=2, clock=time.thread_time)
        row(f"{len(tree):,} nodes, depth {tree.depth}", ms(ours), ms(beside), f"{beside / ours:.1f}×")


def memory(rows: int) -> None:
    """The classes are random, which makes the largest tree."""
    heading("Peak memory of grow ÷ the table's size", "Table", f"{rows // 10:,} rows", f"{rows:,} rows")
    for features in 5, 20:
        for classes in 2, 100:
            peaks = [peak(size, features, classes) for size in (rows // 10, rows)]
            row(f"{features} features, {classes} classes", *peaks)


def peak(rows: int, features: int, classes: int) -> str:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, features))).assign(target=random.integers(classes, size=rows))
    tracemalloc.start()
    grow(frame, criterion="entropy")
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / frame.memory_usage().sum():.1f}×"


def main(most_rows: str = "1000000", *parts: str) -> None:
    compile_now()
    ratios = []
    for part in parts or ("classes", "weights", "quantity", "predict", "memory"):
        if part in ("predict", "memory"):
            (predicting if part == "predict" else memory)(int(most_rows))
        else:
            ratios += growing(part, int(most_rows))
    if ratios:
        summarise("All", ratios)


if __name__ == "__main__":
    main(*sys.argv[1:])
