"""`grow` and `predict` beside scikit-learn, and the memory that `grow` takes."""

import statistics
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial

import pandas as pd
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import heading, ms, row, side_by_side
from dtree_core import grow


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


def main(most_rows: int = 1_000_000) -> None:
    runs = [(criterion, depth) for criterion in ("entropy", "gini") for depth in (5, None)]
    heading("grow: times faster than scikit-learn", "Table", *(f"{c}, depth {d or 'any'}" for c, d in runs))
    ratios = []
    for name, frame in tables(most_rows):
        x, y, cells = frame.drop(columns="target"), frame.target, []
        for criterion, depth in runs:
            theirs = DecisionTreeClassifier(criterion=criterion, max_depth=depth)
            ours, beside = side_by_side(
                partial(grow, frame, criterion=criterion, max_depth=depth), partial(theirs.fit, x, y), budget=0.6
            )
            ratios.append(beside / ours)
            cells.append(f"{beside / ours:.1f}× ({ms(ours)})")
        row(name, *cells)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}×; least {min(ratios):.2f}×.")

    heading(f"predict on {most_rows:,} rows", "Tree", "Ours", "scikit-learn", "Times faster")
    frame = synthetic(most_rows, 5)
    x, learn = frame.drop(columns="target"), frame.iloc[:100_000]
    for depth in 1, 5, None:
        tree = grow(learn, max_depth=depth)
        theirs = DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit(x.iloc[:100_000], learn.target)
        ours, beside = side_by_side(partial(tree.predict, x), partial(theirs.predict, x), budget=2)
        row(f"{len(tree):,} nodes, depth {tree.depth}", ms(ours), ms(beside), f"{beside / ours:.1f}×")

    heading("Peak memory of grow ÷ the table's size", "Table", f"{most_rows // 10:,} rows", f"{most_rows:,} rows")
    for features, classes, few in (20, 2, False), (20, 20, False), (20, 20, True), (5, 2, False):
        peaks = [peak(synthetic(rows, classes, few, features)) for rows in (most_rows // 10, most_rows)]
        row(f"{features} features, {'few' if few else 'many'} values, {classes} classes", *peaks)


def peak(frame: pd.DataFrame) -> str:
    tracemalloc.start()
    grow(frame)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / frame.memory_usage().sum():.1f}×"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
