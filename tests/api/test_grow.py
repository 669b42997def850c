"""What a Python program calls."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support import ROOT

from dtree_core import InputError, grow, read_table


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
        ({"target": "x", "criterion": "entropy"}, "looks like a quantity"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        grow(pd.DataFrame({"x": np.arange(200) / 3, "y": ["a", "b"] * 100}), **arguments)


def test_the_core_does_not_import_streamlit():
    """Only the server may, and only the figures need Plotly."""
    paths = sorted((ROOT / "dtree_core").rglob("*.py"))
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in paths]
    modules = [name for name in modules if not name.startswith(("dtree_core.server", "dtree_core.__main__"))]
    assert {"dtree_core.cli", "dtree_core.classroom.saving", "dtree_core.tables.workbooks.xlsx"} <= set(modules)
    assert loaded_by("import " + ", ".join(modules), "streamlit") == []


def test_a_short_job_loads_no_heavy_library():
    code = "from dtree_core.cli import main; import os; main(['explain', 'data/xor.csv', '--out', os.devnull])"
    assert loaded_by(code, "streamlit", "plotly", "pygraphviz", "openpyxl", "python_calamine") == []


def loaded_by(code, *libraries):
    code += f"; import sys; print(*(name for name in {libraries} if name in sys.modules))"
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()


def test_grow_takes_a_path_and_a_numpy_number():
    path = ROOT / "data" / "vegetables.csv"
    assert grow(path).to_dict() == grow(str(path)).to_dict() == grow(read_table(path)).to_dict()
    assert grow(path, min_gain=np.float32(1.5)).leaf_count == 1


X, Y = pd.DataFrame({"x": [1, 2]}), pd.Series(["a", "b"])


@pytest.mark.parametrize("arguments", [([[1, "a"]],), (X, Y), (X.to_numpy(), Y.to_numpy()), (X, ["a", "b"]), ((X, Y),)])
def test_other_things_than_a_table_are_told_what_to_pass(arguments):
    with pytest.raises(InputError, match=r"pandas\.DataFrame\("):
        grow(*arguments)


def test_a_later_edit_of_the_frame_does_not_reach_the_tree():
    frame = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0], "y": ["p", "q"]})
    tree = grow(frame)
    frame.iloc[0, :2] = 9.0
    assert [column.values.tolist() for column in tree.table.features] == [[1, 2], [3, 4]]


def test_an_infinity_is_named():
    with pytest.raises(InputError, match="“b” holds an infinite number"):
        grow(pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, np.inf], "y": ["p", "q"]}))


def test_predict_needs_only_what_the_tree_asks_and_names_new_values():
    tree = grow(pd.DataFrame({"size": [1, 1, 1, 1], "sky": ["sun", "sun", "rain", "rain"], "y": list("aabb")}))
    with pytest.warns(UserWarning, match="In 2 cases, “sky” has a value .*: “Suny”"):
        assert tree.predict(pd.DataFrame({"sky": ["Suny", " RAIN", "Suny", None]})).tolist()[:3] == ["a", "b", "a"]
    assert tree.predict(pd.DataFrame({"sky": ["rain"], "size": ["no number"]})).tolist() == ["b"]
    assert tree.predict(pd.DataFrame({"sky": []})).tolist() == []
