"""Each claim about another tool, put to that tool. Weka's are skipped where it is not installed."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from other_tools import j48, needs_weka
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, export_text
from support import CASES, CRITERIA, WEIGHTS, books, frame_of, grown, options, tables, weighted_case

from dtree_core import grow
from dtree_core.classroom.library import library
from dtree_core.explain import differences, words
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings

C45 = {"criterion": "gain-ratio", "splits": "multiway"}


def lesson_tree(name, *method, **limits):
    return grow_tree(library().lessons[name].sheet.table, Settings(*method, **limits))


def reasons_at(node):
    return {reason.title: reason for reason in differences.reasons(Working.of(node))}


def figures(reason):
    return [float(figure) for figure in re.findall(r"\d+\.\d{3,}", re.sub("“.*?”", "", reason.text))]


def printed(value):
    return approx(value, abs=5.001e-4)


def frame_at(node):
    table = node.tree.table
    frame = pd.DataFrame([table.case(row) for row in node.rows])
    return frame.astype({column.name: float if column.is_number else "str" for column in table.features})


def scikit_learn(node, features=None, blanks=True, **arguments):
    """One split of the node's rows."""
    x = pd.get_dummies(frame_at(node)[features or list(node.tree.table.columns)], dummy_na=blanks)
    arguments = {"max_depth": 1, "random_state": 0, "min_samples_leaf": node.tree.settings.min_leaf} | arguments
    return DecisionTreeClassifier(**arguments).fit(x, node.tree.table.y[node.rows])


def gain_of(model):
    tree = model.tree_
    return tree.impurity[0] - np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])


def roots_by_seed(node):
    models = (scikit_learn(node, criterion="entropy", random_state=seed) for seed in range(25))
    return {(model.feature_names_in_[model.tree_.feature[0]], model.tree_.threshold[0]) for model in models}


def test_the_real_cause_comes_first_and_its_switch_gives_the_books_tree():
    tree = lesson_tree("play_tennis")
    first = differences.reasons(Working.of(tree.root))[0]
    assert (first.title, figures(first)) == ("One branch for each value", [0.247, 0.247])
    book = grow_tree(tree.table, first.switch.settings)
    assert (words.asks(book.root.question, book.table), book.leaf_count) == ("Outlook", 5)


@given(tables, options)
def test_a_switch_gives_the_question_and_the_figure_that_its_reason_names(table, options):
    tree = grow(frame_of(*table), **options)
    found = differences.reasons(Working.of(tree.root))
    assert found or not tree.depth
    assert [r.changes_the_tree for r in found] == sorted((r.changes_the_tree for r in found), reverse=True)
    for reason in found:
        if named := re.search("“([^”]*)” (?:wins|ties for first place) here", reason.text):
            assert reason.switch.settings != tree.settings
            winner = Working.of(grow_tree(tree.table, reason.switch.settings).root).winner
            assert (named[1], figures(reason)[-1]) == (words.asks(winner.question, tree.table), printed(winner.score))


@settings(max_examples=80)
@given(tables, options)
def test_the_gains_that_are_given_as_scikit_learns_are_its_own(table, options):
    tree = grow(frame_of(*table), **options)
    criterion = "gini" if options["criterion"] == "gini" else "entropy"
    for node in [node for node in tree if node.question][:2]:
        found = reasons_at(node)
        if reason := found.get("Gini by default"):
            assert figures(reason) == [printed(gain_of(scikit_learn(node)))]
        if "One-hot columns" in found and (named := re.search(r"(\w+) gains at most", found["One-hot columns"].text)):
            theirs = gain_of(scikit_learn(node, [named[1]], criterion=criterion))
            assert figures(found["One-hot columns"])[0] == printed(theirs)


@pytest.mark.parametrize("least", [0.02, 0.05])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_scikit_learn_stops_where_the_least_gain_is_said_to_stop_it(criterion, least):
    tree = lesson_tree("iris", criterion, min_gain=least)
    x = frame_at(tree.root)
    model = DecisionTreeClassifier(criterion=criterion, min_impurity_decrease=least, random_state=0)
    reached = model.fit(x, tree.table.y).decision_path(x).toarray().T
    is_leaf = {tuple(np.flatnonzero(rows)): model.tree_.children_left[at] < 0 for at, rows in enumerate(reached)}
    shared = [node for node in tree if node.question and tuple(node.rows) in is_leaf]
    stops = ["So it stops here" in reasons_at(node)["The least gain"].text for node in shared]
    assert stops == [is_leaf[tuple(node.rows)] for node in shared]
    assert any(stops)


def test_scikit_learn_draws_lots_between_columns_only():
    between = lesson_tree("credit_card").root
    assert "random order" in reasons_at(between)["Tied questions"].text
    assert len(roots_by_seed(between)) == 3
    values = grow(frame_of({"x": list("ppqqrr")}, list("aabbcc"))).root
    assert "random order" in reasons_at(values)["Tied questions"].text
    assert len(roots_by_seed(values)) == 3
    within = grow(frame_of({"x": [1.0, 2.0, 3.0, 4.0], "z": [1.0, 2.0, 1.0, 2.0]}, list("abba"))).root
    assert "the same one every time" in reasons_at(within)["Tied questions"].text
    assert len(roots_by_seed(within)) == 1


def test_a_tie_that_scikit_learn_does_not_have_says_nothing_of_it():
    assert "scikit" not in reasons_at(lesson_tree("credit_card", "gain-ratio").root)["Tied questions"].text


def test_scikit_learn_turns_a_text_question_round():
    root = lesson_tree("play_tennis").root
    model = scikit_learn(root, criterion="entropy", blanks=False)
    written = re.search("“(.*)”", reasons_at(root)["One-hot columns"].text)[1]
    assert written in export_text(model, feature_names=model.feature_names_in_, decimals=1)
    assert model.tree_.n_node_samples[model.tree_.children_left[0]] == root.child(1).size


def test_get_dummies_loses_the_question_about_blanks():
    root = grow(frame_of({"x": ["p", "p", "q", "q", "r", None, None]}, list("aaaaabb")), criterion="gini").root
    assert "cannot ask if x is blank" in reasons_at(root)["One-hot columns"].text
    assert gain_of(scikit_learn(root, blanks=False)) < Working.of(root).winner.gain


@pytest.mark.parametrize("pair", [(1e9, 1e9 + 1), (1e-8, 3e-8), (1e6, 1e6 + 1), (1e-6, 2e-6)])
def test_scikit_learn_cannot_cut_between_close_numbers(pair):
    root = grow(frame_of({"x": [*pair, *pair]}, list("abab"))).root
    assert ("Close numbers" in reasons_at(root)) == (scikit_learn(root).get_depth() == 0)


def test_a_set_is_named_where_it_beats_every_single_value_and_one_click_asks_it():
    tree = grow(CASES / "awkward" / "four_colours.csv", criterion="gini")
    reason = reasons_at(tree.root)["Sets of values"]
    assert (reason.changes_the_tree, figures(reason)[0]) == (True, 0.5)
    cart = grow_tree(tree.table, reason.switch.settings)
    assert words.asks(cart.root.question, cart.table) == "Color is one of Blue, Yellow"
    assert "Sets of values" not in reasons_at(cart.root)
    assert "cannot ask about a set of values of Color" in reasons_at(cart.root)["One-hot columns"].text


def test_one_click_shares_the_blanks_and_another_gathers_them_again():
    tree = lesson_tree("penguins")
    reason = reasons_at(tree.root)["C4.5's discount for blanks"]
    assert "342/344 × 0.811 ≈ 0.807" in reason.text
    shared = grow_tree(tree.table, reason.switch.settings)
    assert reasons_at(shared.root)["Blanks as a value"].switch.settings == tree.settings


def test_a_quantitys_other_figures_are_those_of_other_books():
    frame = pd.read_csv(CASES / "textbook" / "golf_hours.csv")
    hours, found = frame.iloc[:, -1], reasons_at(grow(frame, criterion="variance").root)
    assert figures(found["n or n − 1"]) == printed([hours.var(), hours.var(ddof=0), hours.std(), hours.std(ddof=0)])
    assert figures(found["Sums, not means"])[0] == printed(((hours - hours.mean()) ** 2).sum())
    assert figures(found["One branch for each value"]) == [1.662, 1.662]


@given(tables, options, books, st.sampled_from(CRITERIA), st.sampled_from(WEIGHTS), st.integers(0, 99))
def test_every_method_has_its_reasons_and_each_switch_changes_something(table, options, book, criterion, pool, seed):
    columns, y, weight = weighted_case(table, criterion, pool, seed)
    tree = grown(columns, y, **options | book | {"criterion": criterion, "weight": weight})
    for node in [node for node in tree if node.question][:2]:
        assert len(differences.side_by_side(Working.of(node)).header) == (5 if tree.table.classes else 3)
        for reason in reasons_at(node).values():
            assert tree.table.classes or not re.search(r"\b(class|mix|entropy|Gini|J48)", reason.text)
            if reason.switch:
                assert tree.settings != reason.switch.settings == reason.switch.settings.suited_to(tree.table.target)


@needs_weka
def test_j48_prints_a_value_of_the_whole_table_as_its_threshold():
    # The node's own rows jump from 2 to 8. The 4 is in the other branch.
    columns = {"kind": list("p" * 8 + "q" * 8), "x": [1.0, 1, 2, 2, 8, 8, 9, 9, 1, 1, 2, 4, 8, 8, 9, 9]}
    tree = grow(frame_of(columns, list("aaaabbbb" + "c" * 8)), **C45)
    assert "not above it, 4." in reasons_at(tree.at((0,)))["A threshold at a data value"].text
    assert "|   x <= 4: a (4.0)" in j48(tree)


@needs_weka
def test_j48_never_asks_a_question_that_gains_nothing():
    tree = grow(frame_of({"x": list("ppqq") * 4, "z": list("pqpq") * 4}, list("abba") * 4), **C45)
    assert "No gain" in reasons_at(tree.root)
    assert j48(tree, "-U") == [": a (16.0/8.0)"]


@needs_weka
def test_j48_discounts_for_blanks():
    # Where it is filled in, x is perfect, and so are its blanks. Only the discount puts it behind z.
    columns = {"x": ["p"] * 4 + [None] * 12 + ["q"] * 4, "z": ["p"] * 15 + ["q"] * 5}
    tree = grow(frame_of(columns, ["a"] * 16 + ["b"] * 4), splits="multiway")
    shared = grow_tree(tree.table, reasons_at(tree.root)["C4.5's discount for blanks"].switch.settings)
    assert (tree.root.question.feature, shared.root.question.feature) == ("x", "z")
    assert j48(tree, "-U")[0].startswith("z = p")


@needs_weka
def test_j48s_own_rules():
    lone = grow(frame_of({"x": list("pppppq")}, list("aaaaab")), **C45)
    assert "at least 2 rows in each of two branches, and it prunes" in reasons_at(lone.root)["Weka's own rules"].text
    assert (len(j48(lone, "-U")), len(j48(lone, "-U", "-M", "1"))) == (1, 2)
    weak = grow(frame_of({"x": list("pppppqqqqq")}, list("aaabbaabbb")), **C45)
    assert (len(j48(weak)), len(j48(weak, "-U"))) == (1, 2)


@needs_weka
@pytest.mark.parametrize(("labels", "is_asked"), [("aaabaababb", True), ("bbabbaabaa", False)])
def test_j48_lowers_a_numbers_gain(labels, is_asked):
    tree = grow(frame_of({"x": [*map(float, range(10))]}, list(labels)), min_leaf=2, **C45)
    working = Working.of(tree.root)
    assert "log₂(the cuts that it tried) ÷ the rows" in reasons_at(tree.root)["Weka's own rules"].text
    assert (working.winner.gain > np.log2(len(working.sweep("x").gain)) / 10) == is_asked
    assert (len(j48(tree, "-U")) > 1) == is_asked
