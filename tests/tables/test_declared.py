"""ARFF and Orange files."""

from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.render.json import to_dict
from dtree_core.tables.reading import read_sheet


def tree_of(content, **options):
    return to_dict(grow_tree(read_sheet(content, **options).table, Settings()))


def test_an_arff_row_counts_as_often_as_its_weight():
    head = "@attribute x real\n@attribute y {a,b}\n@data\n"
    assert tree_of(head + "1,a,{3}\n2 b {2.0}\n3,a,{0}\n4,b") == tree_of(head + "1,a\n" * 3 + "2,b\n" * 2 + "4,b")


def test_an_orange_file_says_what_its_columns_are():
    sheet = read_sheet("pet\tlegs\ttag\tsize\nd\td\td\tc\nclass\t\tmeta\ncat\t4\tx\t3\nhen\t2\tx\t2\ncat\t4\ty\t5\n")
    assert (sheet.target, sheet.notes) == ("pet", ())
    assert [sheet.having(kind) for kind in ("text", "number", "ignore")] == [["legs"], ["size"], ["tag"]]


def test_letters_that_orange_uses_can_be_data():
    assert len(read_sheet("x\ty\nd\tc\nc\tc\nd\tm\n")) == 3
