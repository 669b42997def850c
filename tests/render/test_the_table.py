"""Step 1, and the table's marks, for a quantity and for counts."""

import random
import re
from contextlib import suppress

import pytest
from showing import words
from support import CASES

from dtree_core import InputError
from dtree_core.classroom.library import library
from dtree_core.explain.the_table import hint
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS
from dtree_core.render import the_table
from dtree_core.render.palette import SCALE, looks
from dtree_core.render.window import Span, window
from dtree_core.tables.guess import KINDS
from dtree_core.tables.reading import read_sheet


def textbook(name):
    return read_sheet((CASES / "textbook" / f"{name}.csv").read_bytes())


def step_one(sheet, method="ID3"):
    table = sheet.table
    tree = grow_tree(table, METHODS[method].settings(sheet.is_quantity))
    parts = [the_table.parts(table, "case", {}, sheet.counts), the_table.puzzle(tree), the_table.heaps(table)]
    return f"{words(' '.join(parts))} {hint(tree)}"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("x,y\n1,2.5\n2,-4\n3,9\n", "y goes from −4 to 9."),
        ("x,y\n1,2\n2,2\n", "y is 2 in every row"),
        ("x,y\n1,2\n1,3\n", "the same features but different answers"),
        ("x,y\n1,2\n2,2\n3,7\n", "That column alone is enough."),
        ("x,y\n1,2\n,2\n3,7\n4,8\n", "may not be the whole story"),
        ("x,y\n" + "".join(f"{n},{n**4}\n" for n in range(90)), "The dots are 40 of the 90 rows."),
    ],
)
def test_a_quantity_is_never_called_a_class(content, said, method):
    text = step_one(read_sheet(content, quantity=True), method)
    assert said in text
    assert "class" not in text


def test_counts_are_explained_on_a_row_of_the_table():
    assert "Row 1 counts as 30 rows." in step_one(textbook("employee_counts"))
    assert "count as 165: 113 junior and 52 senior" in step_one(textbook("employee_counts"))
    assert "Row 1 stands for 5 C1 and 40 C2." in step_one(textbook("class_counts"))
    assert "Row 3 counts as 0.5 rows." in step_one(read_sheet("x,y,w\n1,a,0\n2,a,1\n3,b,0.5\n", weight=["w"]))


def test_dots_stand_at_their_amounts_and_clear_of_each_other():
    drawn = the_table.heaps(read_sheet("x,y\n1,20\n2,10\n3,10.2\n4,15\n").table)
    places = re.findall(r"--along:([\d.]+)%;--up:(\d)", drawn)
    assert places == [("0.0", "0"), ("2.0", "1"), ("50.0", "0"), ("100.0", "0")]


def test_rows_of_a_quantity_are_marked_by_its_shade():
    shown = window(library().lessons["rent"].sheet, Span(), None)
    assert shown.roles == ["names", "number", "text", "quantity"]
    assert (shown.looks[0], shown.looks[6]) == ((SCALE[0], "●"), (SCALE[-1], "●"))


def test_each_class_marks_its_own_column_of_counts():
    sheet = textbook("class_counts")
    node = grow_tree(sheet.table, METHODS["ID3"].settings()).root.children[0]
    shown = window(sheet, Span(), node)
    assert shown.column_looks == [None] * 3 + [look[:2] for look in looks(sheet.table)]
    assert shown.chosen == [0, 2, 4, 6]


@pytest.mark.parametrize(
    ("name", "column", "typed"),
    [("golf_hours", 4, "4O"), ("employee_counts", 4, "-3"), ("employee_counts", 4, "few"), ("class_counts", 3, "-1")],
)
def test_a_bad_amount_or_count_is_marked_in_its_cell(name, column, typed):
    sheet = textbook(name)
    grid = sheet.grid.copy()
    grid.iloc[2, column] = typed
    assert [fault[:2] for fault in window(sheet.with_grid(grid), Span(), None).faults] == [(2, column)]


def some_change(sheet, draw):
    name = draw.choice(sheet.names)
    grid = sheet.grid.copy()
    grid.iloc[draw.randrange(len(grid)), draw.randrange(len(sheet.names))] = draw.choice(
        ["", "0", "2.5", "-1", "7", "a"]
    )
    changes = [
        lambda: sheet.with_grid(grid),
        lambda: sheet.with_target(name),
        lambda: sheet.with_counts(draw.sample(sheet.names[-3:], min(draw.randrange(3), len(sheet.names)))),
        lambda: sheet.with_quantity(draw.random() < 0.5),
        lambda: sheet.with_kind(name, draw.choice(list(KINDS))),
        lambda: sheet.with_column(draw.choice(["count", "C3"])),
        lambda: sheet.without_column(name),
        lambda: sheet.renamed(name, f"{name}!"),
        lambda: sheet.with_header(not sheet.had_header),
    ]
    return draw.choice(changes)()


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_changes_leaves_a_sheet_that_is_shown_or_refused_in_words(seed):
    draw = random.Random(seed)
    sheet = textbook(draw.choice(["golf_hours", "employee_counts", "class_counts"]))
    for _ in range(10):
        with suppress(InputError):
            sheet = some_change(sheet, draw)
        assert {sheet.target, *sheet.counts} <= set(sheet.names)
        assert (sheet.target in sheet.counts) == sheet.counts_classes
        assert not (sheet.is_quantity and sheet.counts_classes)
        assert not any(note.option == "target" and note.value in sheet.counts for note in sheet.told)
        assert len(window(sheet, Span(), None).looks) == len(sheet)
        with suppress(InputError):
            assert "Each row" in step_one(sheet, draw.choice(list(METHODS)))
            assert not set(sheet.table.columns) & set(sheet.counts)
