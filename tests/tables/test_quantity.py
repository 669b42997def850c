"""Classes or a quantity: the same answer for a file, for `read_table`, and for pandas' own reading."""

import io

import pandas as pd
import pytest
from support import CASES

from dtree_core import InputError
from dtree_core.tables.frames import to_table
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

GOLF = (CASES / "textbook" / "golf_hours.csv").read_text()


def with_answers(answers):
    return "x,y\n" + "".join(f'{"ab"[row % 2]},"{answer}"\n' for row, answer in enumerate(answers))


def readings(content, **options):
    """The table and the notes, by each way in."""
    sheet = read_sheet(content, **options)
    yield sheet.table, sheet.told
    for frame in read_sheet(content).typed(), pd.read_csv(io.StringIO(content)):
        yield to_table(frame, **options)[:2]


@pytest.mark.parametrize(
    ("answers", "is_quantity", "is_told"),
    [
        ([0.5, 99.5] * 3, False, False),
        ([0, 1, 2] * 2, False, False),
        ([1, 2, 3, 4, 5, 6], False, True),
        (range(100), False, True),
        (range(101), True, False),
        ([2, 3, 4] * 2, False, True),
        ([1, 2, 2.5], True, False),
        ([1, 2, 2.5] * 2, True, True),
        ([10, 20, 30, 40], False, True),
        ([10, 20, 30, 40, 50, 10, 20, 30, 40], True, True),
        ([10, 20, 30, 40, 50] * 2, False, True),
        ([*range(10, 110, 10)] * 5, False, True),
        ([*range(10, 120, 10)] * 5, True, True),
        (range(1000, 1300, 10), True, False),
        (["45,000", "52,000", "61,500", "38,000", "47,000"], True, True),
        (["1.5 kg", "2 kg", "3 kg"], True, False),
        (["2", "3", "4", "5more"], False, False),
    ],
)
def test_the_rule_and_when_the_other_way_is_told(answers, is_quantity, is_told):
    other_way = ["entropy" if is_quantity else "variance"] if is_told else []
    for table, notes in readings(with_answers(answers)):
        assert (not table.classes) == is_quantity
        assert [note.value for note in notes if note.option == "criterion"] == other_way


@pytest.mark.parametrize(("answers", "quantity"), [([0, 1, 1], True), ([1.5, 2.5, 9], False)])
def test_a_named_criterion_decides_and_nothing_is_told(answers, quantity):
    for table, notes in readings(with_answers(answers), quantity=quantity):
        assert (not table.classes, list(notes)) == (quantity, [])


def test_amounts_are_read_as_people_write_them_and_blanks_are_left_out():
    content = with_answers(["₹4,50,000", "NA", "₹45,000.50", "?", "1200"])
    for table, _ in readings(content):
        assert (table.y.tolist(), table.lines.tolist(), table.target.unit) == ([450000, 45000.5, 1200], [0, 2, 4], "₹")
    assert read_sheet(content).left_out == ["2 rows left out: row 2 and 4 have no “y”."]


@pytest.mark.parametrize(("slip", "cause"), [("7O0", "is not a number"), ("3 kg", "is in kg")])
def test_a_slip_in_a_guessed_quantity_is_named(slip, cause):
    content = with_answers(["10 g", "25 g", slip, "31 g", "47 g", "52 g"])
    for read in lambda: read_sheet(content).table, lambda: to_table(read_sheet(content).typed()):
        with pytest.raises(InputError, match=f"“{slip}” in column “y”, row 3, {cause}"):
            read()


def test_words_are_no_quantity():
    with pytest.raises(InputError, match="“y” holds text, so it is no quantity"):
        _ = read_sheet(with_answers("pqrs"), quantity=True).table


def test_numbers_that_are_said_to_be_text_are_classes():
    arff = "@attribute x real\n@attribute y {1.5,2.5,7}\n@data\n1,1.5\n2,2.5\n3,7"
    frame = pd.read_csv(io.StringIO(GOLF))
    assert read_sheet(arff).table.classes == to_table(read_sheet(arff).typed()).table.classes == ("1.5", "2.5", "7")
    assert read_sheet(GOLF, text=["Hours"]).table.classes
    assert to_table(frame, text=["Hours"]).table.classes
    assert to_table(frame.astype({"Hours": "str"})).table.classes
    assert to_table(frame.astype({"Hours": "category"})).table.classes


def test_the_guess_outlasts_edits_and_follows_the_target():
    sheet = read_sheet(GOLF)
    assert sheet.with_grid(sheet.grid.head(2)).is_quantity
    assert sheet.renamed("Hours", "Time").with_column("Rain").without_column("Temp").table.target.name == "Time"
    by_wind = sheet.with_target("Wind")
    assert (by_wind.table.classes, by_wind.notes) == (("Strong", "Weak"), ())
    assert by_wind.table.columns["Hours"].is_number
    assert by_wind.with_target("Hours").is_quantity


def test_the_other_way_can_be_chosen_alone():
    sheet = read_sheet(GOLF).with_kind("Temp", "ignore")
    for as_classes in sheet.with_quantity(False), sheet.with_kind("Hours", "text"):
        assert (len(as_classes.table.classes), as_classes.notes, as_classes.having("ignore")) == (11, (), ["Temp"])
    assert not sheet.with_quantity(False).with_header(False).with_header(True).is_quantity
    assert sheet.with_header(False).with_header(True).is_quantity


def test_a_blank_grid_follows_its_cells_until_the_user_chooses():
    typed = read_sheet(GOLF).grid
    blank = Sheet.blank(list(typed.columns))
    assert blank.could_be_quantity
    assert blank.with_grid(typed).is_quantity
    assert not blank.with_grid(typed).with_grid(typed.head(3)).is_quantity
    assert blank.with_quantity(True).with_grid(typed.head(3)).table.y.tolist() == [25, 30, 46]
    assert not blank.with_quantity(False).with_grid(typed).is_quantity
