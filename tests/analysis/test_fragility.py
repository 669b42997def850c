"""Single edits that change the root."""

from itertools import product

from hypothesis import given, settings
from support import frame_of, options, small_tables

from dtree_core import grow
from dtree_core.analysis import fragility
from dtree_core.learn.grower import grow_tree


@settings(max_examples=40)
@given(small_tables, options)
def test_fragility_agrees_with_regrowing(table, options):
    tree = grow(frame_of(*table), **options | {"max_depth": 1})
    expected = []
    for row, to_class in product(range(len(tree.table)), range(len(tree.table.classes))):
        y = tree.table.y.copy()
        y[row] = to_class
        asked = grow_tree(tree.table.with_y(y), tree.settings).root.question
        if asked and asked.feature != getattr(tree.root.question, "feature", None):
            expected.append(fragility.Flip(row, to_class, asked.feature))
    assert fragility.fragility(tree) == expected
