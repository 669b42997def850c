"""The small awkward tables: each has a form that real course files take."""

import pandas as pd
import pytest
from pytest import approx
from support import CASES

from dtree_core import grow, read_table
from dtree_core.explain import sentences, words
from dtree_core.learn.working import Working
from dtree_core.model.routing import trace


def file_tree(name, **options):
    return grow(read_table(next(CASES.glob(f"*/{name}.*"))), **options)


def asks(node):
    return words.asks(node.question, node.tree.table)


@pytest.mark.parametrize(
    ("name", "options", "root", "rows", "classes"),
    [
        ("tied_features", {}, "fur = no", 4, "cat fish"),
        ("value_on_threshold", {}, "hours ≤ 2.5", 4, "fail pass"),
        ("numeric_classes", {}, "weight ≤ 3.5", 6, "0 1 2"),
        ("special_characters", {}, 'screen "size" = <13 & light', 4, "évité 採用"),
        ("na_is_a_category", {}, "region = APAC", 6, "Full Half None"),
        ("gain_ratio_denominator", {"splits": "multiway"}, "shop", 8, "no yes"),
        ("gain_ratio_denominator", {"splits": "multiway", "criterion": "gain-ratio"}, "sale", 8, "no yes"),
        ("decimal_comma", {}, "Tiefe ≤ 2", 4, "gut schlecht"),
        ("no_header", {}, "Column 2 = dry", 6, "keep it throw out"),
        ("title_and_gaps", {}, "Hours ≤ 3.5", 6, "Fail Pass"),
        ("gbk", {}, "天气 = 下雨", 8, "出门 在家"),
        ("rupees", {}, "Salary ≤ 45000", 4, "No Yes"),
        ("blanks", {}, "pay rise ≤ 3", 6, "bad good"),
    ],
)
def test_awkward_tables(name, options, root, rows, classes):
    tree = file_tree(name, **options)
    assert (asks(tree.root), len(tree.table), " ".join(tree.table.classes)) == (root, rows, classes)


def test_awkward_details():
    assert "earlier column" in sentences.tie(Working.of(file_tree("tied_features").root))
    assert file_tree("value_on_threshold").predict(pd.DataFrame({"hours": [2.5]})).tolist() == ["fail"]
    assert file_tree("numeric_classes").root.impurity == approx(1.585, abs=1e-3)
    assert "编号" not in file_tree("gbk").table.columns
    split = file_tree("blanks").to_dict()["nodes"][0]["split"]
    assert split == {"feature": "pay rise", "threshold": 3.0, "blanks": "no", "gain": 1.0, "score": 1.0}
    xor = file_tree("xor_zero_gain")
    assert (xor.leaf_count, xor.rows_right, xor.importances[0]) == (4, 4, 0)
    ripe = file_tree("unseen_category", splits="multiway")
    path = trace(ripe, {"size": "big", "colour": "yellow"})
    assert path.leaf.prediction == "yes"
    assert "follows the branch with most rows" in sentences.turn(path.turns[-1], ripe)[1]
