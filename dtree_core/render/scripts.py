"""Programs to learn from: a tree from scratch with the table in it, and the nearest scikit-learn call."""

import re

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.paths import DATA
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


def rows_for_script(table: Table) -> Ints:
    """The first rows that have no blank."""
    complete = np.ones(len(table), dtype=bool)
    for column in table.features:
        complete &= ~column.blank
    return np.flatnonzero(complete)[:MOST_ROWS]


def from_scratch(table: Table) -> str:
    rows = (f"    {[*table.case(row).values(), table.classes[table.y[row]]]!r},\n" for row in rows_for_script(table))
    return f"{teaching_code()}\n\nCOLUMNS = {[*table.columns, table.target]!r}\nTABLE = [\n{''.join(rows)}]\n{ENDING}"


def scikit_learn(table: Table, settings: Settings) -> str:
    arguments = [f"criterion={'gini' if settings.criterion == 'gini' else 'entropy'!r}"]
    arguments += [f"max_depth={settings.max_depth}"] if settings.max_depth else []
    arguments += ["min_samples_split=10**9"] if settings.max_depth == 0 else []
    arguments += [f"min_samples_leaf={settings.min_leaf}"] if settings.min_leaf > 1 else []
    arguments += [f"min_impurity_decrease={settings.min_gain!r}"] if settings.min_gain else []
    features = f"table[{list(table.columns)!r}]"
    text = [column.name for column in table.features if not column.is_number]
    return (
        "from dtree_core import read_table\n"
        + "from pandas import get_dummies\n" * bool(text)
        + "from sklearn.tree import DecisionTreeClassifier\n\n"
        f"table = read_table('table.csv').dropna(subset=[{table.target!r}])\n"
        f"X = {f'get_dummies({features}, columns={text!r})' if text else features}\n"
        f"model = DecisionTreeClassifier({', '.join(arguments)}, random_state=0)\n"
        f"model.fit(X, table[{table.target!r}].astype(str))\n"
    )
