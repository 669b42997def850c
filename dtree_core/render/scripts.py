"""Programs to learn from: a tree from scratch with the table in it, and the nearest scikit-learn call."""

import inspect
import re
from collections.abc import Iterator

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.paths import DATA
from dtree_core.explain.scikit_learn import LARGEST
from dtree_core.learn.scan import best_cut
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table

MOST_ROWS = 500  # the script tries every cut the slow way

ENDING = """
if __name__ == "__main__":

    def show(tree, indent=""):
        if isinstance(tree, str):
            print(indent + tree)
        else:
            column, value, yes, no = tree
            print(f"{indent}if {COLUMNS[column]} {'==' if isinstance(value, str) else '<='} {value}:")
            show(yes, indent + "    ")
            print(indent + "else:")
            show(no, indent + "    ")

    tree = grow(TABLE, TABLE)
    show(tree)
    print(sum(classify(tree, row) == row[-1] for row in TABLE), "of", len(TABLE), "rows right")
"""


def teaching_code() -> str:
    return (DATA / "from_scratch.py").read_text(encoding="utf-8")


def pieces() -> list[tuple[str, str]]:
    """Each numbered part of the teaching code: its title and its lines."""
    _, *parts = re.split(r"(?m)^# (\d\. .*)\n", teaching_code())
    return [(title, code.strip()) for title, code in zip(parts[::2], parts[1::2], strict=True)]


def real_search() -> str:
    """The loop with which the app itself finds a number's best cut."""
    return inspect.getsource(best_cut)


def rows_for_script(table: Table) -> Ints:
    """The first rows that have no blank."""
    complete = np.ones(len(table), dtype=bool)
    for column in table.features:
        complete &= ~column.blank
    return np.flatnonzero(complete)[:MOST_ROWS]


def root_working(table: Table) -> Working:
    """What the script finds at its root."""
    return Working(table, rows_for_script(table), Settings())


def from_scratch(table: Table) -> str:
    rows = (f"    {[*table.case(row).values(), table.classes[table.y[row]]]!r},\n" for row in rows_for_script(table))
    return (
        f"{teaching_code()}\n\nCOLUMNS = {[*table.columns, table.target.name]!r}\nTABLE = [\n{''.join(rows)}]\n{ENDING}"
    )


def scikit_learn(table: Table, settings: Settings) -> str:
    """It is told how each column was read, so that it guesses nothing afresh."""
    text = [column.name for column in table.features if not column.is_number]
    lines = ["from dtree_core import read_table"]
    if text:
        lines.append("from pandas import get_dummies")
    lines += [
        "from sklearn.tree import DecisionTreeClassifier",
        "",
        f"target = {table.target.name!r}",
        f"words = {text}",
        "table = read_table('table.csv', header=True, target=target, text=[*words, target])",
        "table = table.dropna(subset=[target])",
        f"X = table[{list(table.columns)}]",
    ]
    if text:
        blanks = ", dummy_na=True" if any(table.columns[name].blank.any() for name in text) else ""
        lines.append(f"X = get_dummies(X, columns=words, prefix_sep=' = '{blanks})")
    if any(column.is_number and (abs(column.distinct) > LARGEST).any() for column in table.features):
        lines.append(f"X = X.astype(float).clip({-LARGEST}, {LARGEST})  # scikit-learn cannot hold much larger numbers")
    lines.append(f"model = DecisionTreeClassifier({', '.join(_arguments(settings))})")
    lines.append("model.fit(X, table[target])")
    return "\n".join(lines) + "\n"


def _arguments(settings: Settings) -> Iterator[str]:
    yield "criterion='gini'" if settings.criterion == "gini" else "criterion='entropy'"
    if settings.max_depth == 0:  # which scikit-learn refuses
        yield "min_samples_split=10**9"
    elif settings.max_depth:
        yield f"max_depth={settings.max_depth}"
    if settings.min_leaf > 1:
        yield f"min_samples_leaf={settings.min_leaf}"
    if settings.min_gain:
        yield f"min_impurity_decrease={settings.min_gain!r}"
    yield "random_state=0"
