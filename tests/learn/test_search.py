"""The search on weighted rows and on a quantity, compiled and not, beside the naive grower and scikit-learn."""

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import CASES, CRITERIA, WEIGHTS, frame_of, grown, options, random_columns, roughly, tables, weighted_case

from dtree_core import InputError, grow, read_table
from dtree_core.classroom.library import library
from dtree_core.learn import tally
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.settings import METHODS, Settings


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("rows_each", [1, 10**9], ids=["tallied", "sorted"])
@given(tables, options, st.sampled_from(CRITERIA), st.sampled_from(WEIGHTS), st.integers(0, 99))
def test_agrees_with_the_naive_grower(rows_each, table, options, criterion, pool, seed):
    columns, y, weight = weighted_case(table, criterion, pool, seed)
    options = options | {"criterion": criterion, "weight": weight}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tally, "LEAST_ROWS_EACH", rows_each)
        assert grown(columns, y, **options).to_dict()["nodes"] == roughly(naive.grow(columns, y, **options))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("pool", WEIGHTS[::2])
def test_no_cut_that_is_passed_over_could_have_won(criterion, pool):
    """A node's sweep scores every cut. Growing skips most of them."""
    random = np.random.default_rng(len(pool))
    x = pd.DataFrame(random.normal(size=(3000, 4)), columns=list("abcd")).round({"b": 0, "c": 1})
    y = x.a * x.b + x.c + random.normal(size=len(x))
    frame = x.mask(random.random(x.shape) < 0.05).assign(y=y if criterion in naive.FOR_A_QUANTITY else y.round() % 7)
    tree = grow(frame, criterion=criterion, max_depth=5, min_leaf=3, weight=random.choice(pool, len(x)))
    for node in filter(lambda node: node.question, tree):
        working = Working.of(node)
        for offer in working.candidates:
            assert offer.gain == pytest.approx(working.sweep(offer.question.feature).gain.max(), abs=1e-9)
        assert working.winner.question == node.question


@given(tables, options, st.sampled_from(CRITERIA), st.integers(0, 99))
def test_counts_give_the_tree_of_the_rows_written_out(table, options, criterion, seed):
    columns, y, weight = weighted_case(table, criterion, WEIGHTS[1], seed)
    frame, options = frame_of(columns, y), options | {"criterion": criterion}
    written_out = grow(frame.loc[frame.index.repeat(weight)], **options).to_dict()
    assert grow(frame.assign(n=weight), "y", weight="n", **options).to_dict() == roughly(written_out)


@given(tables, options, st.sampled_from(["variance", "sd"]), st.sampled_from([(1e9, 1), (0, 1e-9), (-5, -1e12)]))
def test_shifting_or_scaling_a_quantity_never_changes_the_tree(table, options, criterion, change):
    columns, labels = table
    y, (shift, scale) = np.array([int(label[1]) ** 2 for label in labels]), change
    options = options | {"criterion": criterion, "min_gain": 0}
    before, after = (grown(columns, values, **options) for values in (y, shift + y * scale))
    assert [node.question for node in after] == [node.question for node in before]
    assert after.predictions == pytest.approx(shift + before.predictions * scale, rel=1e-12)


@pytest.mark.parametrize(("criterion", "weight"), [("entropy", 1), ("gini", 0.1), ("entropy", 0.1), ("sd", 0.1)])
def test_ties_hold_at_a_million_rows(criterion, weight):
    random = np.random.default_rng(0)
    x = random.permutation(1_000_000).astype(float)
    y = (x + random.normal(size=len(x)) * 2e5 > 3e5) * (1.1 + (criterion == "sd") * random.random(len(x)))
    for columns in {"up": x, "down": -x}, {"down": -x, "up": x}:
        tree = grow(pd.DataFrame(columns | {"y": y}), criterion=criterion, max_depth=1, weight=np.full(len(x), weight))
        assert tree.root.question.feature == next(iter(columns))


@pytest.mark.parametrize("criterion", ["entropy", "gini", "variance"])
def test_agrees_with_scikit_learn_on_weighted_rows(criterion):
    random = np.random.default_rng(5)
    x = pd.DataFrame(random.normal(size=(20_000, 4)).astype("float32"), columns=list("abcd")).round({"d": 0})
    y, weight = x.a + x.b * x.d + random.normal(size=len(x)), random.uniform(0.1, 3, len(x))
    if criterion == "variance":
        theirs = DecisionTreeRegressor(max_depth=4)
    else:
        y, theirs = y.round().clip(-2, 2), DecisionTreeClassifier(criterion=criterion, max_depth=4)
    tree = grow(x.assign(y=y), criterion=criterion, max_depth=4, weight=weight)
    theirs.fit(x, y, sample_weight=weight)
    assert sorted(tree.impurities) == pytest.approx(sorted(theirs.tree_.impurity), abs=1e-9)
    assert tree.predict(x) == pytest.approx(theirs.predict(x))


def textbook(name, **options):
    return grow(read_table(CASES / "textbook" / f"{name}.csv"), **options)


def gains(tree):
    return {offer["feature"]: offer["gain"] for offer in tree.to_dict()["nodes"][0]["candidates"]}


def test_han_and_kambers_employee_counts():
    tree = textbook("employee_counts", target="status", weight="count", splits="multiway")
    assert (tree.to_dict()["nodes"][0]["counts"], tree.to_dict()["rows"]) == ({"junior": 113, "senior": 52}, 165)
    assert tree.root.impurity == pytest.approx(0.899, abs=1e-3)
    assert gains(tree) == pytest.approx({"salary": 0.5375, "age": 0.4247, "department": 0.0486}, abs=1e-4)


def test_tans_count_for_each_class():
    tree = textbook("class_counts", weight=["C1", "C2"], criterion="error", max_depth=2)
    assert gains(tree) == pytest.approx({"X": 0, "Y": 0.1, "Z": 0.2})
    assert (tree.table.classes, tree.rows_right / tree.root.size) == (("C1", "C2"), 0.7)


def test_sayads_golf_hours():
    tree = textbook("golf_hours", criterion="sd", splits="multiway")
    assert tree.root.impurity == pytest.approx(9.32, abs=5e-3)
    assert gains(tree) == pytest.approx({"Outlook": 1.662, "Temp": 0.480, "Wind": 0.282, "Humidity": 0.272}, abs=1e-3)


def test_li_hangs_regression():
    tree = textbook("regression", criterion="variance", max_depth=2)
    assert [node.question.threshold for node in tree if node.question] == [5.5, 3.5, 7.5]
    assert tree.predict(pd.DataFrame({"x": [1, 5]})) == pytest.approx([4.72, 5.57])
    assert "4.72" in tree._repr_svg_()


def test_a_many_valued_feature_is_left_out_of_the_mean_gain():
    """Weka's J48 takes Leaves home too."""
    tree = grow_tree(library().lessons["identifier"].sheet.table, METHODS["C4.5"].settings())
    assert (tree.root.question.feature, Working.of(tree.root).left_out_of_mean) == ("Leaves home", ["Ticket"])


def test_a_reweighted_table_shares_its_features():
    table = grow(frame_of(*random_columns(1, 30))).table
    assert grow_tree(table.weighted(np.arange(30) % 3), Settings()).table.features is table.features


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weight": [1, -1, 1]}, "Row 2 has -1"),
        ({"weight": [1, np.nan, 1]}, "Row 2 has a blank"),
        ({"weight": [1, 2]}, "has 3 rows"),
        ({"weight": [0, 0, 0]}, "Every row has a weight of 0"),
        ({"weight": "y"}, "there is text in “y”"),
        ({"weight": "z"}, "no column “z”"),
        ({"weight": "x", "target": "x"}, "both the target and the weight"),
        ({"criterion": "sd"}, "“y” holds text"),
    ],
)
def test_bad_weights_and_quantities_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        grow(pd.DataFrame({"x": [1, 2, 3], "y": list("aab")}), **options)
