import pickle
import tracemalloc

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier
from support import frame_of, methods, options, random_columns, roughly, small_tables, tables

from dtree_core import grow
from dtree_core.explain import words
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Equals
from dtree_core.model.records import Role
from dtree_core.model.routing import trace


@given(tables, options)
def test_agrees_with_the_naive_grower(table, options):
    assert grow(frame_of(*table), **options).to_dict()["nodes"] == roughly(naive.grow(*table, **options))


@pytest.mark.parametrize("criterion", ["entropy", "gini", "gain-ratio"])
def test_a_larger_table_agrees_too(criterion):
    table, options = random_columns(3, rows=4500, features=5), {"criterion": criterion, "max_depth": 2, "min_leaf": 40}
    assert grow(frame_of(*table), **options).to_dict()["nodes"] == roughly(naive.grow(*table, **options))


@given(tables, options, st.integers(0, 99))
def test_row_order_never_changes_a_tree(table, options, seed):
    frame = frame_of(*table)
    assert grow(frame.sample(frac=1, random_state=seed), **options).to_dict() == grow(frame, **options).to_dict()


@given(tables, options)
def test_a_nodes_working_finds_the_question_that_was_asked(table, options):
    for node in grow(frame_of(*table), **options):
        working = Working.of(node)
        assert working.counts.tolist() == node.counts.tolist()
        if node.question:
            assert working.winner.question == node.question == working.tied[0].question
            scores = [working.ask(split.question).score for split in working.tied]
            assert scores == pytest.approx([working.winner.score] * len(scores), abs=1e-9)
            assert all(map(working.is_tied, working.tied))
            assert working.winner.counts.tolist() == [child.counts.tolist() for child in node.children]


def naive_figures(y, parts, criterion):
    """A split's gain and its score."""
    labels = [y[row] for part in parts for row in part]
    left = sum(len(part) * naive.impurity([y[row] for row in part], criterion) for part in parts) / len(labels)
    gain = naive.impurity(labels, criterion) - left
    information = naive.impurity(range(len(parts)), "entropy", [len(part) for part in parts])
    return gain, gain / information if criterion == "gain-ratio" else gain


@given(small_tables, methods)
def test_every_tied_question_is_a_true_tie_and_none_is_missed(table, method):
    columns, y = table
    tree = grow(frame_of(columns, y), **method)
    for node in filter(lambda node: node.question, tree):
        working, rows = Working.of(node), node.rows.tolist()
        equals, as_good = set(), set()
        for column in tree.table.features:
            questions = naive.questions(columns[column.name], rows, column.is_number, method["splits"])
            splits = [parts for _, _, parts in questions if len(parts) > 1 and all(parts)]
            figures = [naive_figures(y, parts, method["criterion"]) for parts in splits]
            for parts, (gain, score) in zip(splits, figures, strict=True):
                if gain > max(figures)[0] - 1e-9 and abs(score - working.winner.score) < 1e-9:
                    as_good.add(division := (column.name, frozenset(map(frozenset, parts))))
                    if abs(gain - working.winner.gain) < 1e-9:
                        equals.add(division)
        tied = set()
        for split in working.tied:
            picked = grow_with_picks(tree.table, tree.settings, {node.trail: split.question}).at(node.trail)
            assert picked.question == split.question
            tied.add((split.question.feature, frozenset(frozenset(child.rows.tolist()) for child in picked.children)))
        assert equals <= tied <= as_good  # an equal ratio from a lower gain may fall short of C4.5's mean


@given(tables, options, st.integers(0, 99))
def test_one_case_goes_where_a_frame_of_them_goes(table, options, seed):
    columns, y = table
    tree, random = grow(frame_of(columns, y), **options), np.random.default_rng(seed)
    new = {c.name: [None, 0.5 if c.is_number else "new", *columns[c.name]] for c in tree.table.features}
    cases = [{name: pool[random.integers(len(pool))] for name, pool in new.items()} for _ in range(20)]
    assert tree.predict(pd.DataFrame(cases)).tolist() == [trace(tree, case).leaf.prediction for case in cases]


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn_where_nothing_is_tied(criterion, seed):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(20_000, 5)).round(seed + 1).astype("float32"), columns=list("abcde"))
    y = (x.a + x.b * x.c + random.normal(size=len(x))).round().clip(-2, 2).astype(int)
    tree = grow(x.assign(y=y), criterion=criterion, max_depth=4, min_leaf=50)
    assert all(len(Working.of(node).tied) == 1 for node in tree if node.question)
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=4, min_samples_leaf=50).fit(x, y)
    assert sorted(tree.impurities) == pytest.approx(sorted(theirs.tree_.impurity))
    assert (tree.predict(x) == theirs.predict(x)).all()


def test_ties_in_small_nodes_hold_beside_huge_ones():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(0, 3000, size=(60_000, 3)), columns=list("abc"))
    tree = grow(frame.assign(y=(frame.a + random.integers(0, 200, len(frame))) // 700))
    small = [node for node in tree if node.question and node.size < 8][::20]
    assert len(small) > 20
    assert [Working.of(node).winner.question for node in small] == [node.question for node in small]


@pytest.mark.parametrize(
    ("x", "y", "options", "reason"),
    [
        ([1, 2], "aa", {}, Role.PURE),
        ([1, 1], "ab", {}, Role.INSEPARABLE),
        ([1, 1], "ab", {"max_depth": 0}, Role.INSEPARABLE),
        ([None, None], "ab", {"min_leaf": 2}, Role.INSEPARABLE),
        ([1, 2], "ab", {"max_depth": 0}, Role.MAX_DEPTH),
        ([1, 2], "ab", {"min_leaf": 2}, Role.MIN_LEAF),
        ([1, 2], "ab", {"min_gain": 1.5}, Role.MIN_GAIN),
    ],
)
def test_a_leaf_knows_why_it_stopped(x, y, options, reason):
    assert grow(frame_of({"x": x}, list(y)), **options).root.reason is reason


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [
        (0.1, 0.2, 0.15),
        (-1.1, 1.2, 0.05),
        (1.0, np.nextafter(1.0, 2), 1.0),
        (-1e308, 1e308, 0.0),
        (1e-20, 3e-20, 2e-20),
        (np.nextafter(1.0, 0), 1.0, np.nextafter(1.0, 0)),
    ],
)
def test_thresholds(low, high, threshold):
    tree = grow(frame_of({"x": [low, high]}, ["a", "b"]))
    assert tree.root.question.threshold == pytest.approx(threshold, rel=2e-16, abs=0)
    assert tree.rows_right == 2


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=12))
def test_a_printed_threshold_sends_every_row_the_same_way(x):
    tree = grow(frame_of({"x": x}, ["ab"[i % 2] for i in range(len(x))]))
    for node in tree:
        if node.question:
            printed = float(words.asks(node.question, tree.table).split()[-1].replace("−", "-"))
            assert [value <= printed for value in x] == [value <= node.question.threshold for value in x]


def test_a_tree_999_deep_predicts_and_pickles():
    frame = frame_of({"x": list(range(1000))}, ["ab"[i % 2] for i in range(1000)])
    tree = pickle.loads(pickle.dumps(grow(frame)))
    assert tree.depth == 999
    assert tree.predict(frame).tolist() == frame.y.tolist()


def peak_memory(work):
    work()  # loads the compiled loops, which are not to be counted
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def test_memory_does_not_grow_with_nodes_times_classes():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(size=10_000), "y": random.integers(100, size=10_000)})
    nodes = len(grow(frame))
    peak = peak_memory(lambda: grow(frame).predict(frame))
    assert peak < nodes * 100 * 4  # four bytes for each class at each node


def test_growing_takes_less_than_five_times_the_tables_memory():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(20_000, 5))).assign(y=random.integers(2, size=20_000))
    peak = peak_memory(lambda: grow(frame))
    assert peak < 5 * frame.memory_usage().sum()


def test_a_pick_is_taken_only_while_it_ties():
    tree = grow(frame_of({"p": [1, 2, 3, 4], "q": list("aabb"), "r": [1, 3, 2, 4]}, list("xxyy")))
    assert tree.root.question == Equals("q", "a")
    for pick, asked in (AtMost("p", 2.5), AtMost("p", 2.5)), (AtMost("r", 1.5), Equals("q", "a")):
        assert grow_with_picks(tree.table, tree.settings, {(): pick}).root.question == asked


def test_equal_gains_with_different_ratios_are_no_tie():
    working = Working.of(grow(frame_of({"x": list(range(7))}, list("abbaaba")), criterion="gain-ratio").root)
    assert [(split.question.threshold, round(split.score, 3)) for split in working.tied] == [(0.5, 0.216), (5.5, 0.216)]
    assert not working.is_tied(working.ask(AtMost("x", 2.5)))
