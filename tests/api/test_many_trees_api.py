"""Forests and boosting, from Python."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from support import ROOT

from dtree_core import DecisionTree, InputError, adaboost, gradient_boost, grow_forest, read_table

TENNIS = read_table(ROOT / "data" / "play_tennis.csv")
TEN_POINTS = pd.DataFrame({"x": range(10), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]})
GROWERS = [grow_forest, adaboost, gradient_boost]


def noisy(rows=60):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 3)).astype("float32"), columns=list("abc"))
    return frame.assign(y=frame["a"] * 3.0 + random.normal(size=rows))


def test_adaboost_on_ten_points():
    model = adaboost(TEN_POINTS, "y", trees=3)
    data = model.to_dict()
    assert data["ensemble"] == "adaboost"
    assert [tree["nodes"][0]["split"]["threshold"] for tree in data["trees"]] == [2.5, 8.5, 5.5]
    assert [tree["error"] for tree in data["trees"]] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [round(tree["say"], 4) for tree in data["trees"]] == [0.4236, 0.6496, 0.752]
    assert model.predict(TEN_POINTS).tolist() == TEN_POINTS["y"].tolist()
    assert model.predict({"x": 4}) == -1
    assert model.predict_proba({"x": 0})[1] == pytest.approx((0.4236 + 0.6496) / 1.8253, abs=1e-4)


def test_gradient_boosting_scores_as_scikit_learn_does():
    frame = noisy()
    theirs = GradientBoostingRegressor(n_estimators=5, learning_rate=0.5, max_depth=1).fit(
        frame[list("abc")], frame["y"]
    )
    ours = gradient_boost(frame, "y", 5, np.float64(0.5), 1)
    assert ours.score(frame) == pytest.approx(theirs.score(frame[list("abc")], frame["y"]))
    assert ours.importances.tolist() == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("grower", GROWERS)
def test_each_takes_the_options_of_grow_and_pickles(grower):
    model = grower(TENNIS, "PlayTennis", trees=4, method="ID3", ignore="Wind", weight=[2] * 14, max_depth=2)
    assert list(model.importances.index) == ["Outlook", "Temperature", "Humidity"]
    assert model.importances.sum() == pytest.approx(1)
    assert all(isinstance(tree, DecisionTree) and tree.depth <= 2 and tree.settings.is_multiway for tree in model.trees)
    assert all("Node 1" in str(tree.explain()) for tree in model.trees)
    shares = model.predict_proba(TENNIS)
    assert shares.idxmax(axis=1).tolist() == model.predict(TENNIS).tolist()
    assert model.score(TENNIS) == (model.predict(TENNIS) == TENNIS["PlayTennis"]).mean()
    assert pickle.loads(pickle.dumps(model)).predict_proba(TENNIS).equals(shares)
    assert model.predict(TENNIS.iloc[:0]).tolist() == []


@pytest.mark.parametrize("is_quantity", [False, True])
def test_out_of_bag_rows_are_answered_by_the_trees_that_did_not_draw_them(is_quantity):
    frame = noisy() if is_quantity else noisy().assign(y=lambda frame: (frame["y"] > 0).astype(int))
    forest = grow_forest(frame, "y", trees=3, features="all")
    said = pd.DataFrame([np.where(tree.table.weights, np.nan, tree.predict(frame)) for tree in forest.trees]).mean()
    said, truly = said.dropna(), frame["y"][said.notna()]
    if is_quantity:
        expected = 1 - ((truly - said) ** 2).sum() / ((truly - truly.mean()) ** 2).sum()
    else:
        expected = ((said > 0.5) == truly).mean()
    assert forest.out_of_bag_score == pytest.approx(expected)


def test_one_row_is_never_out_of_bag():
    assert math.isnan(grow_forest(TEN_POINTS.iloc[:1], "y", trees=3).out_of_bag_score)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: grow_forest(TENNIS, jobs=-1), "None for every core"),
        (lambda: grow_forest(TENNIS, features="sqrt"), 'a number, "all"'),
        (lambda: grow_forest(TENNIS, trees=0), "number of trees"),
        (lambda: gradient_boost(TENNIS, rate="fast"), "The rate"),
        (lambda: adaboost(noisy(), "y"), "Use gradient boosting"),
        (lambda: adaboost(TENNIS, trees=2).export("png"), r"trees\[0\].export\('png'\)"),
        (lambda: gradient_boost(noisy(), "y", trees=2).predict_proba(noisy()), "is a quantity"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_misspelled_option_is_not_ignored():
    with pytest.raises(TypeError, match="no option 'min_leaves'"):
        grow_forest(TENNIS, min_leaves=2)


@pytest.mark.parametrize("grower", GROWERS)
def test_a_case_is_explained_up_to_its_prediction(grower):
    model = grower(TENNIS, trees=7)
    for _, case in TENNIS.iloc[1:3].iterrows():
        explained = model.explain(case)
        assert model.predict(case) in str(explained).splitlines()[-1]
        assert "<table" in explained._repr_html_()


@pytest.mark.parametrize("grower", GROWERS)
def test_the_working_does_not_grow_with_hundreds_of_trees(grower):
    many, more = (grower(TENNIS, trees=trees) for trees in (510, 800))
    for case in None, TENNIS.iloc[0]:
        assert len(str(more.explain(case))) < 1.1 * len(str(many.explain(case)))
    assert "Showing 3 of 510 trees" in str(many.explain())


def test_the_working_says_what_was_asked_for():
    assert "Method: Random forest, 2 trees from seed 7. Each tree: " in grow_forest(TENNIS, trees=2, seed=7).export(
        "text"
    )
    assert "Method: AdaBoost, at most 1 round." in adaboost(TENNIS, trees=1).export("text")
    assert "Method: Gradient boosting, 2 rounds at a rate of 0.5." in gradient_boost(TENNIS, None, 2, 0.5).export(
        "html"
    )
