"""The trees as scikit-learn's estimators."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks
from support import CASES, ROOT

from dtree_core import InputError, grow, read_table
from dtree_core.estimators import TreeClassifier, TreeRegressor

TENNIS = read_table(ROOT / "data" / "play_tennis.csv")
X, Y = TENNIS[["Outlook", "Temperature", "Humidity", "Wind"]], TENNIS.iloc[:, -1]


@parametrize_with_checks([TreeClassifier(), TreeRegressor()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [TreeClassifier, TreeRegressor])
def test_column_names_are_checked(estimator):
    check_dataframe_column_names_consistency(estimator.__name__, estimator())


def test_text_and_weights_give_the_tree_that_grow_gives():
    frame = read_table(CASES / "textbook" / "employee_counts.csv")
    model = TreeClassifier(method="ID3").fit(frame.drop(columns=["status", "count"]), frame.status, frame["count"])
    assert model.tree_.to_dict() == grow(frame, "status", weight="count", method="ID3").to_dict()
    assert "The target is “status”" in str(model.tree_.explain())


def test_nothing_is_guessed_and_the_callers_frame_is_left_alone(recwarn):
    frame = pd.DataFrame({"ID": [1, 2, 3, 4], "count": [2, 3, 2, 5], "y": list("wxyz")})
    before = frame.copy()
    model = TreeRegressor().fit(frame, [0, 1, 0, 1])
    assert list(model.tree_.table.columns) == ["ID", "count", "y"]
    assert (model.tree_.root.size, model.tree_.root.mean) == (4, 0.5)
    assert frame.equals(before)
    assert not frame.attrs
    assert not recwarn.list


def test_rows_that_mix_numbers_and_text():
    rows = [[1, "a"], [2, "a"], [8, "b"], [9, None]]
    model = TreeClassifier().fit(rows, ["p", "q", "q", "q"])
    assert [column.is_number for column in model.tree_.table.features] == [True, False]
    assert model.predict([[1.2, "a"]]).tolist() == ["p"]


def test_the_shares_are_in_the_order_of_classes_():
    model = TreeClassifier().fit([[1], [2], [3], [4]], ["b", "C", "10", "9"], sample_weight=[1, 1, 1, 0])
    assert model.classes_.tolist() == ["10", "9", "C", "b"]
    assert model.predict_proba([[1], [2], [3]]).tolist() == np.eye(4)[[3, 2, 0]].tolist()


def test_a_pipeline_in_a_grid_search():
    fill = make_column_transformer((SimpleImputer(strategy="most_frequent"), ["Outlook"]), remainder="passthrough")
    grid = {"treeclassifier__max_depth": np.array([0, 2]), "treeclassifier__method": ["ID3", "CART"]}
    many, answers = pd.concat([X] * 3), pd.concat([Y] * 3)
    search = GridSearchCV(make_pipeline(fill, TreeClassifier()), grid, cv=3, error_score="raise").fit(many, answers)
    assert search.best_params_ == {"treeclassifier__max_depth": 2, "treeclassifier__method": "ID3"}
    assert search.score(X, Y) == 1


def test_pruning_is_a_parameter():
    assert TreeClassifier(alpha=np.float64(1)).fit(X, Y).tree_.leaf_count == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"criterion": "sd"}, "TreeRegressor"),
        ({"prune": "reduced-error"}, "validation"),
        ({"prune": "pessimistic", "alpha": 1}, "Alpha"),
    ],
)
def test_a_senseless_parameter_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        TreeClassifier(**options).fit(X, Y)
