"""New cases: in a form, and in a file."""

import pytest
from support import CASES, ROOT

from dtree_core import InputError
from dtree_core.cli import main
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.tables import cases
from dtree_core.tables.reading import read_sheet

AWKWARD = CASES / "awkward"
VEGETABLES, TENNIS, CREDIT = (
    (ROOT / "data" / f"{name}.csv").read_bytes() for name in ("vegetables", "play_tennis", "credit_card")
)


def classified(table, content, **options):
    sheet = read_sheet(table, **options)
    return cases.classify_cases(grow_tree(sheet.table, Settings()), sheet, content.encode())


def predictions(csv):
    return [line.split(",")[-1] for line in csv.splitlines()[1:]]


def test_cases_are_matched_by_name_and_spelling():
    assert classified(VEGETABLES, "weight G;Note;color\n1,5;=x; red\n80;;Brown\n?;;Pink\n").csv.splitlines() == [
        "weight G,Note,color,prediction",
        '"1,5",\'=x,red,Chili',
        "80,,Brown,Yam",
        "?,,Pink,Cucumber",
    ]


def test_unknown_values_are_named_and_counted():
    content = "Outlook,Temperature,Humidity,Wind\n" + "Suny,Hot,High,Weak\n" * 2 + "Fog,Hot,High,\nsunny.,Hot,High,Weak"
    (note,) = classified(TENNIS, content).notes
    assert note == "In 3 cases, “Outlook” has a value that no row of the table has: “Suny” and “Fog”."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Color,Size\nRed,1\n", "no column “Weight g”"),
        ("Color,Weight g\nRed,1\nRed\nGreen,5\n", "Line 3 .* has 1 cell"),
        ("Color,Weight g\nRed,1\nGreen,5\nDark red", "Line 4 .* has 1 cell"),
        ("Color,Weight g\nRed,1 g\nRed,2.5 kg\n", "“2.5 kg” .* row 2, is in kg, but the table's numbers are in g"),
        ("Color,Weight g\nRed,5%\n", "is in %"),
    ],
)
def test_cases_that_would_be_misread_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        classified(VEGETABLES, content)


@pytest.mark.parametrize(
    ("name", "cell", "same", "other"),
    [("x", "5 g", "7g", "7 kg"), ("x", "₹5", "Rs. 7", "$7"), ("x", "5%", "7 %", "€7"), ("x (cm)", "5", "7 cm", "7 in")],
)
def test_a_typed_case_may_repeat_the_unit(name, cell, same, other):
    table = read_sheet(f"{name},y\n{cell},a\n9,b").table
    assert cases.read_case({name: same}, table) == cases.read_case({name: "7"}, table) == {name: 7}
    with pytest.raises(InputError, match="but the table's numbers are in"):
        cases.read_case({name: other}, table)


def test_a_column_that_is_never_asked_about_is_not_needed():
    assert classified(CREDIT, "Credit Score\n700\n600\n")[:2] == (
        "Credit Score,prediction\n700,Approved\n600,Rejected\n",
        (),
    )


def test_a_pivot_tables_blank_is_a_value():
    table = "x,y\n(blank),a\n(blank),a\n,b\n,b\nw,c\n"
    assert predictions(classified(table, "x,n\n(blank),1\n,2\n").csv) == ["a", "b"]
    read = [cases.read_case({"x": typed}, read_sheet(table).table)["x"] for typed in ("(blank)", "")]
    assert read == ["(blank)", None]


def test_the_target_is_the_only_column_that_the_cases_lack(capsys):
    files = [str(AWKWARD / f"target_missing_from_cases{part}.csv") for part in ("", "_new")]
    assert main(["predict", *files]) == 0
    printed = capsys.readouterr()
    assert (predictions(printed.out), printed.err.count("\n")) == (["1", "0"], 1)
    assert "predicts “Late”" in printed.err
    assert main(["predict", *files, "--target", "Line", "--ignore", "Late"]) == 0
    assert predictions(capsys.readouterr().out) != ["1", "0"]


def test_a_column_that_is_left_out_is_not_the_one_that_the_cases_lack():
    sheet = read_sheet(CREDIT, ignore=["Age"])
    assert (
        cases.CaseFile.read("Salary ₹000,Credit Score,Decision\n1,2,".encode(), sheet).aim(sheet).target == "Decision"
    )


@pytest.mark.parametrize("options", [[], ["--target", "Column 1"]])
def test_cases_with_no_header(options, capsys):
    files = [str(AWKWARD / f"headerless_cases{part}.data") for part in ("", "_new")]
    assert main(["predict", *files, *options]) == 0
    assert predictions(capsys.readouterr().out) == ["keep", "drop"]


@pytest.mark.parametrize("content", ["a,b\n2,8\n9,7", "Column 2,Column 3\n2,8\n9,7", "?,2,8\n?,9,7"])
def test_where_only_the_cases_have_a_header_it_is_not_a_case(content):
    table = (AWKWARD / "headerless_cases.data").read_bytes()
    assert predictions(classified(table, content, target="Column 1").csv) == ["keep", "drop"]


def test_where_only_the_table_has_a_header_the_order_is_told():
    csv, (note,), _ = classified(VEGETABLES, "Red,1\nBrown,80\n")
    assert (predictions(csv), "taken to be Color and Weight g" in note) == (["Chili", "Yam"], True)


def predicted(table, content, **options):
    sheet = read_sheet(table, **options)
    tree = grow_tree(sheet.table, Settings(max_depth=1).suited_to(sheet.table.target))
    return tree, cases.classify_cases(tree, sheet, content.encode())


@pytest.mark.parametrize(
    ("content", "csv"),
    [
        ("x,z\n1.5,a\n9,a", "x,z,prediction\n1.5,a,0.15\n9,a,1000000000.33333\n"),
        ("x;z\n1,5;a\n9;a", "x;z;prediction\n1,5;a;0,15\n9;a;1000000000,33333\n"),
    ],
)
def test_a_quantity_is_written_in_the_cases_own_decimal_mark(content, csv):
    tree, found = predicted("x,y\n1,0.1\n2,0.2\n7,1e9\n8,1e9\n9,1000000001", content)
    assert (found.csv, found.labelled) == (csv, None)
    read_back = read_sheet(found.csv, quantity=True).table.y
    assert read_back == pytest.approx(tree.predictions[1:], rel=1e-14)


def test_cases_that_have_the_target_can_be_scored():
    table = "x,y\n1,a\n2,a\n3,b\n4,b"
    _, found = predicted(table, "x,y\n1,a\n4,\n4,a")
    assert (len(predictions(found.csv)), found.labelled.y.tolist()) == (3, [0, 0])
    assert found.notes == ("The score leaves out 1 case with no answer to compare.",)
    assert predicted(table, "x,y\n1,?\n4,?")[1][1:] == ((), None)


def test_an_answer_that_cannot_be_read_stops_the_score_but_not_the_predictions():
    _, found = predicted("x,y\n1,0.5\n2,0.5\n3,2.5", "x,y\n1,lots\n3,2", quantity=True)
    assert (predictions(found.csv), found.labelled) == (["0.5", "2.5"], None)
    assert found.notes == ("The predictions are not scored. “lots” in column “y”, row 1, is not a number.",)


def test_cases_with_no_header_may_leave_out_the_counts():
    table = "Sky,Wind,Go,Stay\nsun,weak,9,1\nsun,strong,4,3\nrain,weak,2,5\nrain,strong,0,6\n"
    assert predictions(predicted(table, "rain,weak\nsun,weak", weight=["Go", "Stay"])[1].csv) == ["Stay", "Go"]
    assert predicted(table, "rain,weak,1,2", weight=["Go", "Stay"])[1].labelled.weights.tolist() == [1, 2]
