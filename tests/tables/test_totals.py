"""A row of totals is no case."""

import pytest

from dtree_core.tables.reading import read_sheet

HOURS = "sky,hours\nsun,2.5\nfog,4\nrain,1\n"


@pytest.mark.parametrize("foot", ["Total,7.5", "Average:,2.5", "SUM,7.5\nMean,2.5"])
def test_totals_are_left_out_and_told(foot):
    sheet = read_sheet(HOURS + foot)
    assert sheet.table.y.tolist() == [2.5, 4, 1]
    assert "sums up the rows above" in sheet.notes[0]


@pytest.mark.parametrize("foot", ["Average,6", "Total,2", "hail,7.5"])
def test_a_row_that_only_looks_like_one_stays(foot):
    assert len(read_sheet(HOURS + foot).table) == 4


def test_the_totals_of_each_class_are_not_counted_again():
    assert read_sheet("sky,Yes,No\nsun,2,3\nfog,4,1\nTotal,6,4").table.weights.sum() == 10


@pytest.mark.parametrize("foot", ["Total,7.5,", "Avg,2.5,\n合计,7.5,"])
def test_the_target_need_not_be_the_last_column(foot):
    sheet = read_sheet(f"sky,hours,wind\nsun,2.5,weak\nfog,4,weak\nrain,1,strong\n{foot}", target="hours")
    assert sheet.table.y.tolist() == [2.5, 4, 1]


def test_a_label_under_a_column_of_numbers_is_no_typo():
    rows = "".join(f"{age},{age * 2},{'yes' if age > 3 else 'no'}\n" for age in range(2, 9))
    sheet = read_sheet(f"age,pay,buys\n{rows}Total,70,")
    assert (len(sheet), sheet.kind_of("age")) == (7, "number")


@pytest.mark.parametrize(
    "text",
    [
        "quality,price\nGood,30\nAverage,20\nPoor,10\nAverage,20",
        "quality,price,sold\nGood,30,yes\nPoor,10,no\nAverage,20,yes",
    ],
)
def test_average_can_be_a_value_even_where_its_number_is_the_mean(text):
    assert len(read_sheet(text)) == text.count("\n")
