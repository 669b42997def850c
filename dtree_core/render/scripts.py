"""Programs to learn from: a tree from scratch with the table in it, and the nearest scikit-learn call."""

import inspect
import re
from collections.abc import Iterator, Sequence

import numpy as np

from dtree_core.common.paths import DATA
from dtree_core.explain.from_scratch import MOST_ROWS, script_settings
from dtree_core.explain.scikit_learn import LARGEST
from dtree_core.learn.scan import best_cut
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.weights import are_counts

ENDING = """
if __name__ == "__main__":

    def show(tree, indent=""):
        if isinstance(tree, tuple):
            column, value, yes, no = tree
            print(f"{indent}if {COLUMNS[column]} {'==' if isinstance(value, str) else '<='} {value}:")
            show(yes, indent + "    ")
            print(indent + "else:")
            show(no, indent + "    ")
        else:
            print(f"{indent}{tree}")

    tree = grow(TABLE, TABLE)
    show(tree)
"""
ROWS_RIGHT = """\
    print(sum(classify(tree, row) == row[-1] for row in TABLE), "of", len(TABLE), "rows right")
"""
SQUARED_ERROR = """\
    print("Mean squared error:", sum((predict(tree, row) - row[-1]) ** 2 for row in TABLE) / len(TABLE))
"""
FOR_A_QUANTITY = {"entropy": "variance", "vote": "mean", "classify": "predict"}


def teaching_code(table: Table) -> str:
    """For a quantity, only the first piece is new. The rest is the same code under other names."""
    code = (DATA / "from_scratch.py").read_text(encoding="utf-8")
    if table.classes:
        return code
    rest = re.sub("|".join(FOR_A_QUANTITY), lambda name: FOR_A_QUANTITY[name[0]], code[code.index("# 2. ") :])
    return (DATA / "from_scratch_quantity.py").read_text(encoding="utf-8") + "\n\n" + rest


def pieces(table: Table) -> list[tuple[str, str]]:
    """Each numbered part of the teaching code: its title and its lines."""
    _, *parts = re.split(r"(?m)^# (\d\. .*)\n", teaching_code(table))
    return [(title, code.strip()) for title, code in zip(parts[::2], parts[1::2], strict=True)]


def real_search() -> str:
    """The loop with which the app itself finds a number's best cut."""
    return inspect.getsource(best_cut)


def rows_for_script(table: Table) -> Table | None:
    """The first rows that have no blank, with their counts if those are few enough to write out."""
    complete = table.weights > 0
    for column in table.features:
        complete &= ~column.blank
    if not complete.any():
        return None
    held = table.take(np.flatnonzero(complete)[:MOST_ROWS])
    can_be_written_out = are_counts(held.weights) and len(held) * float(held.weights.sum()) <= MOST_ROWS**2
    return held if can_be_written_out else held.weighted(np.ones(len(held)))


def root_working(held: Table) -> Working:
    """What the script finds at its root."""
    return Working(held, np.arange(len(held)), script_settings(held))


def from_scratch(held: Table) -> str:
    """`held` is what `rows_for_script` gives."""
    answers = [held.classes[at] for at in held.y] if held.classes else held.y.tolist()
    lines = [f"COLUMNS = {[*held.columns, held.target.name]!r}", "TABLE = ["]
    for row, (answer, times) in enumerate(zip(answers, held.weights.tolist(), strict=True)):
        cells = [*held.case(row).values(), answer]
        lines.append(f"    {cells!r}," if times == 1 else f"    *[{cells!r}] * {times},")
    rows = "\n".join(lines)
    return f"{teaching_code(held)}\n\n{rows}\n]\n{ENDING}{ROWS_RIGHT if held.classes else SQUARED_ERROR}"


def scikit_learn(table: Table, settings: Settings, counts: Sequence[str] = ()) -> str:
    """It is told how each column was read, so that it guesses nothing afresh. `counts` name the rows' weights."""
    text = [column.name for column in table.features if not column.is_number]
    model = "DecisionTreeClassifier" if table.classes else "DecisionTreeRegressor"
    lines = ["from dtree_core import read_table"]
    if text:
        lines.append("from pandas import get_dummies")
    lines += [f"from sklearn.tree import {model}", "", f"words = {text}", *_rows(table, counts)]
    lines.append(f"X = table[{list(table.columns)}]")
    if text:
        blanks = ", dummy_na=True" if any(table.columns[name].blank.any() for name in text) else ""
        lines.append(f"X = get_dummies(X, columns=words, prefix_sep=' = '{blanks})")
    if any(column.is_number and (abs(column.distinct) > LARGEST).any() for column in table.features):
        lines.append(f"X = X.astype(float).clip({-LARGEST}, {LARGEST})  # scikit-learn cannot hold much larger numbers")
    lines.append(f"model = {model}({', '.join(_arguments(table, settings, bool(counts)))})")
    lines.append("model.fit(X, y, sample_weight=weight)" if counts else "model.fit(X, y)")
    return "\n".join(lines) + "\n"


def _rows(table: Table, counts: Sequence[str]) -> list[str]:
    """The lines that make `table`, `y` and, if there are counts, `weight`."""
    if len(counts) > 1:
        return [
            f"counts = {list(counts)}",
            "table = read_table('table.csv', header=True, target=counts[-1], text=words)",
            "weight = table[counts].fillna(0).stack()  # one for each row and class",
            "table = table.loc[weight.index.get_level_values(0)]",
            "y = weight.index.get_level_values(1)",
        ]
    text = "[*words, target]" if table.classes else "words"
    return [
        f"target = {table.target.name!r}",
        f"table = read_table('table.csv', header=True, target=target, text={text})",
        "table = table.dropna(subset=[target])",
        "y = table[target]",
        *(f"weight = table[{name!r}].fillna(0)" for name in counts),
    ]


def _arguments(table: Table, settings: Settings, is_weighted: bool) -> Iterator[str]:
    if table.classes:
        yield "criterion='entropy'" if settings.impurity.is_in_bits else "criterion='gini'"
    if settings.max_depth == 0 or settings.least_leaf > table.weights.sum() / 2:  # which scikit-learn refuses
        yield "min_samples_split=10**9"
    elif settings.min_leaf > 1 and is_weighted:  # a hair less, lest rounding rule out a leaf of just that weight
        yield f"min_weight_fraction_leaf=({settings.min_leaf} - 1e-9) / weight.sum()"
    elif settings.min_leaf > 1:
        yield f"min_samples_leaf={settings.min_leaf}"
    if settings.max_depth:
        yield f"max_depth={settings.max_depth}"
    if settings.min_gain:
        yield f"min_impurity_decrease={settings.min_gain!r}"
    if settings.prune == "cost-complexity":  # a hair more, since α is often just that of the last link to go
        hair = 1e-9 * settings.impurity.of(table.sums(table.counted_rows))
        yield f"ccp_alpha={(settings.alpha or 0) + hair:.12g}"
    yield "random_state=0"
