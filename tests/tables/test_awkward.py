"""The small awkward tables: each has a form that real course files take."""

import json
import warnings

import pandas as pd
import pytest
from pytest import approx
from support import CASES

from dtree_core import grow, read_table
from dtree_core.cli import main
from dtree_core.explain import sentences, words
from dtree_core.learn.working import Working
from dtree_core.model.routing import trace
from dtree_core.tables.grids import text_grid
from dtree_core.tables.reading import read_sheet

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
AWKWARD = CASES / "awkward"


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
        ("numbered_header", {}, "2 ≤ 2.9", 4, "a b"),
        ("class_is_a_feature", {}, "Hours ≤ 4", 6, "no yes"),
        ("first_row_eaten", {}, "Column 2 ≤ 0.5", 8, "1 2 3"),
        ("named_class_not_last", {}, "shell = hard", 6, "crab worm"),
        ("id_as_target", {}, "size ≤ 1.5", 6, "0 1"),
        ("nearly_unique", {"splits": "multiway"}, "Commute", 10, "No Yes"),
        ("repeated_id", {}, "Cloudiness ≤ 2.5", 8, "no yes"),
        ("dates_as_words", {}, "Wind = high", 8, "no yes"),
        ("orange_header", {}, "fur = no", 6, "cat fish"),
        ("other_workbook", {}, "Sun = full", 6, "no yes"),
        ("pasted_with_caption", {}, "Sky = rain", 4, "no yes"),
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
    assert (xor.leaf_count, xor.rows_right, xor.feature_gains[0]) == (4, 4, 0)
    ripe = file_tree("unseen_category", splits="multiway")
    path = trace(ripe, {"size": "big", "colour": "yellow"})
    assert path.leaf.prediction == "yes"
    assert "takes this node's own vote" in sentences.turn(path.turns[-1], ripe)[1]


@pytest.mark.parametrize(("name", "gain"), [("nearly_unique", 0.278), ("other_workbook", 0.459)])
def test_the_gain_at_the_root(name, gain):
    assert file_tree(name, splits="multiway").to_dict()["nodes"][0]["split"]["gain"] == approx(gain, abs=5e-4)


def test_a_single_class_is_one_leaf():
    tree = file_tree("single_class")
    assert (tree.leaf_count, tree.root.impurity) == (1, 0)


def test_edits_move_the_cut():
    def cut(sheet):
        return grow(sheet.typed()).root.question.threshold

    def passing(sheet, row):
        grid = sheet.grid.copy()
        grid.loc[row - 1, "result"] = "pass"
        return sheet.with_grid(grid)

    sheet = read_sheet((AWKWARD / "two_edits.csv").read_bytes())
    assert [cut(sheet), cut(passing(sheet, 3)), cut(passing(passing(sheet, 3), 2))] == [35, 25, 15]
    sheet = read_sheet((AWKWARD / "delete_then_add.csv").read_bytes())
    shorter = sheet.with_grid(text_grid(sheet.grid.drop(1).to_numpy().tolist(), sheet.names))
    assert [cut(sheet), cut(shorter), cut(shorter.with_row({"km": "5", "mode": "walk"}))] == [4, 3.5, 5.5]


@pytest.mark.parametrize(
    ("name", "told", "option", "argument"),
    [
        ("named_class_not_last.csv", "predicts “class”", '--target "habitat"', "target='habitat'"),
        ("id_as_target.txt", "predicts “grade”", '--target "ID"', "target='ID'"),
        ("class_is_a_feature.csv", "predicts “Passed”", '--target "Class"', "target='Class'"),
        ("dates_as_words.csv", "“Date” holds dates", '--text "Date"', "text='Date'"),
        ("repeated_id.csv", "7 different values in 8 rows", '--text "Sample ID"', "text='Sample ID'"),
        ("no_header.txt", "taken for data", "--header", "header=True"),
        ("numbered_header.csv", "taken for the columns' names", "--no-header", "header=False"),
        ("gbk.csv", "read as gb18030", '--encoding "NAME"', "encoding='NAME'"),
    ],
)
def test_a_doubtful_guess_is_told_with_the_other_way(name, told, option, argument, capsys):
    (note,) = read_sheet((AWKWARD / name).read_bytes()).notes
    assert told in note
    assert main(["explain", str(AWKWARD / name)]) == 0
    assert capsys.readouterr().err == f"dtree: {note[:-1]}: {option}\n"
    with pytest.warns(UserWarning) as warned:
        grow(read_table(AWKWARD / name))
    assert [(str(one.message), one.filename) for one in warned] == [(f"{note[:-1]}: {argument}", __file__)]


@pytest.mark.parametrize(
    "path", [path for path in sorted(AWKWARD.iterdir()) if "typo" not in path.name], ids=lambda path: path.name
)
def test_the_command_and_python_grow_one_tree(path, capsys):
    assert main(["explain", str(path), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out) == grow(read_table(path)).to_dict()


def test_a_library_has_nothing_to_say():
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        assert len(read_table(AWKWARD / "library_warning.xlsx")) == 6
    assert warned == []


def test_a_named_sheet_with_merged_cells_and_percentages(capsys):
    path = AWKWARD / "merged_and_percent.xlsx"
    guessed = read_sheet(path.read_bytes())
    assert (guessed.worksheets, guessed.worksheet) == (("Read me", "Data"), "Read me")
    assert "such as “Data”" in guessed.notes[0]
    assert read_table(path, sheet="data")["Sky"].tolist() == ["Sunny"] * 3 + ["Rain"] * 3
    assert main(["explain", str(path), "--sheet", "Data", "--format", "rules"]) == 0
    assert "IF Humidity ≤ 77.5 THEN" in capsys.readouterr().out


def test_a_named_encoding(capsys):
    path = AWKWARD / "degrees_cp1252.csv"
    guessed = read_sheet(path.read_bytes())
    assert f"was read as {guessed.encoding}" in guessed.notes[0]
    assert main(["explain", str(path), "--encoding", "cp1252", "--format", "rules"]) == 0
    printed = capsys.readouterr()
    assert ("IF Temp ≤ 20 THEN" in printed.out, printed.err) == (True, "")
