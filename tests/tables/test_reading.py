import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_TEXT, CASES, ROOT

from dtree_core import InputError, grow, read_table
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.render.json import to_dict
from dtree_core.tables import cells, limits
from dtree_core.tables.grids import text_grid, to_csv
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

CLEAN = (ROOT / "data" / "vegetables.csv").read_text(encoding="utf-8")
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def tree_of(content, **options):
    return to_dict(grow_tree(read_sheet(content, **options).table, Settings()))


def lines(template, rows=ROWS):
    return "".join(template.format(*row) + "\n" for row in rows)


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


FORMS = {
    "tabs": lines("{}\t{}\t{}"),
    "semicolons and decimal commas": lines("{};{};{}").replace(".", ","),
    "semicolons and decimal points": lines("{};{};{}"),
    "Excel's hint": "sep=;\n" + lines("{};{};{}"),
    "pipes": lines("{}|{}|{}"),
    "Markdown": lines("| **{}** | {} | {} |", ROWS[:1]) + "|:--|--:|---|\n" + lines("| {} | {} | {} |", ROWS[1:]),
    "aligned, as from a PDF": lines("  {:10}{:>9}   {}"),
    "single spaces": 'Color "Weight g" Vegetable\n' + lines("{} {} {}", ROWS[1:]),
    "padded and quoted": lines('"{}" , {} ,  "{}"'),
    "trailing separators": lines(",{},{},{},,"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title and footnote": "Homework 3, week 2\n\n" + CLEAN + "\nSource: made up\n",
    "a title of several cells": "Name: A,Week 2,\n,,\n" + CLEAN,
    "headings over the header": "Looks,,Outcome\n" + CLEAN,
    "title with no gap": "Some vegetables\n" + CLEAN,
    "header repeated": CLEAN.replace("Green,40", "Color,Weight g,Vegetable\nGreen,40"),
    "letter case": CLEAN.replace("Red,45,Tomato", "RED,45,tomato"),
    "units": lines("{},{},{}", ROWS[:1]) + lines("{},{} g,{}", ROWS[1:]),
    "full-width characters": CLEAN.replace("Red,45", "Ｒｅｄ,４５"),
    "a final full stop": CLEAN.replace("Red,45,Tomato", "Red.,45,Tomato."),
    "a title and a caption, with no gaps": "Some vegetables to sort\n"
    + lines("{}\t{}\t{}")
    + "Table 1: sixteen of them",
    "Orange": lines("{}\t{}\t{}", [ROWS[0], ["discrete", "c", "Chili Yam"], ["", "", "class"], *ROWS[1:]]),
    "ARFF with spaces": "@relation v\n@attribute Color string\n@attribute 'Weight g' real\n@attribute Vegetable {a}\n"
    + "@data\n"
    + lines("'{}' {}\t {}", ROWS[1:]),
    "UTF-16": lines("{}\t{}\t{}").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "xlsx": workbook([["Notes"]], [["Title"], [], ROWS[0], *([a, float(b), c] for a, b, c in ROWS[1:])]),
    "ARFF": "@relation v\n@attribute Color string\n@attribute 'Weight g' real\n@attribute Vegetable {a}\n@data\n"
    + lines("'{}', {},\"{}\" % a remark", ROWS[1:]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(form):
    assert tree_of(FORMS[form]) == tree_of(CLEAN)


def test_an_accent_far_down_a_long_file():
    sheet = read_sheet(("x,y\n" + "1,plain\n" * 60_000 + "2,évité\n").encode())
    assert sheet.table.classes == ("plain", "évité")


@pytest.mark.parametrize(
    ("cell", "value"),
    [("45,000", 45000), ("₹4,50,000", 450000), ("12%", 12), ("1,5", 1.5), ("-$1,200.50", -1200.5), ("(3)", -3),
     ("−2", -2), ("19-", -19), ("1e3", 1000), (".5", 0.5), ("1 200", 1200), ("125K", 125000),
     ("1.2M", 1200000), ("1.234,5", 1234.5),
     ("7O0", None), ("0-10", None), ("2020-01-02", None), ("1.2.2020", None), ("inf", None), ("1e999", None),
     ("1,2,3", None), ("$$", None), ("5more", None)],
)  # fmt: skip
def test_numbers_as_people_write_them(cell, value):
    assert cells.number(cell) == value


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("doors", "2 3 4 5more 2 3", "text"),
        ("weight", "500g 2kg 3kg 1kg 500g", "text"),
        ("when", "2020-01-01 2020-01-02 2020-01-01", "ignore"),
        ("size", "1 NA null - ? 2", "number"),
        ("Name", "a b c", "names"),
        *((name, "7 9 8", "names") for name in ("ID", "User ID", "PassengerId", "RID", "No.", "编号", "row_id")),
        *((name, "1 2 3", "names") for name in ("Day", "Example", "Instance", "Sample", "#", "")),
        *((name, "1 2 3", "number") for name in ("Paid", "Hours", "No. of rooms")),
        ("Day", "1 5 9", "number"),
        ("ID", "1 1 2", "number"),
    ],
)
def test_what_a_column_is_taken_for(name, values, kind, tmp_path):
    (path := tmp_path / "t.csv").write_text(f"{name},x,y\n" + "".join(f"{v},1,a\n" for v in values.split()), "utf-8")
    sheet = read_sheet(path.read_bytes(), header=True)
    assert sheet.kinds[sheet.names[0]] == kind
    assert list(grow(read_table(path, header=True)).table.columns) == list(sheet.table.columns)


def test_the_only_feature_is_never_taken_for_row_names():
    assert list(read_sheet("ID,y\n1,a\n2,b").table.columns) == ["ID"]


def test_case_is_kept_where_it_is_all_that_differs():
    assert read_sheet("g,y\nAA,1\nAa,1\naa,2\naa,2").table.features[0].categories == ("AA", "Aa", "aa")


def test_labels_print_as_written(tmp_path):
    (path := tmp_path / "t.csv").write_text("flag,y\nTRUE,01\nFALSE,1.50\nTRUE,2\nTRUE,\n")
    for table in read_sheet(path.read_bytes()).table, grow(read_table(path)).table:
        assert (table.classes, table.features[0].categories) == (("01", "1.50", "2"), ("FALSE", "TRUE"))


def test_a_padded_file_with_no_header():
    sheet = read_sheet(
        "Yes, Some, $,  0-10, Yes\nYes, None, $$, >60,  No \nNo,  Some, $,  0-10, Yes\nNo, None, $$, >60, No"
    )
    assert (len(sheet), sheet.had_header, sheet.table.features[1].categories) == (4, False, ("None", "Some"))
    assert sheet.with_header(True).names[:2] == ["Yes", "Some"]


def test_row_names_with_no_heading_as_pandas_prints_them():
    sheet = read_sheet(str(pd.DataFrame({"x": [5, 6, 9], "y": list("aab")})))
    assert (sheet.having("names"), sheet.having("number"), sheet.target) == (["Column 1"], ["x"], "y")


def test_a_note_under_the_table_does_not_turn_numbers_into_text():
    assert read_sheet("x,y\n1,a\n2,b\nSee page 4").having("number") == ["x"]


def test_a_first_row_that_repeats_itself_is_not_taken_for_group_headings():
    assert len(read_sheet("no,no,no\nred,big,yes\nno,no,no\nblue,no,no\nno,small,no")) == 5


def test_a_doubtful_decimal_mark_is_pointed_out():
    assert "“1.200” were read as 1200" in read_sheet("x;y\n950;a\n1.200;b").notes[0]


def test_an_edit_never_guesses_again():
    sheet = read_sheet("x,y\n1,a\n2,b")
    with pytest.raises(InputError, match="“red” in column “x”, row 1"):
        _ = sheet.with_grid(text_grid([["red", "a"], ["blue", "b"]], sheet.names)).table
    blank = Sheet.blank(["n", "t", "y"])
    assert blank.with_grid(text_grid([["1", "red", "a"]], blank.names)).having("number") == ["n"]


def zip_bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", bytes(limits.BYTES + 1))
    return packed.getvalue()


REFUSALS = {
    "empty": lambda: b"",
    "This is JSON": lambda: '[\n {"x": 1, "y": "a"},\n {"x": 2, "y": "b"}\n]',
    "JSON, not a table": lambda: '{"x": 1, "y": "a"}\n{"x": 2, "y": "b"}\n',
    "a web page": lambda: "<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>",
    "Line 5 has semicolons": lambda: "x,z,y\n1,2,a\n2,3,a\n3,4,b\n4;5;b\n5;6;b\n",
    "Line 1 has commas": lambda: "x,z,y\n1,2,a\n2;3;a\n3;4;b\n4;5;b\n5;6;b\n",
    "Line 4 has tabs": lambda: "x,y\n1,a\n2,a\n3\tb\n4,b\n",
    "“€6” .* is in €, but the table's numbers are in \\$": lambda: "x,y\n$1,a\n$2,a\n$3,a\n$4,b\n$5,b\n€6,b",
    "Line 5 has the weight “0.5”": lambda: "@attribute a real\n@attribute y {p}\n@data\n1,p\n2,p,{0.5}",
    "Line 4 has 1 value": lambda: "@attribute a real\n@attribute y {p}\n@data\n1\n",
    "more than 50 MB": lambda: "@attribute a real\n@attribute y {p}\n@data\n1,p,{999999999}",
    "no rows": lambda: "x,y\n",
    "“7O0” in column “Score”, row 5": (CASES / "awkward" / "typo_in_number.csv").read_bytes,
    "Line 3 .* has 3 cells": lambda: "x,y\n1,a\n2,000,b\n3,c\n",
    "Line 2 .* has 2 cells": lambda: "a b y\n1 no\n2 3 yes\n4 5 no",
    "has 3 cells, but line 1 has 2": lambda: "Salary,y\n25,000,a\n40,000,b\n50,000,b",
    "opened on line 3": lambda: 'x,y\n1,a\n2,"b\n3,c\n',
    "not a CSV": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "damaged": lambda: workbook(ROWS)[:900],
    "sparse": lambda: "@attribute a real\n@attribute y {p}\n@data\n{0 1}",
    "50 MB": zip_bomb,
    "1,000 columns": lambda: ("x," * 1000 + "y\n") * 2,
    "1,000,000 rows": lambda: "x,y\n" + "1,a\n" * 1_000_100,
    "more than 1,000,000 rows": lambda: "x,y" + "\n" * 3_100_000,
    "100 classes. Choose": lambda: "x,y\n" + "".join(f"1,c{n}\n" for n in range(101)),
    "looks like a quantity": lambda: "x,y\n" + "".join(f"1,{n}.5\n" for n in range(101)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        _ = read_sheet(REFUSALS[cause]()).table


@given(st.lists(st.sampled_from([*"a1,;\t|\" \n\n.?-é'", "@attribute ", "@data\n"]), max_size=40).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        sheet = read_sheet(text)
        assert len(sheet.table) <= len(sheet.typed())
    except InputError as refusal:
        assert str(refusal).endswith(".")


@given(
    st.lists(
        st.sampled_from([*AWKWARD_TEXT, "-5", "+A1", "@x", "'=x", "-", "a;=b", "a\nb", "1,5", ""]),
        min_size=3,
        max_size=9,
    )
)
def test_a_download_runs_no_formula_and_opens_unchanged(texts):
    grid = text_grid([[text, "1", "a"] for text in texts], ["=name", "n", "y"])
    saved = to_csv(grid)
    written = pd.read_csv(io.StringIO(saved), header=None, dtype=str, na_filter=False)[0]
    assert not any(cell.startswith(("=", "+", "@", "-")) and cell not in ("-5", "-") for cell in written)
    assert read_sheet(saved.encode("utf-8-sig")).grid.equals(grid)


def test_an_arff_row_counts_as_often_as_its_weight():
    head = "@attribute x real\n@attribute y {a,b}\n@data\n"
    assert tree_of(head + "1,a,{3}\n2 b {2.0}\n3,a,{0}\n4,b") == tree_of(head + "1,a\n" * 3 + "2,b\n" * 2 + "4,b")


def test_an_orange_file_says_what_its_columns_are():
    sheet = read_sheet("pet\tlegs\ttag\tsize\nd\td\td\tc\nclass\t\tmeta\ncat\t4\tx\t3\nhen\t2\tx\t2\ncat\t4\ty\t5\n")
    assert (sheet.target, sheet.notes) == ("pet", ())
    assert [sheet.having(kind) for kind in ("text", "number", "ignore")] == [["legs"], ["size"], ["tag"]]


def test_letters_that_orange_uses_can_be_data():
    assert len(read_sheet("x\ty\nd\tc\nc\tc\nd\tm\n")) == 3


@pytest.mark.parametrize(("encoding", "cause"), [("klingon", "no encoding “klingon”"), ("utf-8", "be read as utf-8")])
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet("x,y\né,a".encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_note(encoding):
    sheet = read_sheet(CLEAN.replace("Red", "Red" if encoding == "ascii" else "Röd").encode(encoding))
    assert (sheet.encoding, sheet.notes) == (None, ())
