"""The command line, and everything else that a user can call, small and large."""

import compileall
import io
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.growing import synthetic
from benchmarks.timing import heading, ms, row, seconds, side_by_side
from dtree_core.analysis import fragility, typical
from dtree_core.analysis.parts import Stage
from dtree_core.analysis.what_if import what_if
from dtree_core.classroom import saving
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.generate import Request
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.worksheets import worksheets
from dtree_core.explain import differences
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import prune
from dtree_core.learn.warm_up import compile_now
from dtree_core.learn.working import Working
from dtree_core.model.settings import METHODS, Settings
from dtree_core.render import plots, text
from dtree_core.render.axes import drawable
from dtree_core.render.exports import EXPORTS
from dtree_core.tables import cases
from dtree_core.tables.grids import to_csv
from dtree_core.tables.reading import read_sheet


def command_line():
    heading("dtree explain on the credit-card file", "Ours", "python -c 'import pandas'", "Ratio")
    compileall.compile_dir("dtree_core", quiet=True)  # as an install does, and as pandas' was
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    ours, beside = side_by_side(
        partial(run, [sys.executable, "-m", "dtree_core", "explain", "data/credit_card.csv"]),
        partial(run, [sys.executable, "-c", "import pandas"]),
        budget=12,
    )
    row(ms(ours), ms(beside), f"{ours / beside:.2f}×")


def mixed(rows):
    """Text, blanks and 100 classes."""
    random = np.random.default_rng(rows)
    frame = synthetic(rows, 2, features=6).round(2).drop(columns="target")
    frame["town"], frame["plan"] = (pd.Series(random.integers(n, size=rows)).map("v{}".format) for n in (2000, 5))
    y = (frame.x0 * 12 + frame.x1 * 5 + random.normal(size=rows)).round() % 100
    return frame.mask(random.random(frame.shape) < 0.05).assign(y=y.map("c{:.0f}".format))


def times_of(frame):
    content, book = frame.to_csv(index=False).encode(), io.BytesIO()
    frame.iloc[: 200_000 // frame.shape[1]].to_excel(book, index=False)
    sheet = read_sheet(content)
    tree = grow_tree(sheet.table, Settings())
    case, saved = typical.typical_case(tree.table), saving.to_bytes(Lesson(Story("Bench"), sheet))
    works = {
        "Read CSV": lambda: read_sheet(content).table,
        "Read xlsx (at most 200,000 cells)": lambda: read_sheet(book.getvalue()).table,
        "Grow": partial(grow_tree, tree.table, Settings()),
        "Grow with C4.5": partial(grow_tree, tree.table, METHODS["C4.5"].settings()),
        "Grow with CART": partial(grow_tree, tree.table, METHODS["CART"].settings()),
        "The root's working": lambda: Working.of(tree.root).tied,
        "Why does my book differ?": lambda: list(differences.reasons(Working.of(tree.root))),
        "Partition plot": partial(plots.partition, [Stage(tree, None)], drawable(tree)[:2]),
        "What-if": partial(what_if, tree, case),
        "Fragility (refused when large)": partial(fragility.fragility, tree),
        "Practice questions": partial(exercises, tree, case),
        "Pruning with cross-validation": lambda: prune(tree, "cost-complexity").tree,
        "Classify the table as a file": partial(cases.classify_cases, tree, sheet, content),
        "Download the table": partial(to_csv, sheet.grid),
        "Save as a lesson": partial(saving.to_bytes, Lesson(Story("Bench"), sheet)),
        "Open a lesson": partial(saving.from_bytes, saved),
        "Export text": partial(text.report, tree, sheet),
        **{f"Export {kind}": partial(export.write, tree, sheet, "Bench") for kind, export in EXPORTS.items()},
    }
    return {"Nodes": f"{len(tree):,}"} | {name: ms(seconds(work)) for name, work in works.items()}


def main():
    command_line()
    compile_now()
    tables = {
        "200 × 5": synthetic(200, 2, features=5).round(2),
        "100,000 × 20": synthetic(100_000, 3).round(3),
        "2,000 × 500": synthetic(2_000, 4, features=500).round(3),
        "20,000 × 8, text, 100 classes": mixed(20_000),
    }
    columns = [times_of(frame) for frame in tables.values()]
    heading("Everything else, once each", "", *tables)
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
    heading("Worksheets with keys", "Request", "Time")
    row("200 sheets", ms(seconds(partial(worksheets, Request(count=200, seed=11)))))
    row("200 sheets of 16 rows, 4 features, depth 3", ms(seconds(partial(worksheets, Request("exams", 16, 4, 3, 200)))))


if __name__ == "__main__":
    main()
