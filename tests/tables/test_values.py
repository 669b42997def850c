"""A whole column, read as numbers or as text."""

from dtree_core import grow, read_table
from dtree_core.tables.reading import read_sheet


def test_case_is_kept_where_it_is_all_that_differs():
    assert read_sheet("g,y\nAA,1\nAa,1\naa,2\naa,2").table.features[0].categories == ("AA", "Aa", "aa")


def test_labels_print_as_written(tmp_path):
    (path := tmp_path / "t.csv").write_text("flag,y\nTRUE,01\nFALSE,1.50\nTRUE,2\nTRUE,\n")
    for table in read_sheet(path.read_bytes(), quantity=False).table, grow(read_table(path), criterion="gini").table:
        assert (table.classes, table.features[0].categories) == (("01", "1.50", "2"), ("FALSE", "TRUE"))
