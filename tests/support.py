"""Tables and comparisons that several test files use."""

from pathlib import Path

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

from dtree_core import grow
from dtree_core.classroom.library import library

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
CRITERIA = ["entropy", "gini", "gain-ratio", "error", "variance", "sd"]
WEIGHTS = [[1], [0, 1, 2, 5], [0.1, 0.2, 0.3, 0.7], [0, 0.5, 1.25, 3]]
AWKWARD_TEXT = ['a"b\\', "<b>x</b>", "$5 and $6", "*x*", "₹", "採用", "it's", "%{x} &amp;", "=1+1", "`t` \\N"]


def vegetables_twice():
    """With each row twice, Color has few enough values to count towards C4.5's mean gain. No gain changes."""
    sheet = library().lessons["vegetables"].sheet
    return sheet.with_grid(pd.concat([sheet.grid] * 2, ignore_index=True))


def roughly(data):
    """The same nested data, with each float allowed its rounding error."""
    if isinstance(data, dict):
        return {key: roughly(value) for key, value in data.items()}
    if isinstance(data, list):
        return [roughly(value) for value in data]
    return pytest.approx(data, abs=1e-9) if isinstance(data, float) else data


def random_columns(seed, rows, features=3, classes=3):
    """Few different values, so that ties are common; some blanks; numbers and text."""
    random = np.random.default_rng(seed)
    columns = {}
    for at in range(features):
        pool = [[0.0, 1.0, 2.0, 5.0], random.normal(size=rows).round(1).tolist(), list("abcd"), list("ab")][
            random.integers(4)
        ]
        pool = [*pool, None] if random.random() < 0.4 else pool
        columns[f"f{at}"] = [pool[i] for i in random.integers(len(pool), size=rows)]
        if isinstance(pool[0], str) and rows > 1:
            columns[f"f{at}"][:2] = "a", "a"  # a repeat, or the column could be taken for row names
    return columns, [f"c{i}" for i in random.integers(classes, size=rows)]


def frame_of(columns, y):
    typed = {
        name: pd.Series(values, dtype="str" if any(isinstance(x, str) for x in values) else float)
        for name, values in columns.items()
    }
    return pd.DataFrame(typed | {"y": y})


def weighted_case(table, criterion, pool, seed):
    """The columns, a target that suits the criterion, and weights of which the first two are never 0."""
    (columns, y), random = table, np.random.default_rng(seed)
    if criterion in naive.FOR_A_QUANTITY:
        y = (random.integers(6, size=len(y)) / random.choice([1, 10])).tolist()
    weight = [pool[at] for at in random.integers(len(pool), size=len(y))]
    weight[:2] = [pool[-1]] * len(weight[:2])
    return columns, y, weight


def grown(columns, y, **options):
    text = [name for name, column in columns.items() if any(isinstance(x, str) for x in column)]
    return grow(frame_of(columns, y), text=text, **options)


tables = st.builds(random_columns, st.integers(0, 10**6), st.integers(1, 30), st.integers(1, 4), st.integers(2, 4))
small_tables = st.builds(random_columns, st.integers(0, 10**6), st.integers(2, 14), st.integers(1, 3))
methods = st.fixed_dictionaries(
    {"criterion": st.sampled_from(["entropy", "gini", "gain-ratio"]), "splits": st.sampled_from(["binary", "multiway"])}
)
options = st.builds(
    dict.__or__,
    methods,
    st.fixed_dictionaries(
        {
            "max_depth": st.sampled_from([None, None, None, 0, 2]),
            "min_leaf": st.sampled_from([1, 1, 2, 3]),
            "min_gain": st.sampled_from([0.0, 0.0, 0.1]),
        }
    ),
)
books = st.sampled_from([{"splits": "subsets"}, {"splits": "subsets", "blanks": "shared"}, {"blanks": "shared"}])
