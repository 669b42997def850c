"""What a tree can do for a Python program."""

import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from any_tree import trees
from hypothesis import given, settings
from support import CASES, ROOT, tables

from dtree_core import DecisionTree, InputError, grow, read_table
from dtree_core.cli import main
from dtree_core.render.exports import FORMATS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TENNIS, GOLF = ROOT / "data" / "play_tennis.csv", CASES / "textbook" / "golf_hours.csv"
EMPLOYEES = CASES / "textbook" / "employee_counts.csv"
SECRETARY = {"department": "secretary", "age": "26...30", "salary": "46K...50K"}


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        (TENNIS, {}, ("entropy", "binary", "together")),
        (GOLF, {}, ("variance", "binary", "together")),
        (TENNIS, {"method": "c4.5"}, ("gain-ratio", "multiway", "shared")),
        (GOLF, {"method": "ID3"}, ("sd", "multiway", "together")),
        (GOLF, {"method": "CART", "criterion": "error", "blanks": "shared"}, ("error", "subsets", "shared")),
        (TENNIS, {"method": "C4.5", "splits": "binary", "blanks": "together"}, ("gain-ratio", "binary", "together")),
    ],
)
def test_a_method_suits_the_target_and_is_outranked(path, options, expected):
    chosen = grow(path, **options).settings
    assert (chosen.criterion, chosen.splits, chosen.blanks) == expected


def test_the_positional_arguments_keep_their_order():
    tree = grow(read_table(TENNIS), None, ["Wind"], "gini", "multiway", 1, 2, 0.01)
    chosen = tree.settings
    assert (chosen.criterion, chosen.max_depth, chosen.min_leaf, chosen.min_gain) == ("gini", 1, 2, 0.01)
    assert chosen.is_multiway
    assert "Wind" not in tree.table.columns


def test_one_case_gets_one_answer_and_its_path():
    tree = grow(EMPLOYEES, target="status", weight="count", method="ID3")
    for case in SECRETARY, pd.Series(SECRETARY), SECRETARY | {"age": None, "other": 1}:
        assert tree.predict(case) == "senior"
        assert tree.predict_proba(case).to_dict() == {"junior": 23 / 63, "senior": 40 / 63}
        assert str(tree.explain(case)).endswith("The tree predicts status = senior.\n")
    assert grow(GOLF, method="ID3", max_depth=1).predict({"Outlook": "overcast"}) == 46.25


@settings(max_examples=60)
@given(trees(tables))
def test_the_answers_agree_with_each_other(tree):
    tree, table = DecisionTree.of(tree), tree.table
    frame = pd.DataFrame([table.case(row) for row in range(len(table))], index=range(len(table)))
    truth, predicted = table.target.answers(table.y), tree.predict(frame)
    assert tree.predict(frame.iloc[0]) == tree.predict(table.case(0)) == predicted[0]
    assert tree.importances.sum() == pytest.approx(1 if tree.feature_gains.any() else 0)
    assert str(tree.explain(frame.iloc[0])) == str(tree.explain(table.case(0)))
    score = tree.score(frame.assign(**{table.target.name: truth}))
    if table.classes:
        shares = tree.predict_proba(frame)
        assert shares.sum(axis=1).tolist() == pytest.approx([1] * len(frame))
        assert [shares.loc[at, said] for at, said in enumerate(predicted)] == pytest.approx(shares.max(axis=1).tolist())
        assert score == pytest.approx(np.mean(truth == predicted))
    elif np.ptp(truth):
        assert score == pytest.approx(1 - np.mean((truth - predicted) ** 2) / np.var(truth), abs=1e-9)


def test_shares_are_under_the_labels_own_type_and_the_frames_index():
    frame = pd.DataFrame({"x": [1, 1, 1, 2], "y": [True, True, False, False]}, index=list("abcd"))
    shares = grow(frame).predict_proba(frame)
    assert shares.loc["a"].to_dict() == {False: 1 / 3, True: 2 / 3}
    assert grow(frame).predict_proba(frame[:0]).shape == (0, 2)


@pytest.mark.parametrize("weight", ["count", None])
def test_a_score_weighs_rows_as_the_table_did(weight):
    frame = read_table(EMPLOYEES)
    assert grow(frame, "status", weight=weight, max_depth=0).score(frame) == 113 / 165


def test_importances_are_by_feature():
    assert grow(TENNIS, method="ID3").importances.round(3).to_dict() == {
        "Outlook": 0.262,
        "Temperature": 0,
        "Humidity": 0.369,
        "Wind": 0.369,
    }


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_is_what_the_command_writes(format, capsysbinary):
    assert main(["explain", str(GOLF), "--method", "CART", "--format", format]) == 0
    written, exported = capsysbinary.readouterr().out, grow(GOLF, method="CART").export(format)
    assert isinstance(exported, bytes if format == "png" else str)
    if format in ("text", "html"):  # which open with how the file was read
        written, exported = written.split(b"Method:")[1], exported.split("Method:")[1]
    assert written == (exported if format == "png" else exported.encode())


def test_exported_python_reads_the_tables_unit():
    tree, scope = grow(CASES / "awkward" / "rupees.csv"), {}
    exec(tree.export("python"), scope)
    cases = [{"Salary": "₹44,000"}, {"Salary": "₹4,50,000"}, {"Salary": 45001}]
    assert [scope["predict"](case) for case in cases] == [tree.predict(case) for case in cases]


def test_pruning_makes_a_new_tree_that_tells_how():
    frame = read_table(TENNIS)
    tree = grow(frame, method="ID3")
    pruned = tree.prune("reduced-error", validation=frame[frame.Outlook == "Overcast"])
    assert (tree.leaf_count, pruned.leaf_count) == (5, 1)
    assert re.search(r"(?s)\nThe tree\n.*Outlook.*Reduced-error pruning\n.*The pruned tree\n", str(pruned.explain()))
    assert pruned.explain()._repr_html_().count("<svg") == 2
    assert tree.prune("cost-complexity", alpha=np.float32(0.5)).to_dict()["alpha"] == 0.5
    assert json.loads(pickle.loads(pickle.dumps(pruned)).export("json"))["prune"] == "reduced-error"


def test_a_notebook_gets_escaped_text_and_no_style_of_its_own_is_changed():
    tree = grow(pd.DataFrame({"<i>x": [1, 2], "y": ["<script>", "b"]}))
    for shown in tree.explain()._repr_html_(), tree.explain({"<i>x": 1})._repr_html_():
        assert not re.search(r"<script|<i>x|<body|body \{", shown)
        assert "&lt;script&gt;" in shown


def test_decimals():
    tree = grow(TENNIS, method="ID3")
    assert "0.94029" in str(tree.explain(decimals=5))
    assert "0.94029" in tree.export("dot", decimals=5)
    assert "0.94029" not in str(tree.explain())


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="criterion='entropy'|never|no row") as caught:
        grow(GOLF, method="ID3", max_depth=1).predict({"Outlook": "Fog"})
    assert [warning.filename for warning in caught] == [__file__] * 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda tree: grow(TENNIS, method="C5"), "ID3, C4.5, CART"),
        (lambda tree: tree.export("pdf"), "text, html"),
        (lambda tree: tree.export("sql", decimals=2), "every digit"),
        (lambda tree: tree.explain(decimals=-1), "0 to 12"),
        (lambda tree: tree.predict({"Wind": "Weak"}), "Outlook"),
        (lambda tree: tree.explain({"Wind": "Weak"}), "Outlook"),
        (lambda tree: tree.predict({"Outlook": ["Sunny", "Rain"]}), "DataFrame"),
        (lambda tree: tree.predict([1, 2]), "DataFrame"),
        (lambda tree: tree.explain(read_table(TENNIS)), "one case at a time"),
        (lambda tree: tree.score(read_table(TENNIS).iloc[:, :-1]), "right answers"),
        (lambda tree: tree.prune("reduced-error"), "validation rows"),
        (lambda tree: tree.prune("pessimistic", read_table(TENNIS)), "Only reduced-error"),
        (lambda tree: tree.prune("pessimistic", alpha=1), "Alpha"),
        (lambda tree: tree.prune(None), "chi-square"),
        (lambda tree: tree.prune("hard"), "chi-square"),
        (lambda tree: grow(GOLF).prune("chi-square"), "quantity"),
        (lambda tree: grow(GOLF).predict_proba({}), "quantity"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call(grow(TENNIS))
