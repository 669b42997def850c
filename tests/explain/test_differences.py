"""Each claim about another tool, put to that tool. Weka's are skipped where it is not installed."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, export_text
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.classroom.library import library
from dtree_core.explain import differences, words
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings

WEKA = Path("/usr/share/java/weka.jar")
C45 = {"criterion": "gain-ratio", "splits": "multiway"}
needs_weka = pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")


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


@pytest.mark.parametrize("seed", range(40))
def test_sets_of_values_against_every_set(seed):
    random = np.random.default_rng(seed)
    x = random.choice(list("pqrstu")[: random.integers(3, 7)], 24).tolist()
    y = random.choice(list("abc")[: random.integers(2, 4)], 24).tolist()

    def gain(values):
        sides = [[label for value, label in zip(x, y, strict=True) if (value in values) == side] for side in (1, 0)]
        return naive.impurity(y, "gini") - sum(len(side) * naive.impurity(side, "gini") for side in sides) / len(y)

    values = sorted(set(x))
    single = max(map(gain, values))
    several = [gain(chosen) for size in range(2, len(values) - 1) for chosen in itertools.combinations(values, size)]
    reason = reasons_at(grow(frame_of({"x": x}, y), criterion="gini").root).get("Sets of values")
    assert bool(reason) == (max(several, default=-1) > single - 1e-9)
    if reason:
        assert figures(reason) == printed([max(several), single])
        assert gain(re.split(", | or ", re.search("“x is (.*)”", reason.text)[1])) == approx(max(several))


def test_sets_of_many_values_are_not_ruled_out():
    root = grow(frame_of({"x": list("abcdefghijklmn") * 2}, list("pq") * 14), criterion="gini").root
    assert "values of x may gain more" in reasons_at(root)["Sets of values"].text


def test_the_discount_for_blanks_is_in_bits_under_gini_too():
    by_gini, by_ratio = (lesson_tree("penguins", criterion).root for criterion in ("gini", "gain-ratio"))
    assert "342/344 × 0.811 ≈ 0.807" in reasons_at(by_gini)["C4.5's discount for blanks"].text
    assert reasons_at(by_gini)["C4.5's discount for blanks"] == reasons_at(by_ratio)["C4.5's discount for blanks"]


@pytest.fixture
def j48(tmp_path):
    def run(tree, *flags):
        """The lines of the tree that it prints."""
        table, file = tree.table, tmp_path / "table.arff"
        lines = ["@relation table"]
        for column in table.features:
            kind = "numeric" if column.is_number else f"{{{','.join(filter(None, column.categories))}}}"
            lines.append(f"@attribute '{column.name}' {kind}")
        lines += [f"@attribute class {{{','.join(table.classes)}}}", "@data"]
        for row in range(len(table)):
            cells = ["?" if value is None else str(value) for value in table.case(row).values()]
            lines.append(",".join([*cells, table.classes[table.y[row]]]))
        file.write_text("\n".join(lines), encoding="utf-8")
        command = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-t", file, "-no-cv", *flags]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
        return re.search(r"(?s)-{18}\n(.*?)Number of Leaves", output)[1].strip().splitlines()

    return run


@needs_weka
def test_j48_prints_a_value_of_the_whole_table_as_its_threshold(j48):
    # The node's own rows jump from 2 to 8. The 4 is in the other branch.
    columns = {"kind": list("p" * 8 + "q" * 8), "x": [1.0, 1, 2, 2, 8, 8, 9, 9, 1, 1, 2, 4, 8, 8, 9, 9]}
    tree = grow(frame_of(columns, list("aaaabbbb" + "c" * 8)), **C45)
    assert "not above it, 4." in reasons_at(tree.at((0,)))["A threshold at a data value"].text
    assert "|   x <= 4: a (4.0)" in j48(tree)


@needs_weka
def test_j48_never_asks_a_question_that_gains_nothing(j48):
    tree = grow(frame_of({"x": list("ppqq") * 4, "z": list("pqpq") * 4}, list("abba") * 4), **C45)
    assert "No gain" in reasons_at(tree.root)
    assert j48(tree, "-U") == [": a (16.0/8.0)"]


@needs_weka
def test_j48_discounts_for_blanks(j48):
    # Where it is filled in, x is perfect, and so are its blanks. Only the discount puts it behind z.
    columns = {"x": ["p"] * 4 + [None] * 12 + ["q"] * 4, "z": ["p"] * 15 + ["q"] * 5}
    tree = grow(frame_of(columns, ["a"] * 16 + ["b"] * 4), splits="multiway")
    kept, _, discounted = figures(reasons_at(tree.root)["C4.5's discount for blanks"])
    assert kept > Working.of(tree.root).candidates[1].gain > discounted
    assert j48(tree, "-U")[0].startswith("z = p")


@needs_weka
def test_j48s_own_rules(j48):
    lone = grow(frame_of({"x": list("pppppq")}, list("aaaaab")), **C45)
    assert "at least 2 rows in each of two branches, and it prunes" in reasons_at(lone.root)["Weka's own rules"].text
    assert (len(j48(lone, "-U")), len(j48(lone, "-U", "-M", "1"))) == (1, 2)
    weak = grow(frame_of({"x": list("pppppqqqqq")}, list("aaabbaabbb")), **C45)
    assert (len(j48(weak)), len(j48(weak, "-U"))) == (1, 2)


@needs_weka
@pytest.mark.parametrize(("labels", "is_asked"), [("aaabaababb", True), ("bbabbaabaa", False)])
def test_j48_lowers_a_numbers_gain(j48, labels, is_asked):
    tree = grow(frame_of({"x": [*map(float, range(10))]}, list(labels)), min_leaf=2, **C45)
    working = Working.of(tree.root)
    assert "log₂(the cuts that it tried) ÷ the rows" in reasons_at(tree.root)["Weka's own rules"].text
    assert (working.winner.gain > np.log2(len(working.sweep("x").gain)) / 10) == is_asked
    assert (len(j48(tree, "-U")) > 1) == is_asked
