"""Forests and boosting, beside the single grower, Li Hang's examples and scikit-learn."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from any_tree import whole_trees
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier
from support import CASES, tables

from dtree_core import InputError, grow
from dtree_core.learn import forest
from dtree_core.learn.adaboost import adaboost
from dtree_core.learn.forest import grow_forest
from dtree_core.learn.gradient import gradient_boost
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.plan import Plan
from dtree_core.model.routing import trace
from dtree_core.model.settings import Settings

GROWERS = {"bagging": grow_forest, "forest": grow_forest, "adaboost": adaboost, "gradient": gradient_boost}


def table_of(frame, criterion="entropy", **more):
    return grow(frame, frame.columns[-1], criterion=criterion, max_depth=0, **more).table


def noisy(target, rows=400, features=6, seed=0):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(rows, features)).astype("float32")).add_prefix("x")
    y = x.x0 + x.x1 * x.x2 + random.normal(size=rows)
    return x.assign(y=y if target == "quantity" else pd.qcut(y, target, list("abcd")[:target]).astype(str))


def shape(tree):
    return [(node.question, approx(node.size)) for node in tree]


def answers(many, table):
    return many.table.target.answers(many.predictions(many.totals(table.columns, len(table))))


@pytest.mark.usefixtures("either_way")
@settings(max_examples=60)
@given(whole_trees(tables), st.sampled_from(list(GROWERS)))
def test_each_tree_is_the_one_that_its_own_table_grows_and_their_amounts_add_up(single, kind):
    table = single.table
    kind = kind if table.classes or kind != "adaboost" else "gradient"
    many = GROWERS[kind](table, single.settings, Plan(kind, trees=3))
    by_hand = np.tile(many.start, (len(table), 1))
    for tree, totals, amounts in many.members:
        assert shape(tree) == shape(grow_tree(tree.table, tree.settings))
        for node in filter(lambda node: node.question, tree):
            working = Working.of(node)
            assert working.winner.question == node.question
            assert {split.question.feature for split in working.candidates} <= set(working.allowed)
        for row in range(len(table)):
            end = trace(tree, table.case(row)).leaf.index
            by_hand[row, totals[end]] += amounts[end]
    *_, last_stage = many.stages(table.columns, len(table))
    assert many.totals(table.columns, len(table)) == approx(by_hand) == last_stage


def test_the_same_seed_gives_the_same_trees_on_any_number_of_threads_and_in_any_size_of_forest(monkeypatch):
    monkeypatch.setattr(forest, "LEAST_CELLS_FOR_THREADS", 0)
    table = table_of(noisy(2))

    def shapes(trees, jobs, seed=5):
        return [shape(tree) for tree in grow_forest(table, Settings(), Plan("forest", trees, seed=seed), jobs).trees]

    assert shapes(20, jobs=3)[:10] == shapes(10, jobs=1) != shapes(10, jobs=1, seed=6)


@pytest.mark.parametrize(("target", "criterion", "drawn"), [(2, "gini", 3), ("quantity", "variance", 4)])
def test_nodes_draw_their_features_evenly_and_apart_from_their_parents(target, criterion, drawn):
    table = table_of(noisy(target, rows=100, features=12), criterion)
    nodes = [
        (set(Working.of(node).allowed), set(Working.of(node.parent).allowed))
        for tree in grow_forest(table, Settings(criterion, max_depth=3), Plan("forest", 150)).trees
        for node in tree
        if node.question and node.parent
    ]
    assert {len(own) for own, _ in nodes} == {drawn}
    times = Counter(feature for own, _ in nodes for feature in own)
    assert list(times.values()) == approx([len(nodes) * drawn / 12] * 12, rel=0.25)
    assert np.mean([len(own & above) for own, above in nodes]) == approx(drawn * drawn / 12, rel=0.12)


def test_a_node_draws_on_until_a_feature_separates_its_rows():
    frame = pd.DataFrame(np.zeros((20, 8))).add_prefix("x").assign(useful=range(20), y=list("ab") * 10)
    trees = grow_forest(table_of(frame), Settings(), Plan("forest", 12)).trees
    assert all(tree.rows_right == 20 for tree in trees)
    allowed = [Working.of(tree.root).allowed for tree in trees]
    assert all(len(names) == max(3, names.index("useful") + 1) for names in allowed)
    assert max(map(len, allowed)) > 3


def test_counts_give_the_forest_of_the_rows_written_out():
    frame = pd.read_csv(CASES / "textbook" / "employee_counts.csv")
    counts = frame.pop("count")
    tables = table_of(frame, weight=counts), table_of(frame.loc[frame.index.repeat(counts)])
    counted, written = (grow_forest(table, Settings(), Plan("bagging", 5)) for table in tables)
    assert list(map(shape, counted.trees)) == list(map(shape, written.trees))
    assert [*counted.out_of_bag()][-1][0].tolist() == [*written.out_of_bag()][-1][0].tolist()


def test_a_typed_sample_is_the_first_trees_and_the_rest_are_out_of_its_bag():
    table = table_of(pd.DataFrame({"x": [1, 2, 3, 4.0], "y": list("aabb")}))
    many = grow_forest(table, Settings(), Plan("bagging", 1), given=[[0, 0, 3, 0]])
    assert many.trees[0].table.weights.tolist() == [3, 0, 0, 1]
    assert [part.tolist() for part in many.out_of_bag_answers(*next(many.out_of_bag()))] == [[1, 2], [0, 1]]


def test_a_forest_scores_as_scikit_learns_does_held_out_and_out_of_bag():
    learn, test = noisy(2, rows=2000), noisy(2, rows=8000, seed=1)
    ours = grow_forest(table_of(learn), Settings("gini"), Plan("forest", 100))
    theirs = ensemble.RandomForestClassifier(oob_score=True, random_state=0).fit(learn.iloc[:, :-1], learn.y)
    assert (answers(ours, table_of(test)) == test.y).mean() == approx(theirs.score(test.iloc[:, :-1], test.y), abs=0.01)
    tickets, predicted = ours.out_of_bag_answers(*[*ours.out_of_bag()][-1])
    assert (predicted == ours.table.y[tickets]).mean() == approx(theirs.oob_score_, abs=0.015)


def test_li_hangs_adaboost():
    table = table_of(pd.read_csv(CASES / "textbook" / "adaboost.csv"))
    many = adaboost(table, Settings("error"), Plan("adaboost", 3))
    assert [tree.root.question.threshold for tree in many.trees] == [2.5, 8.5, 5.5]
    assert [one.error for one in many.played] == approx([0.3, 0.2143, 0.1818], abs=5e-5)
    assert [one.say for one in many.played] == approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert many.predictions(many.totals(table.columns, 10)).tolist() == table.y.tolist()


def test_li_hangs_boosting_tree():
    table = table_of(pd.read_csv(CASES / "textbook" / "boosting_tree.csv"), "variance")
    many = gradient_boost(table, Settings(max_depth=1), Plan("gradient", 6, rate=1))
    assert [tree.root.question.threshold for tree in many.trees] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    errors = [((totals[:, 0] - table.y) ** 2).sum() for totals in many.stages(table.columns, 10)]
    assert errors[1:] == approx([1.930, 0.801, 0.478, 0.306, 0.229, 0.172], abs=5e-4)


@pytest.mark.parametrize("classes", [2, 4])
def test_adaboost_agrees_with_scikit_learn(classes):
    frame = noisy(classes)
    ours = adaboost(table_of(frame), Settings("gini", max_depth=2), Plan("adaboost", 20))
    theirs = ensemble.AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=20, random_state=0)
    theirs.fit(frame.iloc[:, :-1], frame.y)
    assert [2 * one.say for one in ours.played] == approx(theirs.estimator_weights_)
    assert (answers(ours, ours.table) == theirs.predict(frame.iloc[:, :-1])).all()


@pytest.mark.parametrize("target", [2, 3, "quantity"])
def test_gradient_boosting_agrees_with_scikit_learn(target):
    frame, weights = noisy(target), np.random.default_rng(0).uniform(0.5, 2, 400)
    table, x = table_of(frame, "variance" if target == "quantity" else "gini", weight=weights), frame.iloc[:, :-1]
    ours = gradient_boost(table, Settings(), Plan("gradient", 20, rate=0.3))
    model = ensemble.GradientBoostingRegressor if target == "quantity" else ensemble.GradientBoostingClassifier
    theirs = model(n_estimators=20, learning_rate=0.3, random_state=0).fit(x, frame.y, sample_weight=weights)
    totals = ours.totals(table.columns, len(table))
    if target == "quantity":
        assert ours.predictions(totals) == approx(theirs.predict(x), abs=1e-6)
    else:
        assert ours.shares(totals) == approx(theirs.predict_proba(x), abs=1e-6)


def test_adaboost_stops_at_a_perfect_tree_and_at_one_no_better_than_chance():
    easy = adaboost(table_of(pd.DataFrame({"x": [1.0, 2], "y": list("ab")})), Settings(), Plan("adaboost", 9))
    assert [(one.error, one.say) for one in easy.played] == [(0, 1)]
    xor = pd.DataFrame({"p": [0.0, 0, 1, 1], "q": [0.0, 1, 0, 1], "y": list("abba")})
    stuck = adaboost(table_of(xor), Settings(), Plan("adaboost", 9))
    assert (stuck.played, stuck.dropped.error, answers(stuck, stuck.table).tolist()) == ([], 0.5, ["a"] * 4)


@pytest.mark.parametrize("kind", GROWERS)
def test_a_request_past_the_limit_is_refused_with_the_most_that_fit(kind):
    with pytest.raises(InputError, match="at most 5,000"):
        GROWERS[kind](table_of(noisy(2, rows=10_000)), Settings(), Plan(kind, 5_001))


@pytest.mark.parametrize("wrong", [{"trees": 0}, {"trees": 2.5}, {"rate": 0}, {"rate": np.nan}, {"seed": -1}])
def test_a_senseless_plan_is_refused(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        replace(Plan("forest", 1), **wrong)


def test_threads_predict_what_one_thread_does():
    frame = noisy(3, rows=5001)
    table = table_of(frame.mask(frame == frame.iloc[0]).assign(y=frame.y))
    many = grow_forest(table, Settings(), Plan("forest", 41), jobs=3)
    *_, one_by_one = many.stages(table.columns, len(table))
    assert many.totals(table.columns, len(table)).tolist() == one_by_one.tolist()
