"""What one typed cell means."""

import pytest

from dtree_core.tables import cells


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
    "cell",
    ["2024-03-01", "2024/3/1", "3/2/2026 9:01", "01.02.2024", "3/2/26", "1-Mar-24", "March 1st, 2024", "Mar 2024",
     "Friday, 1 March 2024", "2024-03-01T10:00:00Z", "2024年3月1日"],
)  # fmt: skip
def test_dates(cell):
    assert cells.is_date(cell)


@pytest.mark.parametrize(
    "cell", ["2024", "1 March", "March", "10-20", "1000-2000", "1.2.3", "2019-20", "10:30", "31...35"]
)
def test_not_dates(cell):
    assert not cells.is_date(cell)
