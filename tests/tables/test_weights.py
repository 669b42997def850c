"""`weight=`, and a target that is a quantity, as a user of pandas would give them."""

import numpy as np
import pandas as pd
import pytest

from dtree_core import InputError, grow, read_table

FRAME = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")}, index=[10, 11, 12, 13])
WEIGHTS = pd.Series([1, 2, 3, 5], FRAME.index)


def root(*arguments, **options):
    return grow(*arguments, **options).to_dict()["nodes"][0]


@pytest.mark.parametrize(
    "weight",
    [
        WEIGHTS,
        WEIGHTS.iloc[[2, 0, 3, 1]],
        pd.concat([pd.Series([9], [0]), WEIGHTS]),
        WEIGHTS.astype("Int64"),
        WEIGHTS.astype("float64[pyarrow]"),
        WEIGHTS.astype("Float64").array,
        WEIGHTS.astype(object),
        WEIGHTS.tolist(),
    ],
)
def test_each_row_gets_its_own_weight(weight):
    assert root(FRAME, weight=weight)["counts"] == {"a": 3, "b": 8}


@pytest.mark.parametrize("dtype", [bool, "boolean"])
def test_true_weighs_one_and_false_nothing(dtype):
    assert root(FRAME.assign(n=(WEIGHTS > 1).astype(dtype)), weight="n")["counts"] == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    ("weight", "cause"),
    [
        (WEIGHTS.reset_index(drop=True), "by its index"),
        (WEIGHTS.iloc[[0, 0, 1, 2, 3]], "by its index"),
        (WEIGHTS.astype("Int64").mask(WEIGHTS == 2), "Row 2 has a blank"),
        ([1, None, 1, 1], "Row 2 has a blank"),
        ([[1], [1, 2], 1, 1], "as many weights"),
        ({"a": 1, "b": 2}, "as many weights"),
    ],
)
def test_weights_that_do_not_fit_are_refused(weight, cause):
    with pytest.raises(InputError, match=cause):
        grow(FRAME, weight=weight)


def test_a_row_with_no_target_takes_its_weight_with_it():
    with pytest.warns(UserWarning, match="Left out 1 row"):
        assert root(FRAME.assign(y=["a", None, "b", "b"]), weight=WEIGHTS)["counts"] == {"a": 1, "b": 8}


def test_the_column_of_weights_may_also_be_ignored():
    assert grow(FRAME.assign(n=WEIGHTS), weight="n", ignore=["n"]).to_dict()["features"] == ["x"]


def test_count_columns_may_be_a_slice_of_the_frames_columns():
    frame = pd.DataFrame({"x": [1, 2], "yes": [3, 0], "no": [1, 4]})
    assert root(frame, weight=frame.columns[1:])["counts"] == {"no": 5, "yes": 3}


def test_a_file_whose_last_column_is_the_weight(tmp_path):
    (path := tmp_path / "t.csv").write_text("sky,play,n\nsun,01,3\nrain,1,4\nfog,1,2\n")
    for table in path, read_table(path):
        tree = grow(table, weight="n").to_dict()
        assert (tree["target"], tree["features"], tree["rows"]) == ("play", ["sky"], 9)
        assert tree["nodes"][0]["counts"] == {"01": 3, "1": 6}


@pytest.mark.parametrize("dtype", [float, "Int64", "str", object, "category"])
def test_the_criterion_makes_any_column_of_numbers_a_quantity(dtype):
    frame = FRAME.assign(y=pd.Series([1, 1, 12, 12], FRAME.index).astype(dtype))
    tree = grow(frame, "y", criterion="variance", weight=WEIGHTS)
    top = tree.to_dict()["nodes"][0]
    assert (top["weight"], top["prediction"], top["impurity"]) == pytest.approx((11, 9, 24))
    assert np.allclose(tree.predict(frame), [1, 1, 12, 12])


def test_a_slip_in_a_quantity_is_named():
    with pytest.raises(InputError, match="“7O0” in column “y”, row 3"):
        grow(FRAME.assign(y=["$1,200", "$5", "7O0", "$8"]), "y", criterion="sd")


@pytest.mark.filterwarnings("ignore:.*does not ask about it")
@pytest.mark.parametrize("name", ["Day", "ID"])
def test_weights_do_not_turn_row_names_into_a_feature(name):
    frame = pd.DataFrame({name: [1, 2, 3, 4], "x": [5, 5, 7, 7]})
    assert grow(frame.assign(y=list("aabb")), weight=[1, 0, 1, 1]).to_dict()["features"] == ["x"]
    assert grow(frame.assign(a=[1, 2, 1, 1], b=[1, 1, 3, 4]), weight=["a", "b"]).to_dict()["features"] == ["x"]
