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
