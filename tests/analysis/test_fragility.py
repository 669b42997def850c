"""Single edits that change the root."""

from dataclasses import replace
from itertools import product

from any_tree import trees
from hypothesis import given, settings
from support import small_tables

from dtree_core.analysis import fragility
from dtree_core.learn.grower import grow_tree


def edits(table):
    for row, to_class in product(table.counted_rows.tolist(), range(len(table.classes))):
        y = table.y.copy()
        y[row] = to_class
        yield row, to_class, table.with_y(y)
    if not table.classes and len(table.counted_rows) > 1:
        for row in table.counted_rows.tolist():
            weights = table.weights.copy()
            weights[row] = 0
            yield row, None, table.weighted(weights)


@settings(max_examples=60)
@given(trees(small_tables))
def test_fragility_agrees_with_regrowing(tree):
    if not tree.depth:  # the page does not ask
        return
    expected = []
    for row, to_class, table in edits(tree.table):
        asked = grow_tree(table, replace(tree.settings, max_depth=1)).root.question
        if asked and asked.feature != tree.root.question.feature:
            expected.append(fragility.Flip(row, to_class, asked.feature))
    assert fragility.fragility(tree) == expected
