"""What a Python program calls."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from dtree_core import InputError, grow


def test_grow_takes_any_dataframe():
    frame = pd.DataFrame(
        {
            0: pd.array([1, None, 3, 3], dtype="Int64"),
            "flag": [True, False, True, False],
            "kind": pd.Categorical(["u", "v", None, "u"]),
            "when": pd.to_datetime(["2020-01-01"] * 2 + ["2020-01-02"] * 2),
            "objects": pd.Series([1, 2.5, None, 4], dtype=object),
            "lists": [[1], [1], "a", 2],
            "y": [10.0, 2.0, 2.0, None],
        }
    ).set_axis([7, 7, 3, 1])
    with pytest.warns(UserWarning, match="holds dates|1 row with no “y”"):
        tree = grow(frame)
    assert [column.is_number for column in tree.table.features] == [True, False, False, True, False]
    assert (tree.table.classes, len(tree.table)) == (("2", "10"), 3)
    assert tree.predict(frame.drop(columns="y")).tolist()[:3] == [10.0, 2.0, 2.0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": "z"}, "no column “z”"),
        ({"ignore": ["z"]}, "no column “z”"),
        ({"criterion": "ginni"}, "ginni"),
        ({"max_depth": -1}, "depth"),
        ({"min_leaf": 0.5}, "leaf size"),
        ({"target": "x"}, "looks like a quantity"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        grow(pd.DataFrame({"x": np.arange(200) / 3, "y": ["a", "b"] * 100}), **arguments)


def test_the_core_does_not_import_streamlit():
    code = "import sys, dtree_core; print({'streamlit', 'plotly', 'pygraphviz'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
