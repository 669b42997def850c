"""Columns that count the rows: guessed, named, changed, and the same for a sheet as for a DataFrame."""

import io
import itertools
import random

import pandas as pd
import pytest
from support import CASES

from dtree_core import InputError
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS
from dtree_core.render.json import to_dict
from dtree_core.tables.frames import to_table
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

EMPLOYEES = (CASES / "textbook" / "employee_counts.csv").read_text()
BY_CLASS = (CASES / "textbook" / "class_counts.csv").read_text()
CROSSED = "sex,age,lived,died\nf,young,5,1\nf,old,3,2\nm,young,4,7\nm,old,0,9\n"


def tree_of(table, method="ID3"):
    return to_dict(grow_tree(table, METHODS[method].settings(not table.classes)))


def frames_of(content):
    return read_sheet(content).typed(), pd.read_csv(io.StringIO(content))


def totals(table):
    return dict(zip(table.classes, table.sums(table.counted_rows).tolist(), strict=True))


@pytest.mark.parametrize(
    ("content", "counts", "target", "other_way"),
    [
        (EMPLOYEES, ("count",), "status", False),
        (BY_CLASS, ("C1", "C2"), "Class", False),
        ("sky,Yes,No\nsun,2,3\nfog,4,\nrain,3,2\n", ("Yes", "No"), "Class", False),
        ("sky,C1,C2,Notes\nsun,2,3,\nfog,4,0,late\n", ("C1", "C2"), "Class", False),
        ('Freq,windy,play\n"1,200",0,yes\n3,1,no\n0,1,yes\n', ("Freq",), "play", False),
        ("sky,play,count\nsun,yes,3\nsun,yes,4\nfog,no,1\n", (), "play", "count"),
        ("size,count,play\n1,3,yes\n2,4,yes\n3,1,no\n", (), "play", "count"),
        ("sky,play,frequency\nsun,yes,0.75\nfog,no,0.25\n", (), "play", "frequency"),
        ("size,frequency,play\n1,0.5,yes\n2,4,yes\n3,1,no\n", (), "play", None),
        (CROSSED, (), "died", ("lived", "died")),
        ("C1,C2,C3\n0,5,1\n1,7,2\n", (), "C3", None),
        ("sky,C1,C2\nsun,0,1\nfog,1,0\n", (), "C2", None),
    ],
)
def test_what_is_taken_to_count_the_rows(content, counts, target, other_way):
    sheet = read_sheet(content)
    for table, notes, found in [(sheet.table, sheet.told, sheet.counts), *map(to_table, frames_of(content))]:
        assert (found, table.target.name) == (counts, target)
        assert next((note.value for note in notes if note.option == "weight"), None) == other_way
        assert not any(note.option == "target" and note.value in counts for note in notes)
        assert tree_of(table) == tree_of(sheet.table)


@pytest.mark.parametrize("weight", [(), ("Yes", "No")])
def test_a_column_that_adds_up_the_counts_is_not_used(weight):
    content = "sky,Yes,No,TOTAL\nsun,2,3,5\nfog,4,,4\nrain,3,2,5\n"
    read = [to_table(frame, weight=weight or None).table for frame in frames_of(content)]
    for table in read_sheet(content, weight=weight).table, *read:
        assert (list(table.columns), totals(table)) == (["sky"], {"Yes": 9, "No": 5})


def test_a_total_that_does_not_add_up_is_the_target_and_the_counts_are_offered():
    sheet = read_sheet("sky,C1,C2,Total\nsun,2,3,50\nfog,4,1,42\nrain,3,2,57\n")
    (offer,) = [note for note in sheet.told if note.option == "weight"]
    assert (sheet.target, offer.value) == ("Total", ("C1", "C2"))
    assert "“Total” is not always the sum of “C1” and “C2”" in offer.text


def test_the_books_figures():
    root = tree_of(read_sheet(EMPLOYEES).table)["nodes"][0]
    assert root["counts"] == {"junior": 113, "senior": 52}
    assert [one["gain"] for one in root["candidates"]] == pytest.approx([0.0486, 0.4247, 0.5375], abs=1e-4)
    assert totals(read_sheet(BY_CLASS).table) == {"C1": 100, "C2": 100}


@pytest.mark.parametrize("seed", range(30))
def test_counts_give_the_tree_of_the_rows_written_out(seed):
    draw = random.Random(seed)
    kinds = draw.sample(list(itertools.product("pqrs", ["1", "2", ""])), 6)
    answers = ["a", "b"] if seed % 2 else ["1.5", "4", "9"]
    rows = [(*kind, answer, draw.choice([0, 1, 2, 30])) for kind in kinds for answer in answers]
    counted = "u,v,y,count\n" + "".join(f"{u},{v},{y},{n}\n" for u, v, y, n in rows)
    written_out = "u,v,y\n" + "".join(f"{u},{v},{y}\n" * n for u, v, y, n in rows)
    options = {} if seed % 2 else {"weight": ["count"]}  # beside a quantity, it is not guessed
    tables = [read_sheet(counted, **options).table, *(to_table(one, **options).table for one in frames_of(counted))]
    if seed % 2:
        wide = "u,v,a,b\n" + "".join(
            f"{a[0]},{a[1]},{a[3]},{b[3]}\n" for a, b in zip(rows[::2], rows[1::2], strict=True)
        )
        tables.append(read_sheet(wide, weight=["a", "b"]).table)
        tables += [to_table(frame, weight=["a", "b"]).table for frame in frames_of(wide)]
    for method in METHODS:
        expected = pd.json_normalize(tree_of(read_sheet(written_out).table, method)["nodes"]).drop(columns="candidates")
        for table in tables:
            found = pd.json_normalize(tree_of(table, method)["nodes"]).drop(columns="candidates")
            pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize(
    "options", [{"weight": False}, {"target": "count"}, {"ignore": ["count"]}, {"text": ["count"]}]
)
def test_a_count_that_is_given_another_use_weighs_nothing(options):
    for table in read_sheet(EMPLOYEES, **options).table, to_table(frames_of(EMPLOYEES)[0], **options).table:
        assert table.weights.sum() == 11


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        ("-2", {"weight": ["n"]}, "Row 2 has -2 in “n”"),
        ("", {"weight": ["n"]}, "Row 2 has a blank in “n”"),
        ("3O", {"weight": ["n"]}, "“3O” in column “n”, row 2"),
        ("1e200", {"weight": ["n"]}, "must be 0, or from"),
        ("0", {"weight": ["n"]}, "Every row has a weight of 0"),
        ("-2", {"weight": ["m", "n"]}, "Row 2 has -2 in “n”"),
        ("1", {"weight": ["n"], "target": "n"}, "both the target and the weight"),
        ("1", {"weight": ["m", "n"], "target": "y"}, "cannot be “y”"),
        ("1", {"weight": ["m", "n"], "quantity": True}, "a class, not a quantity"),
    ],
)
def test_a_bad_count_is_named(count, options, cause):
    content = f"x,m,y,n\np,1,a,0\nq,2,b,{count}\n"
    with pytest.raises(InputError, match=cause):
        _ = read_sheet(content, **options).table
    with pytest.raises(InputError, match=cause):
        to_table(pd.read_csv(io.StringIO(content)), **options)


def test_each_row_that_is_left_out_is_told_with_its_reason():
    content = "sky,play,count\nsun,yes,3\nfog,no,0\nrain,no,\nsnow,no,1\nhail,,4\n"
    assert read_sheet(content).left_out == [
        "1 row left out: row 5 has no “play”.",
        "1 row left out: row 3 has no “count”.",
        "1 row left out: row 2 has a “count” of 0.",
    ]
    table, notes, _ = to_table(frames_of(content)[0])
    assert table.lines.tolist() == [0, 3]
    assert "Left out 1 row with no “count”." in [note.text for note in notes]


@pytest.mark.parametrize(
    "content",
    [
        "@attribute x real\n@attribute y {a,b}\n@data\n1,a,{0.5}\n2,a\n3,b,{2.25}\n4,b,{0}",
        "x\ty\tw\nc\td\tc\n\tclass\tweight\n1\ta\t0.5\n2\ta\t1\n3\tb\t2.25\n4\tb\t0\n",
    ],
)
def test_weights_that_a_file_declares(content):
    sheet = read_sheet(content)
    for table in sheet.table, to_table(sheet.typed()).table:
        assert (list(table.columns), totals(table)) == (["x"], {"a": 1.5, "b": 2.25})
    for table in read_sheet(content, weight=False).table, to_table(sheet.typed(), weight=False).table:
        assert (list(table.columns), totals(table)) == (["x"], {"a": 2, "b": 2})


@pytest.mark.parametrize("order", [["lived", "died"], ["died", "lived"]])
def test_count_columns_can_be_chosen_one_at_a_time_and_taken_back(order):
    sheet = read_sheet(CROSSED).with_kind("age", "ignore")
    counted = sheet.with_counts(order[:1]).with_counts(order)
    assert (totals(counted.table), list(counted.table.columns), counted.notes) == (
        {"died": 19, "lived": 12},
        ["sex"],
        (),
    )
    assert tree_of(counted.with_counts([]).table) == tree_of(sheet.table)


def test_words_that_named_the_rows_are_a_feature_once_the_rows_are_counted():
    sheet = read_sheet("sky,won,lost\nsun,2,3\nfog,4,0\nrain,3,2\n")
    assert (sheet.having("names"), sheet.with_counts(["won", "lost"]).having("text")) == (["sky"], ["sky"])


def test_a_count_column_through_every_edit():
    sheet = read_sheet(EMPLOYEES)
    assert sheet.renamed("count", "people").with_column("town").with_target("age").table.weights.sum() == 165
    assert sheet.with_header(False).with_header(True).counts == ("count",)
    assert sheet.with_grid(pd.concat([sheet.grid] * 2, ignore_index=True)).table.weights.sum() == 330
    assert sheet.with_row({"status": "senior"}).table.weights.sum() == 166
    assert sheet.with_counts([]).with_grid(sheet.grid).table.columns["count"].is_number
    for plain in sheet.without_column("count"), sheet.with_kind("count", "text"), sheet.with_target("count"):
        assert (plain.counts, plain.table.weights.sum()) == ((), 11)


def test_counts_of_classes_through_every_edit():
    sheet = read_sheet(BY_CLASS)
    assert totals(sheet.renamed("C2", "Bad").table) == {"Bad": 100, "C1": 100}
    three = sheet.with_column("C3").with_counts(["C1", "C2", "C3"]).with_row({"X": "1", "C2": "C3"})
    assert totals(three.table) == {"C1": 100, "C2": 100, "C3": 1}
    assert totals(three.without_column("C2").table) == {"C1": 100, "C3": 1}
    assert list(sheet.with_target("Z").table.columns) == ["X", "Y", "C1", "C2"]
    with pytest.raises(InputError, match="one of only two classes"):
        sheet.without_column("C1")


def test_a_blank_grid_finds_its_count_column():
    typed = read_sheet("sky,play,count\nsun,yes,3\nfog,no,2\n").grid
    sheet = Sheet.blank(["sky", "play", "count"]).with_grid(typed)
    assert totals(sheet.table) == {"no": 2, "yes": 3}
    assert totals(sheet.with_counts([]).with_grid(typed).table) == {"no": 1, "yes": 1}


def test_the_other_target_on_offer_is_never_a_count_where_another_would_do():
    assert [note.value for note in read_sheet(EMPLOYEES, weight=False).told] == ["salary"]
