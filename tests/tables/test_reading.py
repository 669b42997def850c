import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, ROOT

from dtree_core import InputError
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.render.json import to_dict
from dtree_core.tables import limits
from dtree_core.tables.reading import read_sheet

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


def test_a_doubtful_decimal_mark_is_pointed_out():
    assert "“1.200” were read as 1200" in read_sheet("x;y\n950;a\n1.200;b").notes[0]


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
    "Line 5 has the weight “-2”": lambda: "@attribute a real\n@attribute y {p}\n@data\n1,p\n2,p,{-2}",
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
        _ = read_sheet(REFUSALS[cause](), quantity=False).table


@given(st.lists(st.sampled_from([*"a1,;\t|\" \n\n.?-é'", "@attribute ", "@data\n"]), max_size=40).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        sheet = read_sheet(text)
        assert len(sheet.table) <= len(sheet.typed())
    except InputError as refusal:
        assert str(refusal).endswith(".")


def test_a_control_character_is_not_taken_for_the_end_of_the_file():
    assert read_sheet("x,y\n1,a\x04\n2,b\n3,a\n").grid["x"].tolist() == ["1", "2", "3"]
